"""Filter, sort and page through a template's records, for someone who is looking at them."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Select, and_, case, func, or_, select

from webmine.errors import InputError
from webmine.store.reading.sheets import RecordLayout, Sheet
from webmine.store.records import IN_STATE, State, of
from webmine.store.schema import records
from webmine.store.statements import CHUNK, AnyRow

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType

Condition = ColumnElement[bool]
PAGE_SIZE = 50
_MOST_WORDS = 20
_SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_COMPARISON = re.compile(r"\s*([<>]=?|=)\s*(.+?)\s*")
_NUMBERS = ("integer", "decimal", "money")


@dataclass(frozen=True)
class Selection:
    """Some of a template's records, in order. A filter is words that a field holds, or a comparison: `>= 8000`."""

    site: str
    template: str
    fields: Mapping[str, "FieldType"]
    words: str = ""
    filters: Mapping[str, str] = field(default_factory=dict)
    state: State = "current"
    sort: str = ""
    descending: bool = False

    def count(self, connection: Connection) -> int:
        return connection.scalar(select(func.count()).select_from(records).where(self._condition())) or 0

    def page(self, connection: Connection, number: int) -> list[AnyRow]:
        return list(connection.execute(self._applied(select(records)).limit(PAGE_SIZE).offset(number * PAGE_SIZE)))

    def sheet(self, connection: Connection) -> Sheet:
        """All of them, streamed, in the columns of the template's view."""
        layout = RecordLayout(connection, self.template, self.site)
        found = connection.execute(self._applied(layout.query).execution_options(yield_per=CHUNK))
        return Sheet(self.template, layout.columns, layout.rows(found))

    def _applied(self, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        key = self._value(self.sort) if self.sort in self.fields else records.c.first_seen
        order = key.desc() if self.descending or not self.sort else key
        empty_last = case((key.is_(None), 1), else_=0)  # MySQL has no NULLS LAST
        return query.where(self._condition()).order_by(empty_last, order, records.c.id)

    def _condition(self) -> Condition:
        filters = (self._filter(name, text) for name, text in self.filters.items() if name in self.fields)
        words = holding(self.words, records.c.url, *map(_shown, self.fields))
        return and_(of(self.site, self.template), IN_STATE[self.state], *words, *chain.from_iterable(filters))

    def _filter(self, name: str, text: str) -> list[Condition]:
        found, kind = _COMPARISON.fullmatch(text), self.fields[name]
        if found and (kind in _NUMBERS or kind == "date"):
            return [_SIGNS[found[1]](self._value(name), _comparable(name, kind, found[2]))]
        return [_shown(name) == found[2]] if found and found[1] == "=" else holding(text, _shown(name))

    def _value(self, name: str) -> Any:
        if self.fields[name] == "money":
            return func.coalesce(*(records.c.typed[f"{name}_{end}"].as_float() for end in ("min", "max")))
        return records.c.typed[name].as_float() if self.fields[name] in _NUMBERS else records.c.typed[name].as_string()


def _shown(name: str) -> Any:
    return records.c.shown[name].as_string()


def holding(words: str, *columns: ColumnElement[str]) -> list[Condition]:
    """Each of the words is in one of the columns."""
    return [
        or_(*(column.icontains(word, autoescape=True) for column in columns)) for word in words.split()[:_MOST_WORDS]
    ]


def _comparable(name: str, kind: str, text: str) -> float | str:
    try:
        if kind == "date":
            return date(*map(int, re.findall(r"\d+", text))).isoformat()
        if re.fullmatch(r"-?\d[\d,]{0,20}(?:\.\d*)?", text):
            return float(text.replace(",", ""))
    except (ValueError, TypeError, OverflowError):
        pass
    raise InputError(
        f"{name} cannot be compared with {text!r}. Write it like > {'2027-01-31' if kind == 'date' else 8000}."
    )
