"""The item that passes through the pipelines, one for each page."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from scrapy import Field, Item

if TYPE_CHECKING:
    from scrapy.http import Response

    from webmine.page import Page
    from webmine.passes.ledger import Ledger
    from webmine.sites import Site
    from webmine.store.mined import Origin
    from webmine.text import Digest


@dataclass(slots=True)
class Work:
    """What the pipelines hand each other. It is no field of the item, so it stays out of feeds."""

    body: bytes | str = b""
    page: "Page | None" = None
    digest: "Digest | None" = None
    # Our spiders set these; behind any other, the pipelines do.
    site: "Site | None" = None
    ledger: "Ledger | None" = None
    origin: "Origin | None" = None

    def __deepcopy__(self, memo: object) -> "Work":
        """Every copy of an item belongs to the same page and the same pass."""
        return self


class PageItem(Item):
    """docs/pipelines.md describes the fields."""

    site = Field()
    url = Field()
    status = Field()
    fetched_at = Field()
    content_type = Field()
    capture = Field()

    kind = Field()
    title = Field()
    published = Field()
    author = Field()
    language = Field()
    text = Field()
    records = Field()
    summary = Field()
    keywords = Field()

    def __init__(self, *args: Any, **fields: Any) -> None:
        super().__init__(*args, **fields)
        self._work: Work = args[0].work if args and isinstance(args[0], PageItem) else Work()

    @classmethod
    def from_response(cls, response: "Response", site: str | None = None) -> "PageItem":
        """An item for a page that your own spider fetched. `site` defaults to the spider's name."""
        content_type = (response.headers.get("Content-Type") or b"").decode("latin-1") or None
        item = cls(site=site, url=response.url, status=response.status, content_type=content_type, capture=None)
        item["fetched_at"] = datetime.now(UTC).isoformat()
        item.work.body = response.body
        return item

    @property
    def work(self) -> Work:
        return self._work

    @property
    def page(self) -> "Page":
        """The parsed page, as `webmine.read` gives it."""
        if self._work.page is None:
            raise LookupError("The page is not parsed yet. Put this pipeline after webmine.pipelines.Tidy.")
        return self._work.page

    def __repr__(self) -> str:
        return f"<page {self.get('url')}>"
