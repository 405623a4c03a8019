"""The rows that a template gives on other pages, with those most likely wrong first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from statistics import median

from msgspec import Struct

from webmine.extraction import Template
from webmine.extraction.matching import agrees
from webmine.extraction.shapes import fits
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.teaching.coverage import Coverage, FieldCoverage, Row

_LONGEST = 300


class Line(Struct):
    page: str
    ordinal: int  # among the page's records
    values: Record
    doubts: dict[str, str]  # field -> missing, type or length
    note: str | None = None  # for a page that gives nothing: no_record, or linked if a list leads to it
    listed: dict[str, tuple[str, int]] = {}  # the page and ordinal of each field that a list supplies


def lines_of(template: Template, coverage: Coverage, page_at: Callable[[str], Page]) -> list[Line]:
    lines = list(_lines(template, coverage))
    own = {line.page: line for line, row in zip(lines, coverage.rows, strict=True) if not row.listed}
    if 0 < len(own) < len(lines):
        lines = list(_joined(lines, own, template, page_at))
    lines.sort(key=lambda line: -len(line.doubts))
    if (advice := coverage.advice) and all(row.page != advice.page for row in coverage.rows):
        is_alike = any(fits(advice.page, rule.urls) for rule in template.rules)
        place = 0 if is_alike else min(sum(bool(line.doubts) for line in lines), 20)
        lines.insert(place, Line(advice.page, 0, {}, {}, "no_record" if is_alike else "linked"))
    return lines


def _lines(template: Template, coverage: Coverage) -> Iterator[Line]:
    kinds = {listed: [row for row in coverage.rows if row.listed == listed] for listed in (False, True)}
    usual = {listed: [_Usual(field, rows) for field in coverage.fields] for listed, rows in kinds.items()}
    samples = defaultdict(tuple[Record, ...], {sample.page: sample.records for sample in template.samples})
    seen: Counter[str] = Counter()
    for row in coverage.rows:
        vouched = {name for given in samples[row.page] if _is_of(given, row) for name in given}
        asked = (each for each in usual[row.listed] if each.name not in vouched)
        doubts = {each.name: doubt for each in asked if (doubt := each.doubt(row.values[each.name]))}
        yield Line(
            row.page, seen[row.page], {name: text and text[:_LONGEST] for name, text in row.values.items()}, doubts
        )
        seen[row.page] += 1


def _is_of(given: Record, row: Row) -> bool:
    return all(agrees(text, row.values.get(name)) for name, text in given.items())


def _joined(
    lines: list[Line], own: dict[str, Line], template: Template, page_at: Callable[[str], Page]
) -> Iterator[Line]:
    """As in the database, a list's record and the page that it links to are one row."""
    lists = dict.fromkeys(line.page for line in lines if own.get(line.page) is not line)
    links = {page: [each.url for each in template.observe(page_at(page))] for page in lists}
    for line in lines:
        detail = None if own.get(line.page) is line else own.get(links[line.page][line.ordinal] or "")
        if detail:
            _complete(detail, line)
        else:
            yield line


def _complete(detail: Line, listed: Line) -> None:
    for name, text in listed.values.items():
        if not detail.values[name] and (text or name in listed.doubts.keys() - detail.doubts.keys()):
            detail.values[name], detail.listed[name] = text, (listed.page, listed.ordinal)
            detail.doubts.pop(name, None)
            detail.doubts |= {name: listed.doubts[name]} if name in listed.doubts else {}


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
