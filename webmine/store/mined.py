"""The rows that a mined page adds to a batch."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

import msgspec

from webmine.page import Document, fingerprint
from webmine.store.batch import Batch
from webmine.store.columns import storable
from webmine.store.database import to_json
from webmine.store.statements import Values
from webmine.urls import hash64, page_key

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.sites import Site


@dataclass(slots=True)
class Origin:
    """Where and when a page was seen."""

    page_id: int
    url: str
    capture: str | None
    captured_at: datetime
    seen_at: datetime  # later than `captured_at` if the site has since said that nothing changed
    first_seen: datetime
    mined_with: str | None = None


def content_columns(document: Document, text: str, summary: str | None, keywords: list[str] | None) -> Values:
    return {
        "kind": document.kind,
        "title": document.title,
        "published": document.published,
        "author": document.author,
        "language": document.language,
        "text": text,
        "summary": summary,
        "keywords": None if keywords is None else to_json([storable(word) for word in keywords]),
    }


def add_document(batch: Batch, origin: Origin, raw: Document, refined: Document, text: str, **flags: bool) -> None:
    batch.documents[origin.page_id] = {
        "mined_with": origin.mined_with,
        "captured_at": origin.captured_at,
        "fingerprint": fingerprint(text) if refined.kind == "content" else None,
        "raw": msgspec.json.encode(raw),
        "refined": None if refined is raw else msgspec.json.encode(refined),
        **flags,
    }


def add_observations(batch: Batch, site: "Site", origin: Origin, records: list[Values]) -> None:
    """`records` are an item's: each has a template's name and values, and may have a URL and be listed."""
    repeats: Counter[Any] = Counter()
    batch.observations[origin.page_id] = [_observation(site, origin, record, repeats) for record in records]


def _observation(site: "Site", origin: Origin, record: Values, repeats: Counter[Any]) -> Values:
    from webmine.extraction.values import Context, typed

    template = site.template(record["template"])
    url, listed = record.get("url"), bool(record.get("listed"))
    shown = {
        name: None if (text := record["values"].get(name)) is None else storable(str(text)) for name in template.fields
    }
    context = Context(origin.captured_at, site.options.timezone, origin.url)
    return {
        "template": template.name,
        "identity": page_key(site.name, url) if url else _identity_by_key(template, shown, repeats),
        "url": url or origin.url,
        "listed": listed,
        "rule_version": template.version,
        "capture": origin.capture,
        "first_seen": origin.captured_at if listed else origin.first_seen,
        "seen_at": origin.seen_at,
        "shown": shown,
        "typed": {
            column: value
            for name, kind in template.fields.items()
            for column, value in typed(name, kind, shown[name], context).items()
        },
    }


def _identity_by_key(template: "Template", shown: dict[str, str | None], repeats: Counter[Any]) -> int:
    """Rows of one page that share their key are different records, told apart by their order."""
    key = tuple(shown[name] or "" for name in template.key or template.fields)
    repeats[template.name, key] += 1
    return hash64(str(repeats[template.name, key]), *key)
