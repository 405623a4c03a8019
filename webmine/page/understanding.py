"""From a tree to a Document: the walk, then the models, then the rules for each field."""

from functools import cached_property
from zlib import crc32

from turbohtml import Element

from webmine.errors import PageError
from webmine.page.document import ContentBlock, Document, Kind
from webmine.page.fields import media
from webmine.page.fields.assembly import assemble
from webmine.page.fields.byline import credit_lines, find_author, linked_author
from webmine.page.fields.dates import find_published
from webmine.page.fields.groups import find_link_groups, outer_links
from webmine.page.fields.language import language_of
from webmine.page.fields.metadata import Metadata, is_thread
from webmine.page.fields.subtitles import find_subtitles
from webmine.page.fields.title import Headline
from webmine.page.fields.urls import Resolver
from webmine.page.markup.tidy import parse
from webmine.page.models.features import block_features
from webmine.page.models.kind import INDEX_FROM, leads_elsewhere, page_features
from webmine.page.models.layout import Layout
from webmine.page.models.network import Floats
from webmine.page.models.selection import select
from webmine.page.models.trained import block_model, kind_model
from webmine.page.models.trees import Trees
from webmine.page.traversal.cues import cue, cue_numbers
from webmine.page.traversal.marks import CHROME, HEADING, bits
from webmine.page.traversal.walk import walk

MAX_BLOCKS = 400_000  # each takes about 2 KB while it is judged
_MENUS = CHROME & ~bits("aside", "related", "promo")
_ASIDES = bits("footer", "aside", "related", "code")
_ONWARD = cue_numbers("onward")


class Reading:
    """A page that has been walked. The models' inputs are apart so that training can use them."""

    def __init__(self, tree: Element, url: str | None, resolve: Resolver) -> None:
        self.url, self.resolve, self.metadata = url, resolve, Metadata(tree)
        self.outline = walk(tree, submenus=False)

    @cached_property
    def headline(self) -> Headline:
        return Headline(self.outline, self.metadata, self.url)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.outline, self.headline.block)

    def features(self) -> Floats:
        description = self.metadata.tagged("og:description", "description")
        return block_features(self.layout, is_thread(self.metadata, self.url), "".join(description[:1]))

    def index_chance(self, model: Trees, features: Floats, chances: Floats) -> float:
        if not leads_elsewhere(self.layout, chances):
            return 0.0
        return model.chance(page_features(self.layout, features, chances, self.metadata, self.url))

    def understand(self) -> Document:
        if len(self.outline.texts) > MAX_BLOCKS:
            raise PageError(
                f"The page has more than the limit of {MAX_BLOCKS:,} text blocks. Split it, or leave it out."
            )
        if not self.outline.texts:
            return self.describe("content", [])
        chances = block_model().chances(features := self.features())
        is_index = self.index_chance(kind_model(), features, chances) > INDEX_FROM
        return self.describe("index" if is_index else "content", select(self.layout, chances))

    def describe(self, kind: Kind, kept: list[int]) -> Document:
        """`kept` are the blocks of the main text."""
        titles, shown = self.headline.titles(kept[0] if kept else None)
        top = shown if shown is not None else kept[0] if kept else 0
        title = titles[0] if titles else None
        blocks = self._stated_blocks() or self._blocks(kept, title, shown)
        document = Document(kind, title, blocks=blocks, other_titles=titles[1:], shows_title=shown is not None)
        opening = " ".join([*titles[:1], *(block.text for block in blocks[:30])])
        document.language = language_of(opening, self.metadata.language)
        document.subtitles = find_subtitles(self.outline, top, blocks, self.resolve)
        document.outer_links, document.layout = outer_links(self.outline, set(kept)), self._layout_mark(top)
        if kind == "content":
            document.published, document.author = self._credits(top, kept)
        else:
            document.link_groups = find_link_groups(self.outline, self.layout.inside(_MENUS), title, self.resolve)
        return document

    def _stated_blocks(self) -> list[ContentBlock]:
        """A page that scripts fill in often carries its whole text in JSON-LD, for search engines."""
        if not (body := self.metadata.body()) or len(body) <= 5 * sum(map(len, self.outline.texts)):
            return []
        outline = walk(parse(body))
        return assemble(outline, list(range(len(outline.texts))))

    def _blocks(self, kept: list[int], title: str | None, shown: int | None) -> list[ContentBlock]:
        body = self._without_dangling(kept if shown is None else self._without_title(kept, title, shown))
        chosen = set(body)
        extras = list(media.images(self.outline, chosen, shown, self.resolve))
        extras += media.attachments(self.outline, chosen if shown is None else chosen | {shown}, self.resolve)
        return assemble(self.outline, body, extras)

    def _without_title(self, kept: list[int], title: str | None, shown: int) -> list[int]:
        """It stays where it is a value, as after "Job title:"."""
        lines, texts = self.headline.lines_of(shown), self.outline.texts
        rest = [at for at in kept if (at not in lines and texts[at] != title) or texts[at - 1].endswith((":", "："))]
        return rest or kept

    def _without_dangling(self, kept: list[int]) -> list[int]:
        """A closing heading such as "See also" has lost the links under it."""
        outline = self.outline
        is_heading = len(kept) > 1 and outline.marks[outline.boxes[kept[-1]]] & HEADING
        return kept[:-1] if is_heading and cue(outline.texts[kept[-1]]) in _ONWARD else kept

    def _credits(self, top: int, kept: list[int]) -> tuple[str | None, str | None]:
        """The day of publication, and the author."""
        above, below = (
            credit_lines(self.outline.texts, self.layout.inside(_ASIDES), top, kept[-1]) if kept else ([], [])
        )
        author = find_author(self.metadata, above + below) or linked_author(self.outline, top)
        return find_published(self.metadata, above, below, self.url), author

    def _layout_mark(self, top: int) -> int:
        """Equal for pages whose matter starts at the same place in the markup."""
        boxes = self.outline.ancestry(self.outline.boxes[top]) if self.outline.texts else ()
        return crc32("/".join([self.outline.tags[box] for box in boxes]).encode())
