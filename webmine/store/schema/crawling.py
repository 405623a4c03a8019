"""The tables of sites and passes, and those by which processes share a pass."""

from sqlalchemy import JSON, BigInteger, Boolean, Index, Integer, SmallInteger

from webmine.store.columns import LongText, Name, Serial, Time
from webmine.store.schema.defining import primary, table

version = table("webmine_version", primary("version", Integer))

sites = table("webmine_sites", primary("site", Name), options=JSON, is_demo=Boolean, refined=Name)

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
