"""What the database remembers of each site."""

from typing import Any

from sqlalchemy import Connection, select

from webmine.errors import InputError
from webmine.store import schema, views
from webmine.store.database import Database
from webmine.store.schema import runs, sites
from webmine.store.statements import upsert


def remember(connection: Connection, site: str, options: dict[str, Any], is_demo: bool) -> None:
    upsert(connection, sites, [{"site": site, "options": options, "is_demo": is_demo}])


def remembered(connection: Connection) -> dict[str, dict[str, Any]]:
    """The options of each real site's last crawl."""
    query = select(sites.c.site, sites.c.options).where(~sites.c.is_demo)
    return {site: options or {} for site, options in connection.execute(query)}


def names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(sites.c.site).order_by(sites.c.site)))


def idle_demo(connection: Connection) -> str | None:
    at_work = (
        select(runs.c.id).join(schema.workers, schema.workers.c.team == runs.c.team).where(runs.c.site == sites.c.site)
    )
    site: str | None = connection.scalar(select(sites.c.site).where(sites.c.is_demo, ~at_work.exists()))
    return site


def forget(connection: Connection, site: str) -> None:
    """Delete every row of a site."""
    its_runs = select(runs.c.id).where(runs.c.site == site)
    connection.execute(schema.frontier.delete().where(schema.frontier.c.run_id.in_(its_runs)))
    templates = views.templates_of(connection, site)
    for table in schema.metadata.tables.values():
        if "site" in table.c:
            connection.execute(table.delete().where(table.c.site == site))
    for name in templates:
        views.rebuild(connection, name)


def chosen(database: Database, site: str | None) -> list[str]:
    """The site that a user named, or all."""
    with database.reading() as connection:
        known = names(connection)
    if site and site not in known:
        raise InputError(f"The database has no site {site!r}. It has: {', '.join(known) or 'none'}.")
    return [site] if site else known
