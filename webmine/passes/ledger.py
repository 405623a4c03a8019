"""One process's account of one pass: the archive first, then the database, in one transaction."""

from collections.abc import Callable
from typing import TypeVar

from webmine.archive.capture import Capture
from webmine.archive.crawllog import CrawlLog
from webmine.archive.warc import WarcWriter
from webmine.passes.worker import Worker
from webmine.sites import Site
from webmine.store import Connection, runs, sites, templates, workers
from webmine.store.batch import Batch
from webmine.store.columns import now
from webmine.store.runs import Plan, Run
from webmine.tickets import Known, Ticket

Result = TypeVar("Result")


class Ledger:
    """Making one begins the pass, or joins or resumes it."""

    def __init__(self, worker: Worker, site: Site, source: str, seeds: list[str]) -> None:
        self.worker, self.site, self.database, self.data = worker, site, worker.database, worker.workspace.data
        plan = Plan(site.name, source, seeds, site.rules_version, worker.team)
        self.run_id = self.database.write(lambda connection: self._begin(connection, plan))
        self.batch = Batch(site.name, self.run_id)
        self.joined: list[str] = []  # where the seeds redirected to
        stem = f"warc/{site.name}/{now():%Y%m%d%H%M%S}-{worker.id}"
        self.warc = WarcWriter(self.data, stem, worker.workspace.warc_bytes, self._register_warc)
        self.log = CrawlLog(self.data / "logs" / "crawl.log", site.name)
        self._committed_bytes = 0
        self._is_held: dict[str, bool] = {}

    @property
    def bytes(self) -> int:
        """What all the processes of the pass have downloaded, as far as this one knows."""
        return self._committed_bytes + self.batch.bytes

    def archive(self, ticket: Ticket, capture: Capture, known: Known | None) -> bool:
        """Gives whether the response is a revisit of what is known."""
        unchanged = self.warc.write(capture, known)
        self.log.add(ticket, capture.status, capture, "duplicate:digest" if unchanged else None)
        self.batch.bytes += capture.size
        return unchanged

    def load(self, location: str, url: str | None = None) -> Capture:
        from webmine.archive import reader

        return reader.load(self.data, location, url)

    def if_archived(self, known: Known | None) -> Known | None:
        """A revisit record is worth nothing once the file that it refers to is lost, or if that is someone else's."""
        name = known.capture.rpartition("#")[0] if known else ""
        if name not in self._is_held:
            self._is_held[name] = name.startswith("warc/") and (self.data / name).exists()
        return known if self._is_held[name] else None

    def commit(self) -> None:
        self.commit_and(lambda connection, run: None)

    def commit_and(self, then: Callable[[Connection, Run], Result]) -> Result:
        """Write the batch, and call `then` in the same transaction."""
        lengths = self.warc.sync()
        self.log.flush()

        def write(connection: Connection) -> tuple[Run, Result]:
            workers.beat(connection, self.worker.id)
            run = runs.get(connection, self.run_id, lock=True)
            if self.batch or lengths:
                workers.commit_warcs(connection, lengths)
                self.batch.write(connection)
                run = self._tally(connection, run)
            return run, then(connection, run)

        run, result = self.database.write(write)
        self.batch, self._committed_bytes = Batch(self.site.name, self.run_id), run.bytes
        return result

    def _tally(self, connection: Connection, run: Run) -> Run:
        pages, size = run.pages - self.batch.moves.refunded, run.bytes + self.batch.bytes
        joined = sorted({*run.joined, *self.joined})
        runs.change(connection, run.id, pages=pages, bytes=size, joined=joined, active_at=now())
        return runs.get(connection, run.id)

    def _begin(self, connection: Connection, plan: Plan) -> int:
        run_id = runs.begin(connection, plan)
        templates.register(connection, self.site)
        if plan.source == "live":
            sites.remember(connection, self.site.name, self.site.memorable_options, self.site.is_demo)
        return run_id

    def _register_warc(self, name: str) -> None:
        self.database.write(lambda connection: workers.register_warc(connection, self.worker.id, name))
