"""The tables. Those that start with webmine_ are our own; docs/database.md describes the rest.

A change here needs a step in `migrations.py`.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    event,
    text,
)

from webmine.store.columns import MYSQL, Bytes, LongText, Name, Serial, Time

metadata = MetaData()


def table(name: str, /, *parts: Any, **columns: Any) -> Table:
    plain = [Column(column, kind) for column, kind in columns.items()]
    keys, indexes = (
        [part for part in parts if isinstance(part, Column)],
        [part for part in parts if isinstance(part, Index)],
    )
    return Table(name, metadata, *keys, *plain, *indexes, listeners=[("before_create", _collate)])


# Naming a dialect imports it, which every command would pay for. So its options wait until a table is created.
def _collate(target: Table, connection: Connection, **_: Any) -> None:
    """MySQL's defaults neither compare text exactly nor hold every character."""
    if connection.dialect.name in MYSQL:
        target.dialect_kwargs.update(mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")


def index_urls(target: Table, *more: str) -> None:
    """A URL can be longer than a B-tree's key on the servers. `more` makes SQLite prefer this index to others."""
    keys = {"sqlite": f"(url, {', '.join(more)})", "postgresql": "USING HASH (url)", "mysql": "(url(255))"}

    def create(_: Table, connection: Connection, **__: Any) -> None:
        name = target.name
        connection.exec_driver_sql(f"CREATE INDEX webmine_{name}_by_url ON {name} {keys[connection.dialect.name]}")

    event.listen(target, "after_create", create)


def primary(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=kind is Serial)


version = table("webmine_version", primary("version", Integer))

sites = table("webmine_sites", primary("site", Name), options=JSON, is_demo=Boolean, refined=Name)

templates = table(
    "webmine_templates",
    primary("site", Name),
    primary("name", Name),
    fields=JSON,
    selectors=JSON,  # a hash for each field, by which a renamed one is known
    version=Name,
    judged=Name,  # the version against which the records of earlier versions were last judged
    news_since=Time,  # a record that was on the site before this is the discovery of a rule, and no news
    sound_at=Time,  # when a pass last ended with no drift
    drift=JSON,
)

runs = table(
    "runs",
    primary("id", Serial),
    Index("webmine_runs_by_site", "site", "id"),
    site=Name,
    source=Name,  # live, archive or spider
    state=Name,  # fetching, finishing or finished
    outcome=Name,  # complete, quota, drift, failed, abandoned, or partial for a spider that is not ours
    problem=LongText,
    started_at=Time,
    active_at=Time,
    finished_at=Time,
    pages=BigInteger,  # taken from the frontier, for the quota
    bytes=BigInteger,
    mined=BigInteger,  # documents written
    seeds=JSON,
    joined=JSON,  # where the seeds redirected to
    left_out=JSON,
    resumed=Boolean,
    reach=JSON,  # what a live pass was allowed to see, and whether it did so in one go
    rules_version=Name,
    team=Name,
    finisher=Name,
)

captures = table(
    "captures",
    primary("run_id"),
    primary("page_id"),
    site=Name,
    url=LongText,
    host=LongText,
    role=Name,  # page, embed, guess or robots
    fetched_at=Time,
    status=Integer,
    content_type=Name,
    size=BigInteger,
    unchanged=Boolean,
    error=LongText,
    advice=LongText,
    capture=LongText,
)

pages = table(
    "pages",
    primary("id"),  # a hash of site and URL
    Index("webmine_pages_by_site", "site", "id"),
    site=Name,
    url=LongText,
    status=Integer,
    kind=Name,
    title=LongText,
    published=Name,
    author=LongText,
    language=Name,
    summary=LongText,
    keywords=LongText,
    categories=LongText,
    duplicate_of=LongText,
    content_type=Name,
    redirect=LongText,
    linked_from=LongText,  # for an attachment, the page that links to it
    error=LongText,
    fetched_at=Time,
    capture=LongText,
    text=LongText,  # last, so that SQLite reads the others without it
)
index_urls(pages, "site")

documents = table(
    "webmine_documents",
    primary("page_id"),
    Index("webmine_documents_by_site", "site", "page_id"),
    site=Name,
    mined_with=Name,
    captured_at=Time,
    edited=Boolean,  # by a user's pipeline, whose word is final
    summarized=Boolean,  # by ours, so it may be done again
    fingerprint=Bytes,
    raw=Bytes,  # as the page alone gave it
    refined=Bytes,  # with what the whole site adds, if that differs
)

urls = table(
    "webmine_urls",
    primary("page_id"),
    site=Name,
    capture=LongText,
    record_id=LongText,
    digest=Name,
    captured_at=Time,
    seen_at=Time,
    first_seen=Time,
    etag=LongText,
    modified=LongText,
    barren=Boolean,
    is_page=Boolean,
    links=Bytes,
)

observations = table(
    "webmine_observations",
    primary("page_id"),
    primary("template", Name),
    primary("kind", Name),  # page or list
    primary("ordinal", Integer),
    Index("webmine_observations_by_record", "record_id"),
    Index("webmine_observations_by_state", "site", "template", "state", "record_id"),
    site=Name,
    state=SmallInteger,
    record_id=BigInteger,
    url=LongText,  # of the record
    page_url=LongText,
    version=Name,  # of the template
    reader=Name,  # the version of all that turned the capture into values
    capture=LongText,
    captured_at=Time,
    first_seen=Time,
    seen_at=Time,
    shown=JSON,
)

_RECORD = {
    "site": Name,
    "template": Name,
    "url": LongText,
    "first_seen": Time,
    "last_seen": Time,
    "gone_at": Time,
    "duplicate_of": LongText,
    "capture": LongText,
    "run_id": BigInteger,  # the last that wrote it
    "version": Name,
    "fingerprint": BigInteger,
    "shown": JSON,
    "typed": JSON,
    "sources": JSON,
}

records = table(
    "records",
    primary("id"),  # a hash of site, template, and URL or key fields
    Index("webmine_records_by_template", "template", "site", "id", "gone_at"),
    Index("webmine_records_by_fingerprint", "fingerprint", "site"),
    Index("webmine_records_duplicated", "id", sqlite_where=text("duplicate_of IS NOT NULL")).ddl_if(dialect="sqlite"),
    **_RECORD,
)
index_urls(records, "template", "site")

# What the present rules do not yield. It waits here, with its history, in case they do again.
withdrawn = table("webmine_withdrawn", primary("id"), **_RECORD)

changes = table(
    "changes",
    primary("id", Serial),
    Index("webmine_changes_by_record", "record_id"),
    Index("webmine_changes_by_run", "run_id"),
    Index("webmine_changes_by_time", "seen_at"),
    run_id=BigInteger,
    record_id=BigInteger,
    site=Name,
    template=Name,
    url=LongText,
    kind=Name,  # new, changed, gone or back
    seen_at=Time,
    field=Name,
    old_value=LongText,
    new_value=LongText,
    old_capture=LongText,
    capture=LongText,
)

# Pages and records that the search index has yet to catch up with. `search` does that, so that a crawl need not.
unindexed = table("webmine_unindexed", primary("id"), is_record=Boolean)

search_entries = table(
    "webmine_search_entries",
    primary("id"),
    Index("webmine_search_entries_by_item", "item_id"),
    item_id=BigInteger,
    is_record=Boolean,
)

frontier = table(
    "webmine_frontier",
    primary("id", Serial),
    Index("webmine_frontier_by_page", "run_id", "page_id", unique=True),
    Index("webmine_frontier_in_order", "run_id", "state", "host", "priority", "id"),
    run_id=BigInteger,
    page_id=BigInteger,
    state=SmallInteger,
    host=Name,
    priority=SmallInteger,
    worker=Name,
    reason=Name,  # why it was left out
    url=LongText,
    hops=Name,
    depth=Integer,
    via=LongText,
    embed=Boolean,
    reach=SmallInteger,
    chain=BigInteger,
    growth=SmallInteger,
    bounces=SmallInteger,
    source=LongText,
)

workers = table("webmine_workers", primary("id", Name), team=Name, machine=Name, folder=LongText, seen_at=Time)

hosts = table("webmine_hosts", primary("host", Name), worker=Name, free_at=Time)

open_warcs = table("webmine_open_warcs", primary("id"), name=LongText, worker=Name, length=BigInteger)
