"""The pipeline that puts pages and observations in the database."""

from datetime import UTC, datetime
from functools import cached_property

from msgspec import structs

from webmine.items import PageItem
from webmine.page import ContentBlock, Document
from webmine.passes.foreign import ForeignPasses
from webmine.pipelines.base import Stage
from webmine.pipelines.export import announce
from webmine.pipelines.mining import DOCUMENT_FIELDS
from webmine.sites import Site
from webmine.store import mined
from webmine.store.batch import Batch
from webmine.store.columns import storable
from webmine.store.mined import Origin
from webmine.urls import page_key


class Store(Stage):
    """Adds rows to the crawl's transaction. Behind a spider that has none, it runs a pass of its own."""

    is_heavy = True

    @cached_property
    def _passes(self) -> ForeignPasses:
        return ForeignPasses(self.workspace)

    def process(self, item: PageItem, site: Site) -> None:
        ledger = item.work.ledger or self._passes.ledger(site)
        origin = item.work.origin or _origin(item, site)
        # Observations first: they can fail on what a user's pipeline left, and then nothing is half stored.
        mined.add_observations(ledger.batch, site, origin, item.get("records") or [], item.page.kind == "file")
        _add_page(ledger.batch, origin, item)
        if not item.work.ledger:
            self._passes.commit_if_due()

    async def close_spider(self) -> None:
        try:
            await self._passes.close(lambda ledger: announce(self.crawler, ledger))
        except Exception:
            self.crawler.stats.set_value("finish_reason_error", True)  # or Scrapy exits 0
            raise


def _origin(item: PageItem, site: Site) -> Origin:
    time = datetime.fromisoformat(item["fetched_at"]) if item.get("fetched_at") else datetime.now(UTC)
    return Origin(page_key(site.name, item["url"]), item["url"], item.get("capture"), time, time, time)


def _add_page(batch: Batch, origin: Origin, item: PageItem) -> None:
    raw = item.page.document
    text = item.get("text", item.page.text) or ""
    shown = _as_edited(raw, item, text)
    summary, keywords = item.get("summary"), item.get("keywords")
    summarized = "summary" in item and (summary, keywords) == (item.work.digest or (None, None))
    mined.add_document(batch, origin, raw, shown, text, edited=shown is not raw, summarized=summarized)
    media_type = (item.get("content_type") or "").partition(";")[0].strip().lower()[:100] or None
    batch.page(
        origin.page_id,
        url=origin.url,
        status=item.get("status"),
        fetched_at=origin.seen_at,
        capture=origin.capture,
        content_type=media_type,
        **mined.content_columns(shown, text),
        **mined.digest_columns(summary, keywords),
    )


def _as_edited(document: Document, item: PageItem, text: str) -> Document:
    """The document with whatever a user's pipeline changed in the item."""
    edits = {
        name: item[name] and storable(str(item[name]))
        for name in DOCUMENT_FIELDS
        if name in item and item[name] != getattr(document, name)
    }
    if text != item.page.text:
        edits["blocks"] = [ContentBlock("paragraph", line) for line in storable(text).splitlines()]
    return structs.replace(document, **edits) if edits else document
