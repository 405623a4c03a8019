"""One process's account of one pass: the archive first, then the database, in one transaction."""

from collections.abc import Callable
from functools import partial
from typing import Any

from webmine.archive.capture import Capture
from webmine.archive.crawllog import CrawlLog
from webmine.archive.warc import WarcWriter
from webmine.passes.worker import Worker
from webmine.sites import Site
from webmine.store import runs, templates, workers
from webmine.store.batch import Batch
from webmine.store.columns import now
from webmine.store.runs import Plan, Run
from webmine.tickets import Known, Ticket

WARC_BYTES = 1 << 30


class Ledger:
    def __init__(self, worker: Worker, site: Site, source: str, seeds: list[str], warc_bytes: int = WARC_BYTES) -> None:
        self.worker, self.site, self.database = worker, site, worker.database
        plan = Plan(site.name, source, seeds, site.rules_version, worker.team)
        self.run_id, self.resumed = self.database.write(partial(self._begin, plan))
        self.batch = Batch(site.name, self.run_id)
        self.joined: list[str] = []  # where the seeds redirected to
        self._held: dict[str, bool] = {}
        stem = f"warc/{site.name}/{now():%Y%m%d%H%M%S}-{worker.id}"
        self.warc = WarcWriter(worker.workspace.data, stem, warc_bytes, self._register_warc)
        self.log = CrawlLog(worker.workspace.data / "logs" / "crawl.log")

    def archive(self, ticket: Ticket, capture: Capture, known: Known | None) -> bool:
        """Gives whether the response is a revisit of what is known."""
        unchanged = self.warc.write(capture, known)
        self.log.add(self.site.name, ticket, capture.status, capture, "duplicate:digest" if unchanged else None)
        self.batch.bytes += capture.size
        return unchanged

    def holds(self, known: Known) -> bool:
        """A revisit record is worth nothing once the file that it refers to is lost, or if that is someone else's."""
        name = known.capture.rpartition("#")[0]
        if name not in self._held:
            self._held[name] = name.startswith("warc/") and (self.worker.workspace.data / name).exists()
        return self._held[name]

    def commit(self, then: Callable[[Any, Run], None] | None = None) -> None:
        """Write the batch, and call `then` with the connection and the pass in the same transaction."""
        lengths = self.warc.sync()
        self.log.flush()

        def write(connection: Any) -> None:
            workers.beat(connection, self.worker.id)
            run = runs.get(connection, self.run_id, lock=True)
            if self.batch or lengths:
                workers.commit_warcs(connection, lengths)
                self.batch.write(connection)
                run = self._tally(connection, run)
            if then:
                then(connection, run)

        self.database.write(write)
        self.batch = Batch(self.site.name, self.run_id)

    def _tally(self, connection: Any, run: Run) -> Run:
        pages, size = run.pages - self.batch.moves.refunded, run.bytes + self.batch.bytes
        runs.change(
            connection, run.id, pages=pages, bytes=size, joined=sorted({*run.joined, *self.joined}), active_at=now()
        )
        return runs.get(connection, run.id)

    def _begin(self, plan: Plan, connection: Any) -> tuple[int, bool]:
        begun = runs.begin(connection, plan)
        templates.register(connection, self.site)
        return begun

    def _register_warc(self, name: str) -> None:
        self.database.write(lambda connection: workers.register_warc(connection, self.worker.id, name))
