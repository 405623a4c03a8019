"""What a pass has learned since its last commit."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam

from webmine.store import frontier, observations, refinement, schema, unindexed
from webmine.store.frontier import Moves
from webmine.store.statements import Values, upsert

UNFINISHED = "?"  # ends `mined_with` while the page has pipelines to go, so that it counts as not yet mined


@dataclass
class Batch:
    """Rows by page id. They are written together or not at all."""

    site: str
    run_id: int
    pages: dict[int, Values] = field(default_factory=dict)
    documents: dict[int, Values] = field(default_factory=dict)
    observations: dict[int, list[Values]] = field(default_factory=dict)  # all of a page's: they replace the earlier
    confirmed: dict[int, datetime] = field(default_factory=dict)  # unchanged pages, whose observations carry over
    completed: dict[int, str] = field(default_factory=dict)  # `mined_with`, for documents of earlier batches
    urls: dict[int, Values] = field(default_factory=dict)
    captures: dict[int, Values] = field(default_factory=dict)
    moves: Moves = field(default_factory=Moves)
    bytes: int = 0

    def page(self, page_id: int, **columns: Any) -> None:
        self.pages.setdefault(page_id, {"id": page_id, "site": self.site}).update(columns)

    def complete(self, page_id: int, mined_with: str) -> None:
        """The page has left the last pipeline. If it was stored on its way, it now counts as mined."""
        if page_id in self.documents:
            self.documents[page_id]["mined_with"] = mined_with
        else:
            self.completed[page_id] = mined_with

    def __len__(self) -> int:
        return len(self.pages) + len(self.captures) + len(self.moves)

    def write(self, connection: Connection) -> None:
        upsert(connection, schema.pages, self.pages.values())
        _complete(connection, self.completed)
        upsert(connection, schema.documents, self._rows(self.documents))
        upsert(connection, schema.urls, self._rows(self.urls))
        upsert(connection, schema.captures, self._rows(self.captures, run_id=self.run_id))
        refinement.count_mined(connection, self.run_id, len(self.documents))
        observations.replace(connection, self.site, self.observations)
        observations.confirm(connection, self.confirmed)
        unindexed.note_pages(connection, self.pages.values())
        frontier.apply(connection, self.run_id, self.moves)

    def _rows(self, by_page: dict[int, Values], **shared: Any) -> list[Values]:
        return [{"page_id": page_id, "site": self.site, **shared, **row} for page_id, row in by_page.items()]


def _complete(connection: Connection, completed: dict[int, str]) -> None:
    if completed:
        table = schema.documents
        update = table.update().where(table.c.page_id == bindparam("key"), table.c.mined_with == bindparam("was"))
        rows = [{"key": key, "was": value + UNFINISHED, "mined_with": value} for key, value in completed.items()]
        connection.execute(update, rows)
