"""Commands run as child processes, one at a time for each site."""

import os
import signal
import subprocess
import sys
from collections import deque
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import Any, Literal

from webmine.errors import InputError
from webmine.workspace import Workspace

Kind = Literal["crawl", "mine", "report"]
_LINES_KEPT = 60

# In a group of its own, a child gets Ctrl-C once, from us. A second would end it with its pass unfinished.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    _STOP = signal.CTRL_BREAK_EVENT
else:
    _APART = {"start_new_session": True}
    _STOP = signal.SIGTERM


@dataclass
class Job:
    kind: Kind
    arguments: list[str]
    state: Literal["running", "stopping", "stopped", "done", "failed"] = "running"
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))
    process: "subprocess.Popen[str] | None" = None

    @property
    def is_active(self) -> bool:
        return self.state in ("running", "stopping")


class Jobs:
    def __init__(self, workspace: Workspace) -> None:
        self._environment = os.environ | {
            "WEBMINE_DATA": str(workspace.data),
            "WEBMINE_RULES": str(workspace.rules),
            "WEBMINE_DATABASE": workspace.database,
            "PYTHONIOENCODING": "utf-8",
        }
        self._last: dict[str, Job] = {}
        self._waiting: dict[str, Job] = {}
        self._lock = Lock()

    def start(self, site: str, kind: Kind, arguments: list[str]) -> None:
        with self._lock:
            if self._is_busy(site):
                raise InputError(f"{site} is busy. Wait for it to finish, or stop it.")
            self._launch(site, Job(kind, arguments))

    def queue(self, site: str, kind: Kind, arguments: list[str]) -> None:
        """Start now, or as soon as the site's present job ends."""
        with self._lock:
            if self._is_busy(site):
                self._waiting[site] = Job(kind, arguments)
            else:
                self._launch(site, Job(kind, arguments))

    def stop(self, site: str) -> None:
        """As Ctrl-C does: what was fetched is kept, and the same command carries on."""
        with self._lock:
            if (job := self._last.get(site)) and job.state == "running" and job.process:
                job.state = "stopping"
                job.process.send_signal(_STOP)

    def describe(self) -> dict[str, dict[str, str]]:
        with self._lock:
            return {
                site: {"kind": job.kind, "state": job.state, "output": "".join(job.lines).strip()}
                for site, job in self._last.items()
            }

    def close(self) -> None:
        with self._lock:
            self._waiting.clear()
        for site in list(self._last):
            self.stop(site)
        for job in list(self._last.values()):
            if job.process:
                job.process.wait()

    def _is_busy(self, site: str) -> bool:
        return site in self._last and self._last[site].is_active

    def _launch(self, site: str, job: Job) -> None:
        job.process = subprocess.Popen(
            [sys.executable, "-m", "webmine", *job.arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._environment,
            encoding="utf-8",
            errors="replace",
            **_APART,
        )
        self._last[site] = job
        Thread(target=self._follow, args=(site, job, job.process), daemon=True).start()

    def _follow(self, site: str, job: Job, process: "subprocess.Popen[str]") -> None:
        with process:
            for line in process.stdout or ():
                with self._lock:
                    job.lines.append(line)
        with self._lock:
            job.state = "stopped" if job.state == "stopping" else "failed" if process.returncode else "done"
            if site in self._waiting:
                self._launch(site, self._waiting.pop(site))
