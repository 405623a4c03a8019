"""The tables of templates, and of the records that they give."""

from sqlalchemy import JSON, BigInteger, Index, Integer, SmallInteger, text

from webmine.store.columns import LongText, Name, Serial, Time
from webmine.store.schema.defining import ColumnType, index_urls, primary, table

templates = table(
    "webmine_templates",
    primary("site", Name),
    primary("name", Name),
    fields=JSON,
    selectors=JSON,  # a hash for each field, by which a renamed one is known
    version=Name,
    judged=Name,  # the site's rules_version when the records that other rules gave were last judged
    news_since=Time,  # a record that was on the site before this is the discovery of a rule, and no news
    sound_at=Time,  # when a pass last ended with no drift
    drift=JSON,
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

_RECORD: dict[str, ColumnType] = {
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
