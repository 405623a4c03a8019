"""Mark each page with the categories that list it, and with the page that it duplicates."""

from collections.abc import Iterator

from webmine.page import Document, near_duplicates
from webmine.store import Connection, documents
from webmine.store.columns import to_json
from webmine.store.statements import Values
from webmine.urls import canonical, hash64

MAX_CATEGORIES = 10  # of one page
_LEAST_ID = -(2**63)


class Categories:
    def __init__(self) -> None:
        self._names: dict[int, tuple[str, ...]] = {}  # by the hash of an address

    def note(self, document: Document) -> None:
        for group in document.link_groups:
            for key in map(hash64, map(canonical, group.urls)):
                if group.name not in (names := self._names.get(key, ())):
                    self._names[key] = tuple(sorted((*names, group.name))[:MAX_CATEGORIES])

    def as_stored(self, url: str) -> str | None:
        names = self._names.get(hash64(canonical(url)))
        return to_json(names) if names else None


def changed_marks(connection: Connection, site: str, categories: Categories) -> Iterator[list[Values]]:
    """The rows of `pages` that need changing, a chunk at a time."""
    originals = _originals(connection, site)
    for rows in documents.marks(connection, site):
        urls = documents.urls_of(connection, [originals[row.id] for row in rows if row.id in originals])
        wanted = [(row, categories.as_stored(row.url), urls.get(originals.get(row.id, 0))) for row in rows]
        yield [
            {"id": row.id, "categories": names, "duplicate_of": original}
            for row, names, original in wanted
            if (names, original) != (row.categories, row.duplicate_of)
        ]


def _originals(connection: Connection, site: str) -> dict[int, int]:
    """For each duplicate's id, that of the page with the shortest address in its group."""
    # One integer holds the address's length above the id, so no address is kept.
    groups = near_duplicates(
        (len(row.url) << 64 | (row.id - _LEAST_ID), row.fingerprint)
        for rows in documents.marks(connection, site)
        for row in rows
    )
    return {page % 2**64 + _LEAST_ID: first % 2**64 + _LEAST_ID for page, first in groups.items()}
