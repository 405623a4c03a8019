"""Pages and records, in the one shape that search gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from webmine.store.evidence import NOT_FOUND
from webmine.store.schema import pages, records
from webmine.store.templates import fields_of


@dataclass
class Content:
    kind: Literal["page", "record"]
    id: int
    site: str
    template: str | None
    url: str
    title: str
    text: str
    gone: bool


def load(connection: Connection, keys: Sequence[tuple[int, bool]]) -> dict[int, Content]:
    """`keys` are ids, each with whether it is a record's. What no longer exists, or has no text, is left out."""
    page_ids, record_ids = ([key for key, is_record in keys if is_record == wanted] for wanted in (False, True))
    return {each.id: each for each in (*_pages(connection, page_ids), *_records(connection, record_ids))}


def _pages(connection: Connection, ids: list[int]) -> Iterator[Content]:
    query = select(*(pages.c[name] for name in ("id", "site", "url", "title", "text", "status")))
    for key, site, url, title, text, status in connection.execute(query.where(pages.c.id.in_(ids))) if ids else ():
        if title or text:
            yield Content("page", key, site, None, url, title or "", text or "", status in NOT_FOUND)


def _records(connection: Connection, ids: list[int]) -> Iterator[Content]:
    if not ids:
        return
    query = select(*(records.c[name] for name in ("id", "site", "template", "url", "shown", "gone_at")))
    rows = connection.execute(query.where(records.c.id.in_(ids))).all()
    fields = fields_of(connection, {row.site for row in rows})
    for key, site, template, url, shown, gone_at in rows:
        texts = [shown.get(name) for name, kind in fields.get((site, template), {}).items() if kind != "url"]
        if texts := list(filter(None, texts)):
            yield Content("record", key, site, template, url, texts[0], " | ".join(texts[1:]), gone_at is not None)
