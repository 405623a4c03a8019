"""A template's records as columns that can be mined: facets to group by, and measures to take medians of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

from msgspec import json

from webmine.analysis.dating import choose_days, date_fields, day_of
from webmine.analysis.request import Request
from webmine.store.statements import AnyRow, Values
from webmine.text.tokens import has_han
from webmine.urls import page_key

Facet = list[tuple[str, ...]]
"""Each record's values: one or none, or several for a list."""

_LONGEST_VALUE = 60
_FEWEST_NUMBERS = 5
_PLACE = re.compile(r"city|location|place|region|province|城市|地点|地区|省")
_IDENTIFIER = re.compile(r"(?:^|_)(?:id|no|code|zip|isbn|phone|tel|fax)$|编号|代码|邮编|电话|序号")


@dataclass(frozen=True)
class Measure:
    """Amounts in different currencies or for different periods are different measures."""

    field: str
    unit: str
    values: dict[int, float]  # by row

    @property
    def name(self) -> str:
        return f"{self.field} ({self.unit})" if self.unit else self.field


@dataclass
class Table:
    template: str | None  # None for the pages
    page_ids: list[int]
    chinese: list[bool]
    dated_by: str
    days: list[date | None]
    facets: dict[str, Facet] = field(default_factory=dict)
    measures: list[Measure] = field(default_factory=list)


def tabulate(template: str, fields: Mapping[str, str], stored: Iterable[AnyRow], request: Request) -> Table:
    records = [_without_prose(record) for record in stored]
    dates = date_fields([name for name, kind in fields.items() if kind == "date"])
    stated = {name: [day_of(record.typed.get(name)) for record in records] for name in dates}
    dated_by, days = choose_days(stated, [(record.site, record.first_seen) for record in records])
    records = [record for record, day in zip(records, days, strict=True) if request.covers(day)]
    rows = [record.typed for record in records]
    table = Table(
        template,
        [page_key(record.site, record.url) for record in records],
        [any(has_han(value) for value in row.values() if isinstance(value, str)) for row in rows],
        dated_by,
        [day for day in days if request.covers(day)],
    )
    for name in sorted(fields, key=lambda name: (name != request.by, not _PLACE.search(name))):
        if fields[name] in ("text", "list") or name == request.by:
            facet = [_values(row.get(name), fields[name]) for row in rows]
            if name == request.by or repeats(facet, 2 if _PLACE.search(name) else 3):
                table.facets[name] = facet
        elif fields[name] in ("integer", "decimal", "money") and not _IDENTIFIER.search(name):
            table.measures += _measures(name, fields[name], rows)
    return table


def _without_prose(record: AnyRow) -> AnyRow:
    """A description is mined as its page's text, and here would only fill the memory."""
    for name, value in record.typed.items():
        if isinstance(value, str) and len(value) > _LONGEST_VALUE and not value.startswith("["):
            record.typed[name] = value[: _LONGEST_VALUE + 1]
    return record


def repeats(facet: Facet, times: int = 3) -> bool:
    """A field is worth grouping by if it has several values, and most records share theirs with others."""
    counts = Counter(value for values in facet for value in values)
    return len(counts) > 1 and 2 * sum(number for number in counts.values() if number >= times) >= counts.total()


def _values(value: object, kind: str) -> tuple[str, ...]:
    if value is None:
        return ()
    values = json.decode(text) if (text := str(value)).startswith('["') and kind == "list" else [text]
    return tuple(dict.fromkeys(each for each in values if 0 < len(each) <= _LONGEST_VALUE))


def _measures(name: str, kind: str, rows: list[Values]) -> list[Measure]:
    """A range of money counts as its middle."""
    units: defaultdict[str, dict[int, float]] = defaultdict(dict)
    columns = (f"{name}_min", f"{name}_max") if kind == "money" else (name,)
    for index, row in enumerate(rows):
        if ends := [end for end in map(row.get, columns) if isinstance(end, int | float)]:
            unit = "/".join(filter(None, (row.get(f"{name}_currency"), row.get(f"{name}_period"))))
            units[unit if kind == "money" else ""][index] = sum(ends) / len(ends)
    commonest = sorted(units.items(), key=lambda each: (-len(each[1]), each[0]))
    return [Measure(name, unit, values) for unit, values in commonest if len(values) >= _FEWEST_NUMBERS]
