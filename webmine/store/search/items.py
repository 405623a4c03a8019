"""Pages and records, in the one shape that search gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from webmine.store.evidence import NOT_FOUND
from webmine.store.schema import pages, records, templates


@dataclass
class Item:
    kind: Literal["page", "record"]
    id: int
    site: str
    template: str | None
    url: str
    title: str
    text: str
    gone: bool


def load(connection: Connection, keys: Sequence[tuple[int, bool]]) -> dict[int, Item]:
    """`keys` are ids, each with whether it is a record's. What no longer exists, or has no text, is left out."""
    page_ids, record_ids = ([key for key, is_record in keys if is_record == wanted] for wanted in (False, True))
    return {item.id: item for item in (*_pages(connection, page_ids), *_records(connection, record_ids))}


def _pages(connection: Connection, ids: list[int]) -> Iterator[Item]:
    query = select(*(pages.c[name] for name in ("id", "site", "url", "title", "text", "status")))
    for key, site, url, title, text, status in connection.execute(query.where(pages.c.id.in_(ids))) if ids else ():
        if title or text:
            yield Item("page", key, site, None, url, title or "", text or "", status in NOT_FOUND)


def _records(connection: Connection, ids: list[int]) -> Iterator[Item]:
    if not ids:
        return
    fields = {(row.site, row.name): row.fields for row in connection.execute(select(templates))}
    query = select(*(records.c[name] for name in ("id", "site", "template", "url", "shown", "gone_at")))
    for key, site, template, url, shown, gone_at in connection.execute(query.where(records.c.id.in_(ids))):
        texts = [text for name, kind in fields.get((site, template), ()) if kind != "url" and (text := shown.get(name))]
        if texts:
            yield Item("record", key, site, template, url, texts[0], " | ".join(texts[1:]), gone_at is not None)
