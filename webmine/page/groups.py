"""Categories: the links in one block of an index page, named by the block's heading."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

from webmine.page.document import LinkGroup
from webmine.page.marks import HEADING, TITLE
from webmine.page.outline import Link, Outline
from webmine.page.urls import Resolver

_MORE = r"(?:查看|了解)?(?:更多|全部|详[情细])|(?:see |view |read |learn )?(?:more|all)"
_PAGING = r"[上下]一?[页頁]|[首尾末][页頁]|next(?: page)?|prev(?:ious)?|first|last|home|up|\d{1,3}"
_NOT_AN_ITEM = re.compile(rf"\W*(?:{_MORE}|{_PAGING}|)\W*", re.IGNORECASE)
_TRAILING_MORE = re.compile(r"^\W*(?:更多|more\b)\W*|(?:更多|\bmore)\W*$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"\d[-/.]\d|[。!?！？]|.[>»›].|位置[:：]|^\W*\d*\W*$")
_NO_NAME = re.compile(r"|(?:table of )?contents|目[录錄]", re.IGNORECASE)
_MOST_MARKS = 150


def link_mark(text: str) -> bytes:
    return (crc32(text.encode()) & 0xFFFFFF).to_bytes(3)


def outer_links(outline: Outline, kept: set[int]) -> bytes:
    """Marks for the links outside the main text, by which the site profile knows its menus."""
    texts = dict.fromkeys([text for block, _, text in outline.links if block not in kept])
    return b"".join(map(link_mark, list(texts)[:_MOST_MARKS]))


class _Groups:
    def __init__(self, outline: Outline, menus: list[bool]) -> None:
        self.outline = outline
        self.links = [link for link in outline.links if not menus[link[0]] and not _NOT_AN_ITEM.fullmatch(link[2][:40])]
        self.places = [block for block, _, _ in self.links]

    def between(self, start: int, end: int) -> range:
        return range(bisect_left(self.places, start), bisect_left(self.places, end))

    def headings(self) -> Iterator[tuple[int, int, str]]:
        """Each block that heads a list of links: its number, the box of both, and its name."""
        outline = self.outline
        for block, text in enumerate(outline.texts):
            name = _TRAILING_MORE.sub("", text).strip(" >»+:：|") if len(text) < 80 else ""
            if name and not _NOT_AN_ITEM.fullmatch(name) and (box := self._list_under(block, name)):
                yield block, box, name

    def tabs(self) -> Iterator[tuple[int, int, str]]:
        """The same for a strip of tabs, followed by as many lists as it has names."""
        outline, children = self.outline, defaultdict[int, list[int]](list)
        for box in range(1, len(outline.tags)):
            if outline.ends[box] > outline.starts[box]:
                children[outline.parents[box]].append(box)
        for siblings in children.values():
            for at, strip in enumerate(siblings[:2]):
                names = outline.texts[outline.starts[strip] : min(outline.ends[strip], outline.starts[strip] + 9)]
                panes = siblings[at + 1 :]
                panes = children.get(panes[0], []) if len(panes) == 1 else panes
                if 1 < len(names) == len(panes) < 9 and self._are_tabs(names, panes):
                    yield from ((outline.starts[pane] - 1, pane, name) for name, pane in zip(names, panes, strict=True))

    def _are_tabs(self, names: list[str], panes: list[int]) -> bool:
        starts, ends = self.outline.starts, self.outline.ends
        is_list = (len(self.between(starts[pane], ends[pane])) * 3 >= ends[pane] - starts[pane] > 2 for pane in panes)
        alike = len({self.outline.tags[pane] for pane in panes}) == 1
        return alike and all(is_list) and all(len(name) < 20 and not _NOT_A_NAME.search(name) for name in names)

    def _list_under(self, block: int, name: str) -> int:
        outline, after = self.outline, block + 1
        if after < len(outline.texts) and _NOT_AN_ITEM.fullmatch(outline.texts[after][:40]):
            after += 1
        box = next((box for box in outline.ancestry(outline.boxes[block]) if outline.ends[box] > after), 0)
        listed = self.between(after, outline.ends[box])
        if (
            not box
            or len(listed) < 2
            or self.places[listed[0]] > after + 8
            or not self._looks_like_heading(block, box, name)
        ):
            return 0
        if self.between(block, block + 1):  # a linked heading over short links is one item, with its author and tags
            lengths = [len(self.links[at][2]) for at in listed[:6]]
            return box if sum(length * 2 > len(name) for length in lengths) >= min(3, len(lengths)) else 0
        return box

    def _looks_like_heading(self, block: int, box: int, name: str) -> bool:
        outline = self.outline
        own, following = outline.boxes[block], outline.boxes[block + 1]
        is_linked = bool(self.between(block, block + 1))
        if outline.marks_near(block, 1) & HEADING:
            return not is_linked or outline.starts[box] == block
        if outline.paths[own] == outline.paths[following] and (is_linked or outline.tags[own] in ("td", "th")):
            return False  # one of a row of equals
        styled = outline.marks_near(block, 2) & TITLE or outline.bold[block] >= len(name)
        opens = outline.starts[box] >= block - 1 and outline.tags[own] != "th"
        return bool((opens or (styled and not is_linked)) and len(name) < 40 and not _NOT_A_NAME.search(name))

    def by_heading(self) -> dict[tuple[int, str], list[int]]:
        """A link goes to the nearest heading before it whose box holds it, or to (-1, "")."""
        groups: dict[tuple[int, str], list[int]] = {}
        ahead, opened = (
            sorted([*self.headings(), *self.tabs()], key=lambda row: row[0])[::-1],
            list[tuple[int, int, str]](),
        )
        for at, block in enumerate(self.places):
            while ahead and ahead[-1][0] < block:
                opened.append(ahead.pop())
            while opened and self.outline.ends[opened[-1][1]] <= block:
                opened.pop()
            groups.setdefault((opened[-1][0], opened[-1][2]) if opened else (-1, ""), []).append(at)
        return groups


def find_link_groups(outline: Outline, menus: list[bool], title: str | None, resolve: Resolver) -> list[LinkGroup]:
    """`menus` says for each block whether it is navigation. Links under no heading take the page's title."""
    finder = _Groups(outline, menus)
    lists = [(heading, [finder.links[at] for at in members]) for (_, heading), members in finder.by_heading().items()]
    heaviest, groups = max((_weight(links) for heading, links in lists if heading), default=0), []
    for heading, links in lists:
        if not heading and _weight(links := _longest_list(outline, links)) < heaviest:
            continue  # a menu that is not marked as one
        texts = {url: text for _, href, text in links if (url := resolve(href))}
        if (name := title if _NO_NAME.fullmatch(heading) else heading) and len(texts) > 1:
            marks = b"" if name == title else b"".join(map(link_mark, list(texts.values())[:_MOST_MARKS]))
            groups.append(LinkGroup(name, list(texts), marks))
    return groups


def _longest_list(outline: Outline, links: list[Link]) -> list[Link]:
    lists: dict[int, list[Link]] = defaultdict(list)
    for link in links:
        lists[outline.paths[outline.boxes[link[0]]]].append(link)
    return max(lists.values(), key=_weight)


def _weight(links: list[Link]) -> int:
    """The squares favour headlines over the many short words of a menu."""
    return sum(min(len(text.encode()), 40) ** 2 for _, _, text in links)
