"""The two sources of a pass."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from webmine.archive.capture import Capture
from webmine.crawl.calls import Caller
from webmine.crawl.client import Call, Client
from webmine.errors import InputError
from webmine.passes.dispatch import Quota, Visitor
from webmine.passes.ledger import Ledger
from webmine.passes.live import LiveVisitor
from webmine.passes.recording import Miner
from webmine.passes.worker import Worker
from webmine.sites import Arguments, Site, load
from webmine.store import sites
from webmine.workspace import Workspace

Download = Callable[[Client, Call], Awaitable[Capture]]


class LiveSource:
    def __init__(self, site: Site, miner: Miner, download: Download, warc_bytes: int) -> None:
        self.site, self._miner, self._download, self._warc_bytes = site, miner, download, warc_bytes
        self._caller = Caller(site.seeds, site.options)  # now, so that a missing secret stops the job before it starts
        self._client = Client()
        self._demo = ExitStack()

    def begin(self, worker: Worker) -> Ledger:
        site = self.site
        ledger = Ledger(worker, site, "live", site.seeds.urls, self._warc_bytes)
        worker.database.write(
            lambda connection: sites.remember(connection, site.name, site.memorable_options, site.is_demo)
        )
        if site.is_demo:
            from webmine.demo import serve

            # As a proxy, the demo's server can take any free port while its URLs stay the same.
            self._caller.proxy = f"http://127.0.0.1:{self._demo.enter_context(serve())}"
        return ledger

    async def fill(self, ledger: Ledger) -> None:
        pass  # each visitor offers the seeds

    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor:
        return LiveVisitor(ledger, self._miner, quota, self._caller, partial(self._download, self._client))

    async def close(self) -> None:
        await self._client.close()
        self._demo.close()


class ArchiveSource:
    def __init__(self, site: Site, miner: Miner, path: Path) -> None:
        self.site, self._miner, self._path = site, miner, path

    def begin(self, worker: Worker) -> Ledger:
        return Ledger(worker, self.site, "archive", [str(self._path.resolve())])

    async def fill(self, ledger: Ledger) -> None:
        from webmine.passes import replay

        found = await asyncio.to_thread(replay.catalogue, ledger.worker.workspace.data, self._path)
        replay.enqueue(ledger, list(found.entries.values()), found.problems)

    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor:
        from webmine.passes import replay

        return replay.ReplayVisitor(ledger, self._miner, quota)

    async def close(self) -> None:
        pass


def plan_replays(
    workspace: Workspace, arguments: Arguments, remembered: Mapping[str, Arguments]
) -> list[tuple[Site, Path]]:
    """The sites that the arguments of `crawl archive` name, each with what to read."""
    given = dict(arguments)
    name, source = given.pop("site", None), given.pop("source", None)
    if source:
        path = Path(source).expanduser()
        if not path.exists():
            raise InputError(f"{source} does not exist. Give a WARC file, a folder of them, or a mirror folder.")
        paths = {
            name or re.sub(r"[^\w.-]+", "-", re.sub(r"(?i)\.warc(\.gz)?$", "", path.resolve().name)).strip(".-"): path
        }
    else:
        paths = _own_archives(workspace.data / "warc", name)
    return [(load(workspace, site, given, remembered), path) for site, path in paths.items()]


def _own_archives(warc: Path, name: str | None) -> dict[str, Path]:
    found = {path.name: path for path in sorted(warc.glob("*")) if path.is_dir()}
    if name and name not in found:
        known = f"It has: {', '.join(found)}." if found else "Crawl it first."
        raise InputError(f"{warc} has no site {name!r}. {known} For files from elsewhere, add -a source=PATH.")
    if not found:
        raise InputError(f"{warc} is empty. Crawl a site first, or add -a source=PATH.")
    return {name: found[name]} if name else found
