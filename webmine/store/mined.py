"""The rows that a mined page adds to a batch."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

import msgspec

from webmine.page import Document, fingerprint
from webmine.store.batch import Batch
from webmine.store.columns import storable, to_json
from webmine.store.model import LIST, PAGE
from webmine.store.sameness.identity import Identities
from webmine.store.statements import Values
from webmine.urls import without_session

if TYPE_CHECKING:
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


def content_columns(document: Document, text: str) -> Values:
    return {
        "kind": document.kind,
        "title": document.title,
        "published": document.published,
        "author": document.author,
        "language": document.language,
        "text": text,
    }


def digest_columns(summary: str | None, keywords: list[str] | None) -> Values:
    return {"summary": summary, "keywords": None if keywords is None else to_json(list(map(storable, keywords)))}


def add_document(batch: Batch, origin: Origin, raw: Document, refined: Document, text: str, **flags: bool) -> None:
    batch.documents[origin.page_id] = {
        "mined_with": origin.mined_with,
        "captured_at": origin.captured_at,
        "fingerprint": fingerprint(text) if refined.kind == "content" else None,
        "raw": msgspec.json.encode(raw),
        "refined": None if refined is raw else msgspec.json.encode(refined),
        **flags,
    }


def add_observations(batch: Batch, site: "Site", origin: Origin, records: list[Values], is_file: bool = False) -> None:
    """`records` are an item's: each has a template's name and values, and may have a URL and be listed."""
    identities = Identities(site.name, origin.url if is_file else None)
    batch.observations[origin.page_id] = [_observation(site, origin, record, identities) for record in records]


def _observation(site: "Site", origin: Origin, record: Values, identities: Identities) -> Values:
    template = site.template(record["template"])
    url, listed = record.get("url"), bool(record.get("listed"))
    shown = {
        name: None if (text := record["values"].get(name)) is None else storable(str(text)) for name in template.fields
    }
    return {
        "template": template.name,
        "kind": LIST if listed else PAGE,
        "record_id": identities.next(template, url, shown),
        "url": without_session(url or origin.url),
        "page_url": origin.url,
        "version": template.version,
        "reader": origin.mined_with.rpartition(" ")[0] if origin.mined_with else site.rules_version,
        "capture": origin.capture,
        "captured_at": origin.captured_at,
        "first_seen": origin.captured_at if listed else origin.first_seen,
        "seen_at": origin.seen_at,
        "shown": shown,
    }
