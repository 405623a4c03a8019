"""Find a template's stored records in the pages of the last crawl."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, zip_longest

from webmine.errors import InputError
from webmine.extraction import Template
from webmine.extraction.shapes import resolve
from webmine.extraction.xpaths import find
from webmine.history.witness import Witness, page_text, shows
from webmine.page import Page
from webmine.store import Connection, evidence, records
from webmine.store.model import LIST, PAGE, Record, Shown
from webmine.store.sameness.identity import record_id
from webmine.store.sameness.noise import ticked, ticks
from webmine.store.statements import AnyRow
from webmine.teaching.spelling import respelled
from webmine.urls import shape_of

_PAGES = {PAGE: 40, LIST: 8}
_STRANGERS = 100  # pages at new addresses that are looked through
_ROWS = 12


@dataclass(eq=False)
class Recollection:
    """A new page, and the stored values that it shows."""

    url: str
    page: Page
    kind: str
    records: list[Shown]
    _readings: dict[str, list[Shown]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(map(len, self.records))

    def read_by(self, template: Template, stored: Shown) -> Shown:
        """The record that a template finds on the page which is most like a stored one."""
        if template.version not in self._readings:
            found = template.observe(self.page)
            self._readings[template.version] = [each.values for each in found if each.listed == (self.kind == LIST)]
        rows = self._readings[template.version]
        return max(rows, key=lambda row: sum(row.get(name) == text for name, text in stored.items()), default={})


def recall(
    connection: Connection, site: str, template: Template, witness: Witness
) -> tuple[list[Recollection], list[Page]]:
    """The pages that show stored records, and all that were looked at."""
    since = next((run.started_at for run in evidence.live_passes(connection, site)[-1:]), None)
    stored, found, pages = records.sample(connection, site, template.name), [], []
    for row, kind in _candidates(connection, site, template.name, since):
        if page := witness.page(row.capture, row.url):
            pages.append(page)
            own = records.load(connection, [record_id(site, template.name, row.id)]).values()
            nearby = records.load(connection, evidence.listed_on(connection, row.id, template.name)).values()
            found += _recollect(template, row.url, page, kind, [*own] if kind == PAGE else [*nearby, *stored])
    return found, pages


def _candidates(
    connection: Connection, site: str, name: str, since: datetime | None
) -> list[tuple[AnyRow, str | None]]:
    """The pages that gave the template something, those in doubt first; then others, spread over their URL shapes."""
    known = [
        (row, kind) for kind in _PAGES for row in evidence.giving_pages(connection, site, name, kind, _PAGES[kind])
    ]
    taken = {row.id for row, _ in known}
    shapes: defaultdict[str, list[tuple[AnyRow, None]]] = defaultdict(list)
    for row in evidence.barren_pages(connection, site, name, since):
        shapes[shape_of(row.url).rpartition("/")[0]] += [] if row.id in taken else [(row, None)]
    spread = (each for turn in zip_longest(*shapes.values()) for each in turn if each)
    return [*known, *islice(spread, _STRANGERS)]


def _recollect(template: Template, url: str, page: Page, kind: str | None, stored: list[Record]) -> list[Recollection]:
    text = page_text(page)
    named = list({each.id: each for each in stored if shows(text, _heading(template, each))}.values())
    own = [values for each in named if kind != LIST and (values := _values(template, each, PAGE, page, text))]
    if own and (kind == PAGE or len(named) < 3 or len(own) == 1):
        return [Recollection(url, page, PAGE, [max(own, key=lambda values: len(str(values)))])]
    named.sort(key=lambda each: text.find(_heading(template, each).casefold()))
    rows = list(islice(filter(None, (_values(template, each, LIST, page, text) for each in named)), _ROWS))
    return [Recollection(url, page, LIST, rows)] if len(rows) > 1 else []


def _heading(template: Template, record: Record) -> str:
    return next(filter(None, map(record.shown.get, template.fields)), "")


def _values(template: Template, record: Record, kind: str, page: Page, text: str) -> Shown | None:
    """Those that pages of this kind give and that this page shows, if they are most of them."""
    names = {name for rule in template.rules if bool(rule.each) == (kind == LIST) for name in rule.select}
    wanted = {name: value for name in template.fields if name in names and (value := record.shown.get(name))}
    found: Shown = {
        name: spelt for name, value in wanted.items() if (spelt := _spelt(template, name, value, page, text))
    }
    lasting = [name for name, value in wanted.items() if not ticks(name, value)]
    return found if found and sum(name in found for name in lasting) > len(lasting) / 2 else None


def _spelt(template: Template, name: str, value: str, page: Page, text: str) -> str | None:
    """The value as the page has it now."""
    if shows(text, value):
        return value
    if spelt := ticked(name, value, text):
        return spelt
    if template.fields[name] == "url":
        links = map(str, find("//@*[name() = 'href' or name() = 'src']", page.root))
        return next((link for link in links if resolve(link, page.base_url) == value), None)
    if template.fields[name] not in ("date", "integer", "decimal"):
        return None
    with suppress(InputError):
        spelt = respelled([{name: value}], page)[0][name]
        return spelt if spelt != value else None
    return None
