"""Where a pass gets its pages: the live site, or an archive."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from webmine.archive.capture import Capture
from webmine.crawl.calls import Call, CallBuilder
from webmine.crawl.client import Client
from webmine.passes.dispatch import Visitor
from webmine.passes.ledger import Ledger
from webmine.passes.live.visitor import LiveVisitor
from webmine.passes.quota import Quota
from webmine.passes.recording import Miner
from webmine.passes.worker import Worker
from webmine.sites import Site

Download = Callable[[Client, Call], Awaitable[Capture]]


class Source(ABC):
    site: Site

    @abstractmethod
    def begin(self, worker: Worker) -> Ledger: ...

    @abstractmethod
    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor: ...

    async def fill(self, ledger: Ledger) -> None:  # noqa: B027
        """Put on the frontier what no link will lead to."""

    async def close(self) -> None:  # noqa: B027
        """Free what the pass used."""


class LiveSource(Source):
    def __init__(self, site: Site, miner: Miner, download: Download) -> None:
        self.site, self._miner, self._download = site, miner, download
        self._calls = CallBuilder(site.seeds, site.options)  # now, so that a missing secret stops the job at once
        self._client = Client()
        self._demo = ExitStack()

    def begin(self, worker: Worker) -> Ledger:
        ledger = Ledger(worker, self.site, "live", self.site.seeds.urls)
        if self.site.is_demo:
            from webmine.demo import serve

            # As a proxy, the demo's server can take any free port while its URLs stay the same.
            self._calls.proxy = f"http://127.0.0.1:{self._demo.enter_context(serve())}"
        return ledger

    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor:
        return LiveVisitor(ledger, self._miner, quota, self._calls, partial(self._download, self._client))

    async def close(self) -> None:
        await self._client.close()
        self._demo.close()


class ArchiveSource(Source):
    def __init__(self, site: Site, miner: Miner, path: Path) -> None:
        self.site, self._miner, self._path = site, miner, path

    def begin(self, worker: Worker) -> Ledger:
        return Ledger(worker, self.site, "archive", [str(self._path.resolve())])

    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor:
        from webmine.passes.replay import ReplayVisitor

        return ReplayVisitor(ledger, self._miner, quota)

    async def fill(self, ledger: Ledger) -> None:
        from webmine.archive.catalogue import Catalogue
        from webmine.passes.replay import enqueue

        enqueue(ledger, await asyncio.to_thread(Catalogue.of, ledger.data, self._path))
