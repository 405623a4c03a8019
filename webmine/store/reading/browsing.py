"""Filter, sort and page through records and pages, for someone who is looking at them."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, and_, case, func, or_, select

from webmine.errors import InputError
from webmine.store import views
from webmine.store.reading.sheets import Sheet
from webmine.store.schema import documents, observations, pages, records, runs
from webmine.store.statements import CHUNK, AnyRow
from webmine.urls import page_key

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType

PAGE_SIZE = 50
_SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_COMPARISON = re.compile(r"\s*([<>]=?|=)\s*(.+?)\s*")
_NUMBERS = ("integer", "decimal", "money")
_IS_ATTACHMENT = (pages.c.kind == "file") & pages.c.error.is_(None) & pages.c.text.is_not(None)
_IS_READABLE = (pages.c.kind.in_(("content", "index")) | _IS_ATTACHMENT) & pages.c.redirect.is_(None)
Condition = ColumnElement[bool]


@dataclass(frozen=True)
class Selection:
    """Some of a template's records, in order. A filter is words that a field holds, or a comparison: `>= 8000`."""

    site: str
    template: str
    fields: Mapping[str, "FieldType"]
    words: str = ""
    filters: Mapping[str, str] = field(default_factory=dict)
    state: Literal["current", "gone", "all"] = "current"
    sort: str = ""
    descending: bool = False

    def count(self, connection: Connection) -> int:
        return connection.scalar(select(func.count()).select_from(records).where(self._condition())) or 0

    def page(self, connection: Connection, number: int) -> list[AnyRow]:
        return list(connection.execute(self._query().limit(PAGE_SIZE).offset(number * PAGE_SIZE)))

    def sheet(self, connection: Connection) -> Sheet:
        """All of them, streamed, in the columns of the template's view."""
        kinds = views.columns_of(connection, self.template, self.site)
        closing = [column for column in views.CLOSING_COLUMNS if column not in kinds]
        rows = connection.execute(self._query().execution_options(yield_per=CHUNK))
        cells = (
            (
                row.site,
                row.url,
                *(_cell(row.typed.get(name), kind) for name, kind in kinds.items()),
                *map(row._mapping.get, closing),
            )
            for row in rows
        )
        return ["site", "url", *kinds, *closing], cells

    def _query(self) -> Select[*tuple[Any, ...]]:
        key = self._value(self.sort) if self.sort in self.fields else records.c.first_seen
        order = key.desc() if self.descending or not self.sort else key
        empty_last = case((key.is_(None), 1), else_=0)  # MySQL has no NULLS LAST
        return select(records).where(self._condition()).order_by(empty_last, order, records.c.id)

    def _condition(self) -> Condition:
        texts = [records.c.url, *map(_shown, self.fields)]
        return and_(
            records.c.template == self.template,
            records.c.site == self.site,
            *{"current": [records.c.gone_at.is_(None)], "gone": [records.c.gone_at.is_not(None)], "all": []}[
                self.state
            ],
            *_holding(self.words, *texts),
            *(each for name, text in self.filters.items() if name in self.fields for each in self._filter(name, text)),
        )

    def _filter(self, name: str, text: str) -> list[Condition]:
        found, kind = _COMPARISON.fullmatch(text), self.fields[name]
        if found and (kind in _NUMBERS or kind == "date"):
            return [_SIGNS[found[1]](self._value(name), _comparable(name, kind, found[2]))]
        return [_shown(name) == found[2]] if found and found[1] == "=" else _holding(text, _shown(name))

    def _value(self, name: str) -> Any:
        if self.fields[name] == "money":
            return func.coalesce(*(records.c.typed[f"{name}_{end}"].as_float() for end in ("min", "max")))
        return records.c.typed[name].as_float() if self.fields[name] in _NUMBERS else records.c.typed[name].as_string()


def _shown(name: str) -> Any:
    return records.c.shown[name].as_string()


def _cell(value: Any, kind: str) -> Any:
    return date.fromisoformat(value) if value and kind == "date" else value


def _holding(words: str, *columns: Any) -> list[Condition]:
    return [or_(*(column.icontains(word, autoescape=True) for column in columns)) for word in words.split()[:20]]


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


def record(connection: Connection, site: str, record_id: int) -> AnyRow | None:
    return connection.execute(select(records).where(records.c.id == record_id, records.c.site == site)).first()


def find_pages(connection: Connection, site: str, words: str, kind: str, number: int) -> tuple[int, list[AnyRow]]:
    """How many pages have the words in their title or address, and one screenful of them: the newest first."""
    wanted = and_(
        pages.c.site == site,
        _IS_READABLE,
        *([pages.c.kind == kind] if kind else []),
        *_holding(words, pages.c.title, pages.c.url),
    )
    query = select(pages.c.url, pages.c.title, pages.c.kind, pages.c.published).where(wanted)
    query = query.order_by(func.coalesce(pages.c.published, "").desc(), pages.c.url)
    total = connection.scalar(select(func.count()).select_from(pages).where(wanted)) or 0
    return total, list(connection.execute(query.limit(PAGE_SIZE).offset(number * PAGE_SIZE)))


def page(connection: Connection, site: str, url: str) -> AnyRow | None:
    document = func.coalesce(documents.c.refined, documents.c.raw).label("document")
    query = select(pages, document, documents.c.captured_at).outerjoin(documents, documents.c.page_id == pages.c.id)
    return connection.execute(query.where(pages.c.id == page_key(site, url))).first()


def first_page(connection: Connection, site: str) -> str | None:
    """The page to start from: the one with the shortest address."""
    query = select(pages.c.url).where(pages.c.site == site, _IS_READABLE)
    url: str | None = connection.scalar(query.order_by(func.length(pages.c.url), pages.c.url).limit(1))
    return url


def page_of_template(connection: Connection, site: str, template: str) -> str | None:
    query = select(pages.c.url).join(observations, observations.c.page_id == pages.c.id)
    url: str | None = connection.scalar(
        query.where(observations.c.site == site, observations.c.template == template).limit(1)
    )
    return url


def page_counts(connection: Connection, site: str | None) -> dict[str, int]:
    query = select(pages.c.site, func.count()).where(_IS_READABLE, *([pages.c.site == site] if site else []))
    return dict(connection.execute(query.group_by(pages.c.site)).all())


def last_activity(connection: Connection, site: str) -> tuple[Any, ...]:
    """Changes when a pass starts, resumes or ends."""
    query = select(runs.c.id, runs.c.state, runs.c.team).where(runs.c.site == site)
    return tuple(connection.execute(query.order_by(runs.c.id.desc()).limit(1)).first() or ())


def imported_from(connection: Connection, site: str) -> str | None:
    """What the last `crawl archive` read."""
    query = select(runs.c.seeds).where(runs.c.site == site, runs.c.source == "archive")
    seeds = connection.scalar(query.order_by(runs.c.id.desc()).limit(1))
    return str(seeds[0]) if seeds else None
