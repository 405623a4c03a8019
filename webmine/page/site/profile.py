"""What only the whole site can tell about a page."""

from collections.abc import Iterable
from hashlib import blake2b
from heapq import heappush, heappushpop
from itertools import filterfalse

from msgspec import msgpack, structs

from webmine.page.document import ContentBlock, Document, LinkGroup, Subtitle
from webmine.page.fields.stoplist import StopList, built_in
from webmine.page.fields.titleparts import SEPARATOR, without
from webmine.page.site.boilerplate import without_layout
from webmine.page.site.evidence import Evidence, Habits, split_marks

SAMPLE = 4096  # pages


class SiteProfile:
    """Add every page's document, then refine each.

    The profile keeps the pages whose content has the highest hashes. That bounds its memory, makes it the same in
    whatever order pages come, and counts a page once however many URLs it has.
    """

    def __init__(self, stop_titles: Iterable[str] = ()) -> None:
        self._stop_titles = StopList(stop_titles)
        self._sample: dict[bytes, Evidence] = {}
        self._hashes: list[bytes] = []  # a heap
        self._habits: Habits | None = None

    def add(self, url: str, document: Document) -> None:
        key = blake2b(msgpack.encode([document.title, document.blocks]), digest_size=8).digest()
        if len(self._hashes) == SAMPLE and key < self._hashes[0]:
            return
        evidence, self._habits = Evidence.of(document), None
        if key in self._sample:
            evidence = min(evidence, self._sample[key])
        elif len(self._hashes) < SAMPLE:
            heappush(self._hashes, key)
        else:
            del self._sample[heappushpop(self._hashes, key)]
        self._sample[key] = evidence

    def refine(self, document: Document) -> Document:
        """The document without what the site repeats; the same object if there is nothing to change."""
        habits = self._habits = self._habits or Habits(list(self._sample.values()))
        title = self._title(document, habits)
        blocks = _blocks(document, title, habits)
        refined = structs.replace(
            document,
            title=title,
            blocks=blocks,
            subtitles=_subtitles(document, blocks, habits),
            link_groups=_link_groups(document, title, habits),
        )
        return document if refined == document else refined

    def _title(self, document: Document, habits: Habits) -> str | None:
        # The pages of one list share their title, and rightly.
        shared = habits.layout_titles.get(document.layout, ()) if document.kind == "content" else ()

        def is_empty(title: str) -> bool:
            return title in habits.titles or title in shared or title in self._stop_titles

        if document.title is None or (document.shows_title and not is_empty(document.title)):
            return document.title
        for title in filterfalse(is_empty, [document.title, *document.other_titles]):
            bare = without(title, habits.affixes)
            parts = [bare] if title == document.title else [bare, *filter(None, SEPARATOR.split(bare)[::2])]
            if not any(is_empty(part) or part in built_in() for part in parts):
                return bare
        return None


def _blocks(document: Document, title: str | None, habits: Habits) -> list[ContentBlock]:
    blocks = document.blocks
    if title != document.title:
        blocks = [block for at, block in enumerate(blocks) if at > 2 or block.url or block.text != title]
    if document.kind == "index":
        return blocks
    return without_layout(blocks, habits.layout_blocks.get(document.layout, habits.site_blocks))


def _subtitles(document: Document, blocks: list[ContentBlock], habits: Habits) -> list[Subtitle]:
    subtitles = document.subtitles
    if len(blocks) < len(document.blocks):
        headings = {block.text for block in blocks}
        subtitles = [subtitle for subtitle in subtitles if subtitle.type != "heading" or subtitle.text in headings]
    if (numbers := habits.images) is None:
        return subtitles
    return [
        structs.replace(subtitle, number=numbers[subtitle.url or ""]) if subtitle.type == "image" else subtitle
        for subtitle in subtitles
        if subtitle.type != "image" or subtitle.url in numbers
    ]


def _link_groups(document: Document, title: str | None, habits: Habits) -> list[LinkGroup]:
    """The page's own list is named after the page, so it follows the title."""
    groups = (group for group in document.link_groups if not _is_menu(group, habits))
    named = ((title if group.name == document.title else group.name, group) for group in groups)
    return [structs.replace(group, name=name) for name, group in named if name]


def _is_menu(group: LinkGroup, habits: Habits) -> bool:
    return sum(mark in habits.menu_links for mark in split_marks(group.marks)) > 0.7 * len(group.marks) / 3
