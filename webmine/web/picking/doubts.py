"""The rows that a template gives on other pages, with those most likely wrong first."""

from collections import Counter
from statistics import median

from msgspec import Struct

from webmine.extraction import Template
from webmine.extraction.shapes import fits
from webmine.teaching.coverage import Coverage, FieldCoverage, Row
from webmine.teaching.examples import Record

_LONGEST = 300


class Line(Struct):
    page: str
    ordinal: int  # among the page's records
    values: Record
    doubts: dict[str, str]  # field -> missing, type or length
    note: str | None = None  # for a page that gives nothing: no_record, or linked if a list leads to it


def lines_of(template: Template, coverage: Coverage) -> list[Line]:
    """What the user has said of a detail page is not in doubt."""
    vouched = {(each.page, name) for each in template.samples if len(each.records) == 1 for name in each.records[0]}
    kinds = {listed: [row for row in coverage.rows if row.listed == listed] for listed in (False, True)}
    usual = {listed: [_Usual(field, rows) for field in coverage.fields] for listed, rows in kinds.items()}
    seen: Counter[str] = Counter()
    lines = []
    for row in coverage.rows:
        asked = (each for each in usual[row.listed] if (row.page, each.name) not in vouched)
        doubts = {each.name: doubt for each in asked if (doubt := each.doubt(row.values[each.name]))}
        values = {name: text and text[:_LONGEST] for name, text in row.values.items()}
        lines.append(Line(row.page, seen[row.page], values, doubts))
        seen[row.page] += 1
    lines.sort(key=lambda line: -len(line.doubts))
    if (advice := coverage.advice) and advice.page not in seen:
        is_alike = any(fits(advice.page, rule.urls) for rule in template.rules)
        place = 0 if is_alike else min(sum(bool(line.doubts) for line in lines), 20)
        lines.insert(place, Line(advice.page, 0, {}, {}, "no_record" if is_alike else "linked"))
    return lines


class _Usual:
    def __init__(self, field: FieldCoverage, rows: list[Row]) -> None:
        lengths = [len(text) for row in rows if (text := row.values[field.name])]
        self.name, self._untyped = field.name, set(field.untyped)
        self._length = median(lengths) if lengths else 0

    def doubt(self, text: str | None) -> str | None:
        if not text:
            return "missing" if self._length else None
        if text in self._untyped:
            return "type"
        return "length" if len(text) > 4 * self._length + 20 or 10 * len(text) < self._length else None
