"""What each page last said of its records. The finish step decides how much of it to believe."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Delete, Update, bindparam, func, select

from webmine.store.model import Shown
from webmine.store.schema import observations, pages, records, urls
from webmine.store.statements import Values, chunks, in_order

FRESH, SETTLED = 0, 1
LAPSED = 2  # the page has since given nothing of this template and kind
_c = observations.c
_GROUP = (_c.page_id, _c.template, _c.kind)
_IN_GROUP = [column == bindparam(f"_{column.name}") for column in _GROUP]


class Observation(NamedTuple):
    record_id: int
    page_id: int
    kind: str
    ordinal: int
    url: str  # of the record
    page_url: str
    version: str
    reader: str
    capture: str | None
    captured_at: datetime
    first_seen: datetime
    seen_at: datetime
    shown: Shown


class LapsedPage(NamedTuple):
    page_id: int
    kind: str
    version: str  # of the template that it last matched
    capture: str | None  # of the page as it is now
    url: str


_OBSERVATIONS = select(*(_c[name] for name in Observation._fields))
_STANDING = _OBSERVATIONS.where(_c.record_id.in_(bindparam("ids")), _c.state != LAPSED)
_MARK = (
    observations.update()
    .where(_c.record_id.in_(bindparam("ids")), _c.state != LAPSED, _c.state != bindparam("new"))
    .values(state=bindparam("new"))
)


def of(site: str, template: str, *states: int) -> ColumnElement[bool]:
    return (_c.site == site) & (_c.template == template) & _c.state.in_(states)


def replace(connection: Connection, site: str, by_page: dict[int, list[Values]]) -> None:
    rows = [
        {"page_id": page_id, "ordinal": ordinal, "site": site, "state": FRESH, **row}
        for page_id, found in by_page.items()
        for ordinal, row in enumerate(found)
    ]
    given = {(row["page_id"], row["template"], row["kind"]) for row in rows}
    for page_ids in chunks(list(by_page)):
        stored = set(map(tuple, connection.execute(select(*_GROUP).where(_c.page_id.in_(page_ids)).distinct())))
        _in_groups(connection, observations.delete(), stored & given)
        _in_groups(connection, observations.update().values(state=LAPSED), stored - given)
    if rows:
        connection.execute(observations.insert(), rows)


def _in_groups(connection: Connection, statement: Update | Delete, groups: set[tuple[Any, ...]]) -> None:
    if groups:
        keys = [dict(zip(("_page_id", "_template", "_kind"), group, strict=True)) for group in sorted(groups)]
        connection.execute(statement.where(*_IN_GROUP), keys)


def confirm(connection: Connection, times: dict[int, datetime]) -> None:
    """These pages have not changed, so they say again what they said."""
    if times:
        again = observations.update().where(_c.page_id == bindparam("_page_id"), _c.state != LAPSED)
        connection.execute(again, [{"_page_id": page_id, "seen_at": time} for page_id, time in times.items()])


def unsettled(connection: Connection, site: str, template: str) -> Iterator[list[int]]:
    """The ids of the records that have fresh observations."""
    query = select(_c.record_id).where(of(site, template, FRESH)).distinct()
    return ([row[0] for row in rows] for rows in in_order(connection, query, _c.record_id))


def standing(connection: Connection, record_ids: Sequence[int]) -> dict[int, list[Observation]]:
    """The observations of some records that have not lapsed."""
    found = defaultdict(list)
    for each in map(Observation._make, connection.execute(_STANDING, {"ids": record_ids}).all()):
        found[each.record_id].append(each)
    return found


def mark(connection: Connection, record_ids: Sequence[int], state: int) -> None:
    connection.execute(_MARK, {"ids": record_ids, "new": state})


def lapsed_pages(connection: Connection, site: str, template: str) -> list[LapsedPage]:
    """The pages that still answer but no longer give the records that they gave."""
    query = select(_c.page_id, _c.kind, _c.version, urls.c.capture, pages.c.url).distinct()
    query = query.join(pages, pages.c.id == _c.page_id).outerjoin(urls, urls.c.page_id == _c.page_id)
    query = query.join(records, records.c.id == _c.record_id).where(records.c.gone_at.is_(None))
    query = query.where(of(site, template, LAPSED), pages.c.redirect.is_(None), pages.c.error.is_(None))
    return list(map(LapsedPage._make, connection.execute(query.order_by(_c.page_id, _c.kind))))


def on_page(connection: Connection, template: str, page: LapsedPage) -> list[Observation]:
    query = _OBSERVATIONS.where(_c.page_id == page.page_id, _c.template == template, _c.kind == page.kind)
    return list(map(Observation._make, connection.execute(query.order_by(_c.ordinal))))


def matching_pages(connection: Connection, site: str, template: str, kind: str) -> int:
    """How many pages give a current record, or one that is about to be."""
    query = select(func.count(_c.page_id.distinct())).outerjoin(records, records.c.id == _c.record_id)
    query = query.where(of(site, template, FRESH, SETTLED), _c.kind == kind, records.c.gone_at.is_(None))
    return connection.scalar(query) or 0


def forget_pages(connection: Connection, template: str, lapsed: Sequence[LapsedPage]) -> None:
    _in_groups(connection, observations.delete(), {(page.page_id, template, page.kind) for page in lapsed})


def forget_lapsed(connection: Connection, record_ids: Sequence[int]) -> None:
    connection.execute(observations.delete().where(_c.record_id.in_(record_ids), _c.state == LAPSED))


def forget_records(connection: Connection, record_ids: Sequence[int]) -> None:
    connection.execute(observations.delete().where(_c.record_id.in_(record_ids)))


def reconsider(connection: Connection, site: str, template: str, version: str) -> None:
    """When an edit is undone, the pages that it never reached are not mined again. What they said holds once more."""
    connection.execute(
        observations.update().where(of(site, template, SETTLED), _c.version == version).values(state=FRESH)
    )


def redirect(connection: Connection, record_id: int, new_id: int, url: str) -> None:
    moved = observations.update().where(_c.record_id == record_id, _c.state != LAPSED)
    connection.execute(moved.values(record_id=new_id, url=url, state=FRESH))


def rename_fields(connection: Connection, site: str, template: str, names: dict[str, str]) -> None:
    query = select(_c.record_id).where(_c.site == site, _c.template == template).distinct()
    one = observations.update().where(*_IN_GROUP, _c.ordinal == bindparam("_ordinal"))
    for ids in in_order(connection, query, _c.record_id):
        found = select(*_GROUP, _c.ordinal, _c.shown).where(_c.record_id.in_([row[0] for row in ids]))
        rows = [
            {"_page_id": page_id, "_template": template, "_kind": kind, "_ordinal": ordinal}
            | {"shown": {names.get(name, name): text for name, text in shown.items()}}
            for page_id, _, kind, ordinal, shown in connection.execute(found)
        ]
        connection.execute(one, rows)
