"""The tables of pages, and those that keep the search index up to date."""

from sqlalchemy import BigInteger, Boolean, Index, Integer

from webmine.store.columns import Bytes, LongText, Name, Time
from webmine.store.schema.defining import index_urls, primary, table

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

# Pages and records that the search index has yet to catch up with. `search` does that, so that a crawl need not.
unindexed = table("webmine_unindexed", primary("id"), is_record=Boolean)

search_entries = table(
    "webmine_search_entries",
    primary("id"),
    Index("webmine_search_entries_by_item", "item_id"),
    item_id=BigInteger,
    is_record=Boolean,
)
