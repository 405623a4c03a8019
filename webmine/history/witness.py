"""The archive as a witness: what the present rules make of a capture, and what its page shows."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from webmine.errors import WebmineError
from webmine.store.model import LIST, PAGE, Record, Shown
from webmine.store.sameness.identity import Identities
from webmine.store.sameness.noise import ticks
from webmine.workspace import Workspace

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.page import Page
    from webmine.sites import Site


class Reading(NamedTuple):
    record_id: int
    values: Shown


class Witness:
    def __init__(self, workspace: Workspace, site: "Site", template: "Template") -> None:
        self._workspace, self._site, self._template = workspace, site, template
        self.readings = lru_cache(256)(self._readings)
        self._text = lru_cache(32)(self._text_of)

    def page(self, capture: str | None, url: str) -> "Page | None":
        """None if the capture is lost, or there never was one."""
        from webmine.archive import reader
        from webmine.library import Library

        library = Library(self._workspace, self._site.name)
        library.site = self._site
        try:
            return library.read(reader.load(self._workspace.data, capture, url)) if capture else None
        except WebmineError:
            return None

    def _readings(self, capture: str | None, url: str, kind: str) -> dict[int, Shown] | None:
        if not (page := self.page(capture, url)):
            return None
        identities = Identities(self._site.name, page.url if page.kind == "file" else None)
        found = [
            (identities.next(self._template, each.url, each.values), each) for each in self._template.observe(page)
        ]
        return {key: each.values for key, each in found if (LIST if each.listed else PAGE) == kind}

    def reread(self, record: Record, kind: str) -> Reading | None:
        """What the present rules make of a record in the capture that it came from."""
        source = record.sources[kind]
        rows = self.readings(source.capture, source.url, kind) or {}
        if record.id in rows:
            return Reading(record.id, rows[record.id])
        known = set(filter(None, record.shown.values()))
        best = max(rows, key=lambda key: len(known.intersection(rows[key].values())), default=None)
        if best is None:
            return None
        values = set(filter(None, rows[best].values()))
        is_it = kind == PAGE or _is_within(values, known) or _is_within(set(record.supplied_by(kind).values()), values)
        return Reading(best, rows[best]) if is_it else None

    def shown_of(self, values: Shown, capture: str | None, url: str) -> Shown:
        """Those of the values that a capture's page shows."""
        text = self._text(capture, url)
        return {name: value for name, value in values.items() if value and shows(text, value)}

    def share_shown(self, values: Shown, capture: str | None, url: str) -> float:
        lasting: Shown = {name: value for name, value in values.items() if value and not ticks(name, value)}
        return len(self.shown_of(lasting, capture, url)) / (len(lasting) or 1)

    def _text_of(self, capture: str | None, url: str) -> str:
        page = self.page(capture, url)
        return page_text(page) if page else ""


def page_text(page: "Page") -> str:
    """All that a page shows, in the form that `shows` searches."""
    from webmine.extraction.shown import shown

    return " ".join(shown(page.root).casefold().split())


def _is_within(values: Iterable[str | None], others: set[str]) -> bool:
    """Whether nearly every value is part of one of the others. A corrected selector often trims or widens its text."""
    found = [any(value in other for other in others) for value in values if value]
    return sum(found) > 0.7 * len(found)


def shows(text: str, value: str) -> bool:
    return all(_has(text, " ".join(line.split())) for line in value.casefold().splitlines()[:20])


def _has(text: str, line: str) -> bool:
    """12 is not in 2012."""
    if line not in text:
        return False
    return len(line) > 40 or bool(re.search(rf"(?<![0-9a-z]){re.escape(line)}(?![0-9a-z])", text)) or not line.isascii()
