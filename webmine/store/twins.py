"""Keep `duplicate_of` true, for records that share a fingerprint across sites."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, bindparam, select

from webmine.store import records as stored
from webmine.store.database import Database
from webmine.store.sameness.duplicates import originals
from webmine.store.schema import records, templates
from webmine.store.statements import chunks, update

_ours, _other = records.c, records.alias("other").c
_site = bindparam("site", type_=_ours.site.type)
_alike = select(_other.id).where(_other.fingerprint == _ours.fingerprint)

_WRITTEN_WITH_A_TWIN = (
    select(_ours.fingerprint)
    .where(_ours.template.in_(select(templates.c.name).where(templates.c.site == _site)))  # so that the index serves
    .where(_ours.site == _site, _ours.run_id == bindparam("run_id"))
    .where(_alike.where(_other.site < _site).exists() | _alike.where(_other.site > _site).exists())  # two index seeks
    .distinct()
)
_original = _alike.where(_other.url == _ours.duplicate_of, _other.gone_at.is_(None) | _ours.gone_at.is_not(None))
_ORPHANS = select(_ours.id, _ours.fingerprint).where(_ours.duplicate_of.is_not(None), ~_original.exists())
_OTHER_SITE = select(templates.c.site).where(templates.c.site != _site).limit(1)


def mark(database: Database, site: str, run_id: int) -> None:
    """Judge the records that a pass wrote, and the duplicates whose originals have changed or left."""
    with database.reading() as connection:
        orphans, asked = connection.execute(_ORPHANS).all(), {"site": site, "run_id": run_id}
        written = connection.scalars(_WRITTEN_WITH_A_TWIN, asked).all() if connection.scalar(_OTHER_SITE, asked) else []
    if unmarked := [row.id for row in orphans if row.fingerprint is None]:
        database.write(partial(_set, dict.fromkeys(unmarked)))
    for some in chunks(sorted({*written, *(row.fingerprint for row in orphans)} - {None})):
        database.write(partial(_judge, some))


def _judge(fingerprints: Sequence[int], connection: Connection) -> None:
    twins = stored.with_fingerprints(connection, fingerprints)
    found = originals(twins)
    _set({each.id: found[each.id] for each in twins if found[each.id] != each.duplicate_of}, connection)


def _set(urls: dict[int, str | None], connection: Connection) -> None:
    update(connection, records, "id", [{"id": each, "duplicate_of": url} for each, url in urls.items()])
