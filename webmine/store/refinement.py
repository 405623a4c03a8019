"""Whether a site's documents have changed since they were last refined as a whole."""

from sqlalchemy import Connection, func, select

from webmine.store.evidence import NOT_FOUND
from webmine.store.schema import pages, runs, sites


def count_mined(connection: Connection, run_id: int, documents: int) -> None:
    if documents:
        total = func.coalesce(runs.c.mined, 0) + documents
        connection.execute(runs.update().where(runs.c.id == run_id).values(mined=total))


def due(connection: Connection, site: str) -> str | None:
    """A stamp of the site as it is, unless it has been refined as it is. A page may also have left, or come back."""
    mined = connection.scalar(select(func.sum(runs.c.mined)).where(runs.c.site == site))
    has_left = pages.c.status.in_(NOT_FOUND) | pages.c.redirect.is_not(None)
    left = select(func.sum(pages.c.id % 1_000_003)).where(pages.c.site == site, pages.c.kind.is_not(None), has_left)
    stamp = f"{mined} {connection.scalar(left)}"
    return None if stamp == connection.scalar(select(sites.c.refined).where(sites.c.site == site)) else stamp


def done(connection: Connection, site: str, stamp: str) -> None:
    connection.execute(sites.update().where(sites.c.site == site).values(refined=stamp))
