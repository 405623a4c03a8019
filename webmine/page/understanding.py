"""From a tree to a Document."""

from functools import cached_property
from itertools import takewhile
from zlib import crc32

import numpy as np
from turbohtml import Element

from webmine.errors import PageError
from webmine.page.document import ContentBlock, Document, Kind
from webmine.page.fields import media
from webmine.page.fields.assembly import Tables, assemble
from webmine.page.fields.byline import find_author, language_of, linked_author
from webmine.page.fields.dates import find_published
from webmine.page.fields.groups import find_link_groups, outer_links
from webmine.page.fields.metadata import Metadata, is_thread
from webmine.page.fields.subtitles import find_subtitles
from webmine.page.fields.title import Headline
from webmine.page.fields.urls import Resolver, base_url
from webmine.page.markup.tidy import parse
from webmine.page.models.features import block_features
from webmine.page.models.kind import page_features
from webmine.page.models.layout import Layout
from webmine.page.models.network import Floats
from webmine.page.models.selection import select
from webmine.page.models.trained import block_model, kind_model
from webmine.page.models.trees import Trees
from webmine.page.traversal.cues import CUES, cue
from webmine.page.traversal.marks import CHROME, HEADING, bits
from webmine.page.traversal.walk import walk

MAX_BLOCKS = 400_000  # each takes about 2 KB while it is judged
INDEX_FROM = 0.35  # index pages are the rarer kind, so the model is slow to name one
_MENUS = CHROME & ~bits("aside", "related", "promo")
_ASIDES = bits("footer", "aside", "related", "code")
_ONWARD = CUES.index("onward") + 1
_LONGEST_CREDIT = 160


class Reading:
    """The steps are apart so that training can put its own models between them."""

    def __init__(self, tree: Element, url: str | None, encoding: str) -> None:
        self.url, self.resolve, self.metadata = url, Resolver(base_url(tree, url), encoding), Metadata(tree)
        self.outline = walk(tree, submenus=False)
        self.headline = Headline(self.outline, self.metadata, url)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.outline, self.headline.block)

    @cached_property
    def features(self) -> Floats:
        description = self.metadata.tagged("og:description", "description")
        return block_features(self.layout, is_thread(self.metadata, self.url), "".join(description[:1]))

    def kind_features(self, chances: Floats, url: str | None) -> Floats:
        return page_features(self.layout, self.features, chances, self.metadata, url)

    def index_chance(self, model: Trees, chances: Floats) -> float:
        """A page with next to no links, or few beside its text, leads nowhere, however like a list its table looks."""
        links, layout = len(self.outline.links), self.layout
        if links < max(3, layout.count / 20) or links * layout.link_weight.sum() < 2 * chances.dot(layout.weight):
            return 0.0
        return model.chance(self.kind_features(chances, self.url))

    def understand(self) -> Document:
        if not self.outline.texts:
            return self._described([], "content")
        if len(self.outline.texts) > MAX_BLOCKS:
            raise PageError(
                f"The page has more than the limit of {MAX_BLOCKS:,} text blocks. Split it, or leave it out."
            )
        chances = block_model().chances(self.features)
        return self.document(chances, "index" if self.index_chance(kind_model(), chances) > INDEX_FROM else "content")

    def document(self, chances: Floats, kind: Kind) -> Document:
        document = self._described(np.flatnonzero(select(self.layout, chances)).tolist(), kind)
        if kind == "index":
            menus = self.layout.inside(_MENUS).tolist()
            document.link_groups = find_link_groups(self.outline, menus, document.title, self.resolve)
        return document

    def _described(self, kept: list[int], kind: Kind) -> Document:
        titles, shown = self.headline.titles(kept[0] if kept else None)
        top = shown if shown is not None else kept[0] if kept else 0
        document = Document(kind, titles[0] if titles else None, other_titles=titles[1:], shows_title=shown is not None)
        body = self._without_dangling(self._without_title(kept, document.title, shown))
        document.blocks = self._blocks(body, shown)
        self._prefer_stated_body(document)
        document.subtitles = find_subtitles(self.outline, top, document.blocks, self.resolve)
        opening = " ".join([*titles[:1], *(block.text for block in document.blocks[:30])])
        document.language = language_of(opening, self.metadata.language)
        document.outer_links = outer_links(self.outline, set(kept))
        document.layout = self._layout_mark(top)
        if kind == "content":
            above, below = self._credit_lines(top, kept[-1]) if kept else ([], [])
            document.published = find_published(self.metadata, above, below, self.url)
            document.author = find_author(self.metadata, above + below) or linked_author(self.outline, top)
        return document

    def _without_title(self, kept: list[int], title: str | None, shown: int | None) -> list[int]:
        if shown is None:
            return kept
        lines = self.headline.lines_of(shown)
        texts = self.outline.texts
        titles = {block for block in kept if block in lines or texts[block] == title}
        values = {block for block in titles if texts[block - 1].endswith((":", "："))}  # as after "Job title:"
        return sorted(set(kept) - (titles - values)) or kept

    def _without_dangling(self, kept: list[int]) -> list[int]:
        """A closing heading such as "See also" has lost the links under it."""
        outline = self.outline
        is_heading = len(kept) > 1 and outline.marks[outline.boxes[kept[-1]]] & HEADING
        return kept[:-1] if is_heading and cue(outline.texts[kept[-1]]) == _ONWARD else kept

    def _blocks(self, kept: list[int], shown: int | None) -> list[ContentBlock]:
        chosen = set(kept)
        extras = list(media.images(self.outline, chosen, shown, self.resolve))
        extras += media.attachments(self.outline, chosen if shown is None else chosen | {shown}, self.resolve)
        return assemble(self.outline, Tables(self.outline), kept, extras)

    def _prefer_stated_body(self, document: Document) -> None:
        """A page that scripts fill in often carries its whole text in JSON-LD, for search engines."""
        if (body := self.metadata.body()) and len(body) > 5 * sum(map(len, self.outline.texts)):
            outline = walk(parse(body))
            document.blocks = assemble(outline, Tables(outline), list(range(len(outline.texts))), [])

    def _credit_lines(self, top: int, end: int) -> tuple[list[str], list[str]]:
        """The short blocks around the headline, up to the first long one, and around the end of the text."""
        texts, aside = self.outline.texts, self.layout.inside(_ASIDES)

        def short(*blocks: int) -> list[str]:
            return [
                texts[at]
                for at in blocks
                if 0 <= at < len(texts) and len(texts[at]) < _LONGEST_CREDIT and not aside[at]
            ]

        opening = takewhile(lambda at: len(texts[at].encode()) < 300, range(top + 1, min(top + 14, len(texts))))
        return short(*opening, top - 1, top - 2), short(end, end - 1, end + 1, end + 2)

    def _layout_mark(self, top: int) -> int:
        """Equal for pages whose matter starts at the same place in the markup."""
        boxes = self.outline.ancestry(self.outline.boxes[top]) if self.outline.texts else ()
        return crc32("/".join([self.outline.tags[box] for box in boxes]).encode())
