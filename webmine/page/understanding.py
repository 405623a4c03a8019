"""From a tree to a Document."""

from functools import cached_property
from zlib import crc32

import numpy as np
from lxml import etree

from webmine.page import media
from webmine.page.assembly import Tables, assemble
from webmine.page.byline import find_author, find_language
from webmine.page.dates import find_published
from webmine.page.document import ContentBlock, Document, Kind
from webmine.page.features import block_features
from webmine.page.forest import Floats, Forest
from webmine.page.groups import find_link_groups, outer_links
from webmine.page.kind import page_features
from webmine.page.layout import Layout
from webmine.page.marks import ROLES
from webmine.page.metadata import Metadata
from webmine.page.selection import is_thread, select
from webmine.page.subtitles import find_subtitles
from webmine.page.title import Headline
from webmine.page.urls import Resolver
from webmine.page.walk import walk

INDEX_FROM = 0.4  # index pages are the rarer kind, so the model gives them low chances
_MENU_ROWS = np.array([ROLES.index(role) for role in ("nav", "footer", "crumbs", "pager", "popup", "share")])
_LONGEST_CREDIT = 160


class Reading:
    """The steps are apart so that training can put its own models between them."""

    def __init__(self, root: etree._Element, url: str | None, base_url: str | None, encoding: str) -> None:
        self.root, self.url, self.resolve = root, url, Resolver(base_url, encoding)
        self.outline, self.metadata = walk(root), Metadata(root)
        self.headline = Headline(self.outline, self.metadata, url)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.outline, self.headline.block)

    @cached_property
    def features(self) -> Floats:
        return block_features(self.layout, is_thread(self.metadata, self.url))

    def kind_features(self, chances: Floats, url: str | None) -> Floats:
        return page_features(self.layout, self.features, chances, self.metadata, url)

    def understand(self) -> Document:
        if not self.outline.texts:
            return self._described([], "content")
        chances = Forest.named("blocks").chances(self.features)
        is_index = Forest.named("kinds").chances(self.kind_features(chances, self.url))[0] > INDEX_FROM
        return self.document(chances, "index" if is_index else "content")

    def document(self, chances: Floats, kind: Kind) -> Document:
        kept = np.flatnonzero(select(self.layout, chances)).tolist()
        document = self._described(kept, kind)
        if kind == "index":
            menus = (self.layout.roles[_MENU_ROWS].max(axis=0) > 4).tolist()
            document.link_groups = find_link_groups(self.outline, menus, document.title, self.resolve)
        return document

    def _described(self, kept: list[int], kind: Kind) -> Document:
        titles, shown = self.headline.titles(kept[0] if kept else None)
        top = shown if shown is not None else kept[0] if kept else 0
        document = Document(kind, titles[0] if titles else None, other_titles=titles[1:], shows_title=shown is not None)
        document.blocks = self._blocks(self._without_title(kept, document.title, shown), shown)
        document.subtitles = find_subtitles(self.outline, top, document.blocks, self.resolve)
        document.language = find_language(self.root, f"{document.title or ''} {document.text}")
        document.outer_links = outer_links(self.outline, set(kept))
        document.layout = self._layout_mark(top)
        if kind == "content":
            self._credit(document, top, kept[-1] if kept else top)
        return document

    def _without_title(self, kept: list[int], title: str | None, shown: int | None) -> list[int]:
        lines = () if shown is None else self.headline.lines_of(shown)
        return [block for block in kept[:8] if block not in lines and self.outline.texts[block] != title] + kept[
            8:
        ] or kept

    def _blocks(self, kept: list[int], shown: int | None) -> list[ContentBlock]:
        chosen = set(kept)
        extras = list(media.images(self.outline, chosen, shown, self.resolve))
        extras += media.attachments(self.outline, chosen if shown is None else chosen | {shown}, self.resolve)
        return assemble(self.outline, Tables(self.outline), kept, extras)

    def _credit(self, document: Document, top: int, end: int) -> None:
        above = self._short(*range(top + 1, top + 14), top - 1, top - 2)
        below = self._short(end, end - 1, end + 1, end + 2)
        document.published = find_published(self.metadata, above, below, self.url)
        document.author = find_author(self.metadata, above + below)

    def _short(self, *blocks: int) -> list[str]:
        texts = self.outline.texts
        return [texts[block] for block in blocks if 0 <= block < len(texts) and len(texts[block]) < _LONGEST_CREDIT]

    def _layout_mark(self, top: int) -> int:
        """Equal for pages whose matter starts at the same place in the markup."""
        boxes = self.outline.ancestry(self.outline.boxes[top]) if self.outline.texts else ()
        return crc32("/".join([self.outline.tags[box] for box in boxes]).encode())
