"""Which block of an index page heads which links."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from webmine.page.traversal.cues import cue, cue_numbers
from webmine.page.traversal.marks import HEADING, TITLE, bits
from webmine.page.traversal.outline import Link, Outline

_MORE = r"(?:查看|了解)?(?:更多|全部|详[情细])|(?:see |view |read |learn )?(?:more|all)"
_PAGING = r"[上下]一?[页頁]|[首尾末][页頁]|next(?: page)?|prev(?:ious)?|first|last|home|up|\d{1,3}"
_NOT_AN_ITEM = re.compile(rf"\W*+(?:{_MORE}|{_PAGING}|)\W*", re.IGNORECASE)
_MORE_BESIDE = re.compile(r"^\W*(?:更多|more(?=\W*[>»]))\W*|(?:更多|\bmore)\W*$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"\d[-/.\s]|\d$|[，。!?！？:：|]|.[>»›].|\s.*\s.*\s.*\s|[^ -~] [^ -~].|^\W*$")
_NOT_A_NAME_CUES = cue_numbers("legal", "act", "credit", "dated", "paging", "place")
_CONTROLS = bits("form", "byline", "hidden", "tags")
_LONGEST_NAME, _LONGEST_BARE_NAME = 45, 24  # bytes; a Chinese character has three
_MOST_TABS = 8


class Heading(NamedTuple):
    block: int
    box: int  # holds its links
    name: str


class Lists:
    """`menus` says for each block whether it is navigation."""

    def __init__(self, outline: Outline, menus: list[bool]) -> None:
        self._outline = outline
        self._links = [link for link in outline.links if not menus[link[0]] and not _is_no_item(link[2])]
        self._places = [block for block, _, _ in self._links]

    def by_heading(self) -> list[tuple[str, list[Link]]]:
        """A link goes to the nearest heading before it whose box holds it, or else to the name ""."""
        lists: dict[Heading, list[Link]] = defaultdict(list)
        ahead = sorted([*self._headings(), *self._tabs()], key=lambda heading: heading.block)[::-1]
        opened = [Heading(-1, 0, "")]
        for link in self._links:
            while ahead and ahead[-1].block < link[0]:
                opened.append(ahead.pop())
            while self._outline.ends[opened[-1].box] <= link[0]:
                opened.pop()
            lists[opened[-1]].append(link)
        return [(heading.name, links) for heading, links in lists.items()]

    def _between(self, start: int, end: int) -> range:
        return range(bisect_left(self._places, start), bisect_left(self._places, end))

    def _headings(self) -> Iterator[Heading]:
        for block, text in enumerate(self._outline.texts[:-1]):
            if len(text) < 80 and self._stands_out(block):
                name = _MORE_BESIDE.sub("", text).strip(" >»+:：|")
                if not _is_no_item(name) and (box := self._list_under(block, name)):
                    yield Heading(block, box, name)

    def _stands_out(self, block: int) -> bool:
        """A heading is not one of a row of equals."""
        outline, box = self._outline, self._outline.boxes[block]
        alike = outline.paths[box] == outline.paths[outline.boxes[block + 1]]
        return not (alike and (outline.linked[block] or outline.tags[box] in ("td", "th")))

    def _list_under(self, block: int, name: str) -> int:
        outline, after = self._outline, block + 1 + _is_no_item(self._outline.texts[block + 1])
        box = next((box for box in outline.ancestry(outline.boxes[block]) if outline.ends[box] > after), 0)
        listed, own = self._between(after, outline.ends[box]), self._between(block, block + 1)
        if not box or len(listed) < 2 or len(own) > 1 or self._places[listed[0]] > after + 8:
            return 0
        if own:  # a linked line over short links is one item, with its author and tags
            peers = sum(len(self._links[at][2]) * 2 > len(name) for at in listed[:6])
            if peers < 3 or outline.starts[box] < block or len(name.encode()) > _LONGEST_NAME:
                return 0
        return box if outline.marks_near(block, 1) & HEADING or self._passes_for_heading(block, box, name) else 0

    def _passes_for_heading(self, block: int, box: int, name: str) -> bool:
        outline, near = self._outline, self._outline.marks_near(block, 2)
        if near & _CONTROLS or outline.tags[outline.boxes[block]] == "th" or not _is_name(name):
            return False
        if near & TITLE or outline.bold[block] >= len(name):
            return len(name.encode()) <= _LONGEST_NAME
        return outline.starts[box] >= block - 1 and len(name.encode()) <= _LONGEST_BARE_NAME

    def _tabs(self) -> Iterator[Heading]:
        """A strip of tabs is followed by as many lists as it has names."""
        outline, children = self._outline, defaultdict[int, list[int]](list)
        for box in range(1, len(outline.tags)):
            if outline.ends[box] > outline.starts[box]:
                children[outline.parents[box]].append(box)
        for strip, *panes in children.values():
            names = outline.texts[
                outline.starts[strip] : min(outline.ends[strip], outline.starts[strip] + _MOST_TABS + 1)
            ]
            panes = children.get(panes[0], []) if len(panes) == 1 else panes
            if 1 < len(names) == len(panes) <= _MOST_TABS and self._are_tabs(names, panes):
                yield from (Heading(outline.starts[pane] - 1, pane, names[at]) for at, pane in enumerate(panes))

    def _are_tabs(self, names: list[str], panes: list[int]) -> bool:
        starts, ends = self._outline.starts, self._outline.ends
        are_lists = all(len(self._between(starts[p], ends[p])) * 3 >= ends[p] - starts[p] > 2 for p in panes)
        are_names = all(len(name.encode()) <= _LONGEST_BARE_NAME and _is_name(name) for name in names)
        return are_lists and are_names and len({self._outline.tags[pane] for pane in panes}) == 1


def _is_no_item(text: str) -> bool:
    return len(text) < 40 and bool(_NOT_AN_ITEM.fullmatch(text))


def _is_name(text: str) -> bool:
    return not _NOT_A_NAME.search(text) and cue(text) not in _NOT_A_NAME_CUES
