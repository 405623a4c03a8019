"""What the site profile keeps of each page, and what it counts over all of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self, TypeVar
from zlib import crc32

from webmine.page.document import ContentBlock, Document
from webmine.page.fields.titleparts import affixes

T = TypeVar("T")

EDGE = 20  # blocks at each end of the text that may be layout
_FEWEST = 3  # pages: fewer show no habit


def block_key(block: ContentBlock) -> int:
    return crc32((block.url or block.text).encode())


def split_marks(marks: bytes) -> Iterator[bytes]:
    return (marks[at : at + 3] for at in range(0, len(marks), 3))


class Evidence(NamedTuple):
    is_content: bool
    layout: int
    titles: list[str]
    edges: list[int]
    images: list[str]
    links: bytes

    @classmethod
    def of(cls, document: Document) -> Self:
        blocks = document.blocks if document.kind == "content" else []
        return cls(
            document.kind == "content",
            document.layout,
            [document.title, *document.other_titles] if document.title else [],
            [block_key(block) for block in blocks[:EDGE] + blocks[EDGE:][-EDGE:]],
            [subtitle.url for subtitle in document.subtitles if subtitle.type == "image" and subtitle.url],
            document.outer_links,
        )


class Habits:
    """What the pages of a site have in common."""

    def __init__(self, pages: list[Evidence]) -> None:
        self.titles = _common((page.titles for page in pages), 0.6)
        self.menu_links = _common((split_marks(page.links) for page in pages), 0.5)
        self.affixes = _common(_affixes_by_title(pages), 0.5)
        self.images = _number_images(pages) if len(pages) >= _FEWEST else None
        layouts: dict[int, list[Evidence]] = defaultdict(list)
        for page in pages:
            if page.is_content:
                layouts[page.layout].append(page)
        self.site_blocks = _common((page.edges for page in pages if page.is_content), 0.6)
        self.layout_blocks = {
            layout: self.site_blocks | _common((page.edges for page in group), 0.6, 5)
            for layout, group in layouts.items()
        }
        self.layout_titles = {
            layout: _common((page.titles for page in group), 0.6, 5) for layout, group in layouts.items()
        }


def _common(pages: Iterable[Iterable[T]], share: float, fewest: int = _FEWEST) -> set[T]:
    counts, total = Counter[T](), 0
    for values in pages:
        counts.update(set(values))
        total += 1
    return {value for value, count in counts.items() if count >= max(fewest, share * total)}


def _affixes_by_title(pages: list[Evidence]) -> Iterator[list[str]]:
    """The last of a page's titles is the whole of its <title>."""
    return map(affixes, {page.titles[-1] for page in pages if page.titles})


def _number_images(pages: list[Evidence]) -> dict[str, int]:
    """An image on every page is the site's, and one on a single page is that page's. The others mark sections."""
    counts = Counter(url for page in pages for url in set(page.images))
    sections = sorted(url for url, count in counts.items() if 1 < count < 0.9 * len(pages))
    return {url: number for number, url in enumerate(sections, 1)}
