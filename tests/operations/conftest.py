import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.project import ROOT, wait_until


class Scrapyd:
    """A real scrapyd, in a folder of its own and with no way to the checkout but the egg."""

    def __init__(self, folder, env):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{port}/"
        folder.mkdir()
        (folder / "scrapyd.conf").write_text(f"[scrapyd]\nhttp_port = {port}\npoll_interval = 0.1\n")
        command = [sys.executable, "-m", "scrapyd", "--pidfile=", "--logfile=scrapyd.log"]
        env = {name: value for name, value in env.items() if name != "PYTHONPATH"}
        self._process = subprocess.Popen(command, cwd=folder, env=env, start_new_session=True)

    def call(self, endpoint, **form):
        with build_opener(ProxyHandler({})).open(self.url + endpoint, urlencode(form).encode() or None) as response:
            answer = json.load(response)
        assert answer["status"] == "ok", answer
        return answer

    def is_up(self):
        with suppress(OSError):
            return self.call("daemonstatus.json")

    def start(self, **arguments):
        return self.call("schedule.json", project="webmine", **{"spider": "site"} | arguments)["jobid"]

    def wait_for(self, job):
        """The job's log."""
        wait_until(lambda: job in [each["id"] for each in self.call("listjobs.json")["finished"]], 180, 0.1)
        return next(self.folder.rglob(f"{job}.log")).read_text("utf-8")

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


@pytest.fixture
def deploy(project):
    """Makes the project a checkout, starts scrapyd nodes on its data folder, and deploys to them."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX process groups")
    nodes = []

    def start(count=1):
        shutil.copytree(ROOT / "webmine", project.folder / "webmine", ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, project.folder)
        nodes.extend(
            Scrapyd(project.folder / f"node{n}", project.env | {"WEBMINE_DATA": str(project.data)})
            for n in range(count)
        )
        targets = "".join(f"[deploy:node{n}]\nurl = {node.url}\nproject = webmine\n" for n, node in enumerate(nodes))
        project.write("scrapy.cfg", f"[settings]\ndefault = webmine.settings\n{targets}")
        wait_until(lambda: all(node.is_up() for node in nodes))
        command = [sys.executable, "-m", "scrapyd_client.deploy", "--deploy-all-targets", "--debug"]
        done = subprocess.run(command, cwd=project.folder, env=project.env, capture_output=True, text=True, check=False)
        assert done.stdout.count('"status": "ok"') == count, done.stdout[-2000:] + done.stderr[-2000:]
        shutil.rmtree(project.folder / "webmine")
        return nodes

    yield start
    for node in nodes:
        node.kill()
