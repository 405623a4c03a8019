"""Turn a site's observations into records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, func, select

from webmine.store.database import Database
from webmine.store.schema import observations, pages, records
from webmine.store.statements import AnyRow, Values, in_order, upsert
from webmine.urls import hash64, page_key, without_session

if TYPE_CHECKING:
    from webmine.extraction import Template


def settle(database: Database, site: str, template: "Template") -> None:
    """Merge what the lists and the detail page say of each record."""
    of_template = (observations.c.site == site) & (observations.c.template == template.name)
    database.write(lambda connection: _follow_redirects(connection, site, of_template))
    with database.reading() as connection:
        for identities in in_order(
            connection, select(observations.c.identity).where(of_template).distinct(), observations.c.identity
        ):
            query = select(observations).where(
                of_template, observations.c.identity.between(identities[0][0], identities[-1][0])
            )
            groups = groupby(connection.execute(query.order_by(observations.c.identity)), attrgetter("identity"))
            merged = [_merged(template, list(group)) for _, group in groups]
            database.write(lambda writer, merged=merged: _save(writer, merged))  # type: ignore[misc]


def _follow_redirects(connection: Connection, site: str, of_template: Any) -> None:
    """A list may link to an address that redirects to the detail page. Many that lead to one page identify nothing."""
    query = select(pages.c.id, pages.c.redirect).where(pages.c.site == site, pages.c.redirect.is_not(None))
    linked = select(observations.c.identity).where(of_template, observations.c.listed)
    targets = dict(connection.execute(query.where(pages.c.id.in_(linked))).all())
    sources = Counter(targets.values())
    for page_id, url in targets.items():
        detail = select(observations.c.page_id).where(
            of_template, observations.c.identity == page_key(site, url), ~observations.c.listed
        )
        if sources[url] == 1 and connection.scalar(detail.limit(1)) is not None:
            moved = observations.update().where(of_template, observations.c.identity == page_id)
            connection.execute(moved.values(identity=page_key(site, url), url=url))


def _merged(template: "Template", seen: list[AnyRow]) -> Values:
    from webmine.extraction.values import columns

    seen.sort(key=lambda each: (each.listed, -each.run_id, each.page_id, each.ordinal))
    best, shown, typed = seen[0], Values(), Values()
    for name, kind in template.fields.items():
        source = next((each for each in seen if each.shown.get(name)), best)
        shown[name] = source.shown.get(name)
        typed |= {column: source.typed.get(column) for column in columns(name, kind)}
    return {
        "id": hash64(best.site, template.name, str(best.identity)),
        "site": best.site,
        "template": template.name,
        "url": without_session(best.url),
        "capture": best.capture,
        "first_seen": min(each.first_seen for each in seen),
        "last_seen": max(each.seen_at for each in seen),
        "shown": shown,
        "typed": typed,
    }


def _save(connection: Connection, merged: list[Values]) -> None:
    query = select(records.c.id, records.c.first_seen).where(records.c.id.in_([row["id"] for row in merged]))
    first_seen: dict[int, datetime] = dict(connection.execute(query).all())
    for row in merged:
        if row["id"] in first_seen:
            row["first_seen"] = min(row["first_seen"], first_seen[row["id"]])
    upsert(connection, records, merged)


def current(connection: Connection, site: str, template: str) -> Iterator[Sequence[AnyRow]]:
    query = select(records).where(records.c.template == template, records.c.site == site, records.c.gone_at.is_(None))
    return in_order(connection, query, records.c.id)


def counts(connection: Connection, site: str) -> dict[str, int]:
    query = select(records.c.template, func.count()).where(records.c.site == site, records.c.gone_at.is_(None))
    return dict(connection.execute(query.group_by(records.c.template).order_by(records.c.template)).all())
