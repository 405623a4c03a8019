"""A site's archived pages, parsed once and kept between clicks."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from webmine.errors import InputError
from webmine.extraction import Template
from webmine.extraction.shown import Element
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.teaching.lessons import OTHERS
from webmine.teaching.material import Material, is_url
from webmine.urls import absolute
from webmine.web.picking.draft import Draft
from webmine.workspace import Workspace

if TYPE_CHECKING:
    from webmine.web.picking.offers import Offers

_NEIGHBOURS = 12


class Numbering:
    """Elements by their place in preorder, as `replay` marks them for the browser."""

    def __init__(self, page: Page) -> None:
        self._elements = list(page.root.iter("*"))
        self.of = {element: number for number, element in enumerate(self._elements)}

    def element(self, number: int) -> Element:
        if not 0 <= number < len(self._elements):
            raise InputError("The page has changed since it was shown. Open it again.")
        return self._elements[number]


class SiteCache(Material):
    """The picker's material. It never fetches, and keeps what it has read."""

    def __init__(self, workspace: Workspace, site: str, state: object = None) -> None:
        """`state` stands for the archive as it is now."""
        super().__init__(workspace, site)
        self.workspace, self.state = workspace, state
        self.learned: deque[tuple[Draft, Template]] = deque(maxlen=30)
        self.offers: dict[str, Offers] = {}
        self.discovered: dict[str, list[Record]] = {}  # on the page last looked at, to name fields by
        self.numbering = lru_cache(16)(Numbering)
        self._archived = lru_cache(2 * OTHERS)(self._from_archive)
        self._others = lru_cache(4)(super().others)
        self._like = lru_cache(16)(self.library.sample)

    def page(self, source: str) -> Page:
        """Only a saved template may name a file. What the browser names goes through `archived`."""
        return self.archived(source) if is_url(source) else super().page(source)

    def archived(self, url: str) -> Page:
        return self._archived(url)

    def others(self, sources: list[str], limit: int) -> dict[str, Page]:
        return self._others(tuple(sources), limit)

    def neighbours(self, url: str) -> list[Page]:
        return self._like(_NEIGHBOURS, (url,) if is_url(url) else ())

    def _from_archive(self, url: str) -> Page:
        address = absolute(url)
        if not (capture := address and self.library.archived(address)):
            raise InputError(f"{url} is not in the archive of {self.site}. Choose another page, or crawl again.")
        with capture.body:
            return self.library.read(capture)


class DraftMaterial(Material):
    """What `teach` sees of a draft: `base` in place of the saved template."""

    def __init__(self, cache: SiteCache, base: Template | None) -> None:
        super().__init__(cache.workspace, cache.site)
        self.library, self._cache, self._base = cache.library, cache, base

    def existing(self, name: str) -> Template | None:
        return self._base

    def page(self, source: str) -> Page:
        return self._cache.page(source)

    def others(self, sources: list[str], limit: int) -> dict[str, Page]:
        return self._cache.others(sources, limit)


def within(elements: int, pages: Iterable[Page]) -> Iterator[Page]:
    """The first pages, until they hold that many elements."""
    for page in pages:
        if elements <= 0:
            return
        elements -= int(page.root.xpath("count(//*)"))
        yield page
