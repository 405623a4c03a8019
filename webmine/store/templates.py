"""The templates that the database knows, and what follows when one is added, edited or removed."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any

from msgspec import convert
from sqlalchemy import Connection, bindparam, func, select

from webmine.errors import InputError
from webmine.store import changes, observations, records, schema, unindexed, views
from webmine.store.columns import now
from webmine.store.model import Drift
from webmine.store.schema import templates
from webmine.store.statements import AnyRow, chunks, upsert
from webmine.urls import hash64

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.extraction.values import FieldType
    from webmine.sites import Site

_ALL = select(templates).order_by(templates.c.site, templates.c.name)
_OF_SITE = _ALL.where(templates.c.site == bindparam("site"))
_PEERS_COMPARED = 20


def stored(connection: Connection, site: str | None = None) -> list[AnyRow]:
    return list(connection.execute(_OF_SITE, {"site": site}) if site else connection.execute(_ALL))


def names(connection: Connection, site: str | None = None) -> list[str]:
    query = select(templates.c.name).distinct()
    return sorted(connection.scalars(query.where(templates.c.site == site) if site else query))


def check_name(connection: Connection, name: str | None, site: str | None = None) -> None:
    """Refuse a name that a user gave, unless the site, or any site, has such a template."""
    if name and name not in (known := names(connection, site)):
        where = f"The site {site!r}" if site else "The database"
        raise InputError(f"{where} has no template {name!r}. It has: {', '.join(known) or 'none'}.")


def fields_of(connection: Connection, sites: Collection[str]) -> dict[tuple[str, str], dict[str, "FieldType"]]:
    """By site and template."""
    query = select(templates.c.site, templates.c.name, templates.c.fields).where(templates.c.site.in_(sites))
    return {(site, name): dict(fields) for site, name, fields in connection.execute(query)}


def drift_of(row: AnyRow) -> list[Drift]:
    return convert(row.drift or [], list[Drift])


def note_settled(
    connection: Connection, site: "Site", name: str, drift: list[Drift], news_since: datetime | None
) -> None:
    sound = {} if drift else {"sound_at": now()}
    _change(connection, site.name, name, judged=site.rules_version, news_since=news_since, drift=drift, **sound)


def register(connection: Connection, site: "Site") -> None:
    """Record a site's templates, and fit the records and views of those whose fields have changed."""
    known = {row.name: row for row in stored(connection, site.name)}
    edited = [each for each in site.templates if _differs(each, known.get(each.name))]
    if edited:
        take_turn(connection)
    reshaped = [
        each.name
        for each in edited
        if (_edit(connection, site, each, known[each.name]) if each.name in known else _add(connection, site, each))
    ]
    for name in reshaped:
        views.rebuild(connection, name)


def retire(connection: Connection, site: str, kept: Iterable[str]) -> None:
    """Withdraw the records of the templates whose files are gone. They return if the file does."""
    for name in sorted(views.templates_of(connection, site).keys() - set(kept)):
        take_turn(connection)
        records.withdraw(connection, records.ids_in(connection, schema.records, site, name))
        connection.execute(templates.delete().where(templates.c.site == site, templates.c.name == name))
        views.rebuild(connection, name)


def _differs(template: "Template", row: AnyRow | None) -> bool:
    return row is None or (row.version, row.fields) != (template.version, _pairs(template))


def _pairs(template: "Template") -> list[list[str]]:
    """Not an object, whose keys MySQL would reorder."""
    return [list(field) for field in template.fields.items()]


def take_turn(connection: Connection) -> None:
    """Wait for other transactions that change what all sites share: a template's view, or the search index."""
    connection.execute(select(schema.version).with_for_update())


def _add(connection: Connection, site: "Site", template: "Template") -> bool:
    """True if the view must change: not if another site's template of this name has the same fields."""
    query = select(templates.c.fields).where(templates.c.name == template.name).limit(_PEERS_COMPARED)
    if not (peers := connection.scalars(query).all()):
        views.refuse_clash(connection, template.name)
    _save(connection, site.name, template, _last_fetch(connection, site.name))
    if withdrawn := records.ids_in(connection, schema.withdrawn, site.name, template.name):
        for ids in chunks(withdrawn):
            records.restore(connection, ids)
        _refit(connection, site, template, {})
    return _pairs(template) not in peers


def _edit(connection: Connection, site: "Site", template: "Template", row: AnyRow) -> bool:
    """True if the view must change."""
    _save(connection, site.name, template, row.sound_at)
    if is_reshaped := row.fields != _pairs(template):
        _refit(connection, site, template, _renamed(row.selectors, _selectors(template)))
    return bool(is_reshaped)


def _save(connection: Connection, site: str, template: "Template", sound_at: datetime | None) -> None:
    columns = {"fields": _pairs(template), "selectors": _selectors(template), "version": template.version}
    _change(connection, site, template.name, sound_at=sound_at, news_since=sound_at, **columns)
    observations.reconsider(connection, site, template.name, template.version)


def _change(connection: Connection, site: str, name: str, **columns: Any) -> None:
    upsert(connection, templates, [{"site": site, "name": name, **columns}])


def _last_fetch(connection: Connection, site: str) -> datetime | None:
    fetched = select(func.max(schema.pages.c.fetched_at)).where(schema.pages.c.site == site)
    time: datetime | None = connection.scalar(fetched)
    return time


def _selectors(template: "Template") -> dict[str, str]:
    def selectors_of(name: str) -> list[Any]:
        return [each.model_dump(exclude_defaults=True) for rule in template.rules for each in rule.select.get(name, ())]

    return {name: f"{hash64(repr(selectors_of(name))):x}" for name in template.fields}


def _renamed(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """The new name of each field that has kept its selectors."""
    added = {mark: name for name, mark in new.items() if name not in old}
    return {name: added.pop(mark) for name, mark in sorted(old.items()) if name not in new and mark in added}


def _refit(connection: Connection, site: "Site", template: "Template", names: dict[str, str]) -> None:
    """Gone records are among these, and no page will ever give them again."""
    from webmine.store.derived import complete

    for some in records.matching(connection, records.of(site.name, template.name)):
        for record in some:
            record.rename(names)
            complete(record, template, site.options.timezone)
        records.save(connection, some)
        unindexed.note_records(connection, [record.id for record in some])
    if names:
        observations.rename_fields(connection, site.name, template.name, names)
        changes.rename_fields(connection, site.name, template.name, names)
