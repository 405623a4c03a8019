"""What makes a record the same one from pass to pass: its URL, or else its key fields."""

from collections import Counter
from typing import TYPE_CHECKING

from webmine.store.model import Shown
from webmine.urls import hash64, page_key

if TYPE_CHECKING:
    from webmine.extraction import Template


def record_id(site: str, template: str, page_id: int) -> int:
    """The id of the record whose own page this is."""
    return hash64(site, template, str(page_id))


class Identities:
    """For one page. Rows that share their key are different records, told apart by their order.

    `file` is the URL of an attachment. Its rows are its own, though last year's file may have the very same.
    """

    def __init__(self, site: str, file: str | None = None) -> None:
        self._site, self._file = site, [file] if file else []
        self._repeats: Counter[tuple[str, ...]] = Counter()

    def next(self, template: "Template", url: str | None, shown: Shown) -> int:
        if url:
            return record_id(self._site, template.name, page_key(self._site, url))
        from webmine.store.sameness.noise import steady

        key = (template.name, *(steady(name, shown[name]) for name in template.key or template.fields))
        self._repeats[key] += 1
        return hash64(self._site, *self._file, *key, f"row {self._repeats[key]}")
