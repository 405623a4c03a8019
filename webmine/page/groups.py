"""Categories: the links in one block of an index page, named by the block's heading."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from zlib import crc32

from webmine.page.document import LinkGroup
from webmine.page.marks import HEADING, TITLE, bits
from webmine.page.outline import Outline
from webmine.page.urls import Resolver

_MORE = r"(?:查看|了解)?(?:更多|全部|详[情细])|(?:see |view |read |learn )?(?:more|all)"
_PAGING = r"[上下]一?[页頁]|[首尾末][页頁]|next(?: page)?|prev(?:ious)?|first|last|home|up|\d{1,3}"
_NOT_AN_ITEM = re.compile(rf"\W*(?:{_MORE}|{_PAGING}|)\W*", re.IGNORECASE)
_TRAILING_MORE = re.compile(rf"^\W*(?:更多|more\b)\W*|(?:更多|\bmore)\W*$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"\d[-/.]\d|[。!?！？]|^\W*\d*\W*$")
_MENU = bits("nav", "footer", "crumbs", "pager", "popup", "share")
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
        ahead, opened = list(self.headings())[::-1], list[tuple[int, int, str]]()
        for at, block in enumerate(self.places):
            while ahead and ahead[-1][0] < block:
                opened.append(ahead.pop())
            while opened and self.outline.ends[opened[-1][1]] <= block:
                opened.pop()
            groups.setdefault((opened[-1][0], opened[-1][2]) if opened else (-1, ""), []).append(at)
        return groups


def find_link_groups(outline: Outline, menus: list[bool], title: str | None, resolve: Resolver) -> list[LinkGroup]:
    """`menus` says for each block whether it is navigation. Links under no heading take the page's title."""
    finder, groups = _Groups(outline, menus), []
    for (_, heading), members in finder.by_heading().items():
        links = [finder.links[at] for at in members]
        links = links if heading else _longest_list(outline, links)
        texts = {url: text for _, href, text in links if (url := resolve(href))}
        if (name := heading or title) and len(texts) > 1:
            marks = b"" if name == title else b"".join(map(link_mark, list(texts.values())[:_MOST_MARKS]))
            groups.append(LinkGroup(name, list(texts), marks))
    return groups


def _longest_list(outline: Outline, links: list[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    lists: dict[int, list[tuple[int, str, str]]] = {}
    for link in links:
        lists.setdefault(outline.paths[outline.boxes[link[0]]], []).append(link)
    return max(lists.values(), key=lambda members: sum(len(text) for _, _, text in members))
