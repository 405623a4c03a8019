"""What a template makes of a site's pages, and which page would teach it the most."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from webmine.extraction import Template
from webmine.extraction.shapes import fits, is_telling
from webmine.extraction.template import Record
from webmine.extraction.values import Context, FieldType, typed
from webmine.page import Page

_NO_RECORD = "its URL is like those of the samples, but it gives no record"


class Row(NamedTuple):
    page: str
    values: Record
    listed: bool


class FieldCoverage(NamedTuple):
    name: str
    type: FieldType
    filled: int
    records: int
    """Those whose rule selects the field. A list that never shows a field does not count against it."""
    untyped: list[str]
    """The texts that its type makes nothing of."""


class Advice(NamedTuple):
    page: str
    reason: str


@dataclass
class Coverage:
    pages: int
    matched: int
    rows: list[Row]
    fields: list[FieldCoverage]
    advice: Advice | None


def cover(template: Template, pages: Mapping[str, Page], labelled: set[str]) -> Coverage:
    """`labelled` names the pages that a user has already vouched for."""
    rows = {
        source: [Row(source, each.values, each.listed) for each in template.observe(page)]
        for source, page in pages.items()
    }
    expected = {source: _expected(template, pages[source], rows[source]) for source in rows}
    fields = [
        _field(name, type, [row for source in rows if name in expected[source] for row in rows[source]], pages)
        for name, type in template.fields.items()
    ]
    gaps = {source: _gap(template, source, rows[source], expected[source]) for source in rows}
    every = [row for found in rows.values() for row in found]
    return Coverage(len(pages), sum(map(bool, rows.values())), every, fields, _advice(gaps, labelled))


def _expected(template: Template, page: Page, rows: list[Row]) -> set[str]:
    rules = template.rules_for(page) if rows else []
    kinds = {row.listed for row in rows}
    return {name for rule in rules if bool(rule.each) in kinds for name in rule.select}


def _field(name: str, type: FieldType, rows: list[Row], pages: Mapping[str, Page]) -> FieldCoverage:
    texts = {text: pages[row.page].base_url or "" for row in rows if (text := row.values[name])}
    now, column = datetime.now(UTC), f"{name}_min" if type == "money" else name
    cells = {text: typed(name, type, text, Context(now, None, url)) for text, url in texts.items()}
    untyped = [text for text, row in cells.items() if row[column] is None and row.get(f"{name}_max") is None]
    return FieldCoverage(name, type, sum(bool(row.values[name]) for row in rows), len(rows), untyped)


def _gap(template: Template, source: str, rows: list[Row], expected: set[str]) -> str:
    """What looks wrong on a page, in words that are the same for all pages with that fault."""
    if not rows:
        shapes = [shape for rule in template.rules for shape in (*rule.urls, *rule.links) if is_telling(shape)]
        is_alike = template.wants(source) and fits(source, shapes)
        return _NO_RECORD if is_alike else ""
    missing = [name for name in template.fields if name in expected and not any(row.values[name] for row in rows)]
    return f"it gives no {', '.join(missing)}" if missing else ""


def _advice(gaps: dict[str, str], labelled: set[str]) -> Advice | None:
    """The commonest fault, unless a sample with that fault shows that it is none."""
    groups = defaultdict(list)
    for source, gap in gaps.items():
        groups[gap].append(source)
    unexplained = [(gap, sources) for gap, sources in groups.items() if gap and labelled.isdisjoint(sources)]
    if not unexplained:
        return None
    gap, sources = max(unexplained, key=lambda group: len(group[1]) * (2 if group[0] == _NO_RECORD else 1))
    return Advice(sources[0], gap + (f" ({len(sources)} pages are like it)" if len(sources) > 1 else ""))
