"""The pages and single records that the workbench and the mirror show."""

from collections.abc import Iterator

from sqlalchemy import Connection, and_, func, select

from webmine.store.reading.selection import PAGE_SIZE, holding
from webmine.store.schema import documents, observations, pages, records, runs, urls
from webmine.store.statements import AnyRow
from webmine.urls import page_key

_IS_ATTACHMENT = (pages.c.kind == "file") & pages.c.error.is_(None) & pages.c.text.is_not(None)
_IS_READABLE = (pages.c.kind.in_(("content", "index")) | _IS_ATTACHMENT) & pages.c.redirect.is_(None)


def record(connection: Connection, site: str, record_id: int) -> AnyRow | None:
    return connection.execute(select(records).where(records.c.id == record_id, records.c.site == site)).first()


def find_pages(connection: Connection, site: str, words: str, kind: str, number: int) -> tuple[int, list[AnyRow]]:
    """How many pages have the words in their title or address, and one screenful of them: the newest first."""
    wanted = and_(
        pages.c.site == site,
        _IS_READABLE,
        *([pages.c.kind == kind] if kind else []),
        *holding(words, pages.c.title, pages.c.url),
    )
    query = select(pages.c.url, pages.c.title, pages.c.kind, pages.c.published).where(wanted)
    query = query.order_by(func.coalesce(pages.c.published, "").desc(), pages.c.url)
    total = connection.scalar(select(func.count()).select_from(pages).where(wanted)) or 0
    return total, list(connection.execute(query.limit(PAGE_SIZE).offset(number * PAGE_SIZE)))


def of_kind(connection: Connection, page_ids: list[int], kind: str) -> set[int]:
    return set(connection.scalars(select(pages.c.id).where(pages.c.id.in_(page_ids), pages.c.kind == kind)))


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


def archived_on(connection: Connection, host: str) -> Iterator[AnyRow]:
    """The URLs on a host, of whichever site, each with the place of its last good capture."""
    query = select(pages.c.url, pages.c.kind, pages.c.content_type, pages.c.redirect, urls.c.capture)
    for origin in (f"http://{host}", f"https://{host}"):
        # SQLite's index serves only a range, and PostgreSQL's order of text may be any.
        in_range = (pages.c.url >= f"{origin}/") & (pages.c.url < f"{origin}0")
        has_prefix = (
            in_range if connection.dialect.name == "sqlite" else pages.c.url.startswith(f"{origin}/", autoescape=True)
        )
        yield from connection.execute(
            query.join(urls, urls.c.page_id == pages.c.id).where(has_prefix).order_by(pages.c.site)
        ).all()


def last_activity(connection: Connection, site: str) -> tuple[object, ...]:
    """Changes when a pass starts, resumes or ends."""
    query = select(runs.c.id, runs.c.state, runs.c.team).where(runs.c.site == site)
    return tuple(connection.execute(query.order_by(runs.c.id.desc()).limit(1)).first() or ())


def imported_from(connection: Connection, site: str) -> str | None:
    """What the last `crawl archive` read."""
    query = select(runs.c.seeds).where(runs.c.site == site, runs.c.source == "archive")
    seeds = connection.scalar(query.order_by(runs.c.id.desc()).limit(1))
    return str(seeds[0]) if seeds else None
