"""The scrapyd servers that scrapy.cfg names."""

import configparser
import json
import os
from base64 import b64encode
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from scrapy.utils.conf import get_config

from webmine.errors import InputError, WebmineError

_TIMEOUT = 60  # the first job after a deploy makes scrapyd load the egg


class NodeError(WebmineError):
    """Raised when a scrapyd server cannot be reached or refuses a call."""


@dataclass(frozen=True)
class Node:
    name: str
    url: str
    project: str
    login: str | None = field(repr=False)

    def submit(self, spider: str, arguments: dict[str, str]) -> str:
        """The id of the new job."""
        return str(
            self._call("schedule.json", urlencode(arguments | {"project": self.project, "spider": spider}))["jobid"]
        )

    def busy_sites(self) -> set[str | None]:
        """The sites of its waiting jobs. Those of running jobs come from their ids, as scrapyd forgets the rest."""
        jobs = self._call(f"listjobs.json?{urlencode({'project': self.project})}")
        return {job.get("args", {}).get("site") or site_of(job["id"]) for job in jobs["pending"] + jobs["running"]}

    def _call(self, endpoint: str, form: str | None = None) -> dict[str, Any]:
        headers = {"Authorization": f"Basic {b64encode(self.login.encode()).decode()}"} if self.login else {}
        try:
            with urlopen(
                Request(f"{self.url.rstrip('/')}/{endpoint}", form.encode() if form else None, headers),
                timeout=_TIMEOUT,
            ) as response:
                answer: dict[str, Any] = json.load(response)
        except (OSError, HTTPException, ValueError) as error:
            raise NodeError(
                f"scrapyd target {self.name!r} failed: {error}. Is it running, and is scrapy.cfg right?"
            ) from None
        if answer.get("status") != "ok":
            cause = str(answer.get("message")).strip().rpartition("\n")[2]
            raise NodeError(
                f"scrapyd target {self.name!r} refused: {cause}. Has `scrapyd-deploy {self.name}` been run?"
            )
        return answer


def job_id(site: str | None, team: str) -> str:
    return f"{site or ''}__{team}"


def site_of(job: str) -> str | None:
    return job.rpartition("__")[0] or None


def targets() -> list[Node]:
    """As scrapyd-deploy reads them: [deploy] is a target, and holds the defaults of each [deploy:NAME]."""
    try:
        config = get_config()
        sections = {name: dict(config.items(name)) for name in config.sections() if name.partition(":")[0] == "deploy"}
    except configparser.Error as error:
        raise InputError(f"scrapy.cfg cannot be read: {error.message.splitlines()[0]}") from None
    merged = {
        name.partition(":")[2] or "default": sections.get("deploy", {}) | values for name, values in sections.items()
    }
    if not (
        nodes := {
            node.url: node for name, values in merged.items() if "url" in values and (node := _node(name, values))
        }
    ):
        raise InputError("No scrapyd target is set. Write [deploy] and url = http://localhost:6800/ in scrapy.cfg.")
    return list(nodes.values())


def _node(name: str, written: dict[str, str]) -> Node:
    values = {key: os.path.expandvars(value) for key, value in written.items()}
    if not values["url"].startswith(("http://", "https://")) or "@" in values["url"]:
        raise InputError(
            f"scrapy.cfg: write the url of {name!r} like http://host:6800/, and username and password apart."
        )
    login = f"{values['username']}:{values.get('password', '')}" if values.get("username") else None
    return Node(name, values["url"], values.get("project", "webmine"), login)
