"""Passes for a spider that is not ours, and so has no frontier and no archive."""

import time
from collections.abc import Awaitable, Callable

from webmine.errors import WebmineError
from webmine.history.health import drift_problem
from webmine.passes.dispatch import COMMIT_SECONDS
from webmine.passes.finishing import finish
from webmine.passes.ledger import Ledger
from webmine.passes.worker import Worker
from webmine.sites import Site
from webmine.store import runs
from webmine.workspace import Workspace


class ForeignPasses:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._worker: Worker | None = None
        self._ledgers: dict[str, Ledger] = {}
        self._due = time.monotonic() + COMMIT_SECONDS

    def ledger(self, site: Site) -> Ledger:
        if site.name not in self._ledgers:
            self._worker = self._worker or Worker(self._workspace)
            self._ledgers[site.name] = Ledger(self._worker, site, "spider", [])
        return self._ledgers[site.name]

    def commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            for each in self._ledgers.values():
                each.commit()
            self._due = time.monotonic() + COMMIT_SECONDS

    async def close(self, publish: Callable[[Ledger], Awaitable[None]]) -> None:
        """Raises WebmineError if a template has drifted."""
        problems: list[str] = []
        try:
            for ledger in self._ledgers.values():
                ledger.commit()
                finish(ledger)
                await publish(ledger)
                with ledger.database.writing() as connection:
                    drift = drift_problem(connection, ledger.site.name)
                    runs.end(connection, ledger.run_id, outcome="drift" if drift else "partial", problem=drift)
                problems += [drift] if drift else []
        finally:
            if self._worker:
                self._worker.close()
        if problems:
            raise WebmineError("\n".join(problems))
