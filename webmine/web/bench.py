"""What one running workbench holds: the workspace, the database, its child processes and the pages at hand."""

from threading import Lock

from flask import current_app, request

from webmine.store.database import Database, NoDatabaseError
from webmine.store.reading import browsing
from webmine.web.jobs import Jobs
from webmine.web.picking.cache import SiteCache
from webmine.web.picking.process import LearnerProcess
from webmine.workspace import Workspace, check_site_name


class Bench:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.jobs, self.learner = workspace, Jobs(workspace), LearnerProcess()
        self._database: Database | None = None
        self._cache: SiteCache | None = None
        self._lock = Lock()

    @property
    def database(self) -> Database:
        """Raises NoDatabaseError before the first crawl."""
        with self._lock:
            self._database = self._database or Database(self.workspace.database)
            return self._database

    @property
    def is_empty(self) -> bool:
        try:
            _ = self.database
        except NoDatabaseError:
            return True
        return False

    def cache(self, site: str) -> SiteCache:
        """Parsed pages are kept for one site, until a crawl brings newer ones."""
        with self.database.reading() as connection:
            state = browsing.last_activity(connection, site)
        with self._lock:
            if not self._cache or (self._cache.site, self._cache.state) != (site, state):
                self._cache = SiteCache(self.workspace, site, state)
            return self._cache

    def mine_again(self, site: str) -> None:
        """From the site's own archive, or else from the files that it was read from."""
        with self.database.reading() as connection:
            source = browsing.imported_from(connection, site)
        is_own = (self.workspace.data / "warc" / check_site_name(site)).is_dir()
        elsewhere = ["-a", f"source={source}"] if source and not is_own else []
        self.jobs.queue(site, "mine", ["crawl", "archive", "-a", f"site={site}", *elsewhere])

    def close(self) -> None:
        self.learner.close()
        self.jobs.close()
        if self._database:
            self._database.close()


def bench() -> Bench:
    found: Bench = current_app.extensions["bench"]
    return found


def screenful() -> int:
    """Which page of a long list is asked for, counted from 0."""
    return min(max(request.args.get("page", 0, int), 0), 10**9)
