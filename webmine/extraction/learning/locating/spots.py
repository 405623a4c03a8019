"""Spots: the places where a value stands, and what is around them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webmine.extraction.ancestry import common_ancestor
from webmine.extraction.labels import HAN
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.matching import unfold
from webmine.extraction.shown import BLOCKS, Element, clean

_AROUND = 10_000  # characters that are looked at on each side of a value
_LABEL = re.compile(
    rf"((?:[{HAN}]\s+){{1,3}}[{HAN}]|[A-Za-z]*[{HAN}][{HAN}A-Za-z/]*(?:[(（][^()（）]{{1,6}}[)）])?"
    rf"|(?:[^\W\d{HAN}][^\s\d:|,{HAN}]*[ ]){{0,3}}[^\W\d{HAN}][^\s:|,{HAN}]*)\s*[^\w\s]{{0,2}}\s*$"
)


class Lead(NamedTuple):
    """The words just before a value: a label, perhaps."""

    words: str
    colon: bool
    piece: int


@dataclass(eq=False)
class Spot:
    """A slice of a page's folded text or, with `source`, a text that the page does not show."""

    scope: Scope
    element: Element
    start: int
    end: int
    source: str = ""
    """An attribute as `@name`, or `text()` for a script."""
    absolute: bool = False

    @classmethod
    def at(cls, scope: Scope, start: int, end: int) -> "Spot":
        first, last = (scope.texts.pieces[scope.texts.piece_at(offset)].parent for offset in (start, end - 1))
        return cls(scope, first if first is last else common_ancestor(first, last), start, end)

    @cached_property
    def pieces(self) -> tuple[int, int]:
        """The numbers of its first and last text nodes."""
        texts = self.scope.texts
        return texts.piece_at(self.start), texts.piece_at(self.end - 1)

    @cached_property
    def around(self) -> tuple[str, str]:
        """What shares the value's first and last text nodes."""
        if self.source:
            return "", ""
        texts, (first, last) = self.scope.texts, self.pieces
        before = after = ""
        if inset := self.start - texts.offsets[first]:
            start = unfold(text := texts.pieces[first].text, inset, inset + 1)[0]
            before = text[max(0, start - _AROUND) : start]
        if self.end < texts.offsets[last + 1]:
            end = unfold(text := texts.pieces[last].text, 0, self.end - texts.offsets[last])[1]
            after = text[end : end + _AROUND]
        return before, after

    @cached_property
    def lead(self) -> Lead:
        texts, (index, _) = self.scope.texts, self.pieces
        text, floor = self.around[0], max(index - 3, texts.piece_at(self.scope.start))
        while not re.search(r"\w", text) and index > floor and not self.source:
            index -= 1
            text = texts.pieces[index].text + text
        text = clean(text[-200:])[-60:]
        is_tag = self.scope.listed and text.endswith("】")
        return Lead(label_ending(text), text.rstrip("] ").endswith((":", "：", "】")) and not is_tag, index)

    @property
    def whole(self) -> bool:
        """Whether its text nodes hold nothing else."""
        return not any(self.around)

    @property
    def is_long(self) -> bool:
        return not self.scope.listed and self.end - self.start > 200

    @property
    def fills(self) -> bool:
        """Whether its element holds nothing else."""
        return self.scope.texts.extent(self.element) == (self.start, self.end)

    @property
    def nearly_fills(self) -> bool:
        """Whether its element holds at most one closing symbol more, such as a heading's ¶."""
        start, end = self.scope.texts.extent(self.element)
        has_symbol = end == self.end + 1 and self.whole and not self.scope.texts.folded[self.end].isalnum()
        return start == self.start and (end == self.end or has_symbol)

    @cached_property
    def is_paragraph(self) -> bool:
        """Whether it is all the text of a block."""
        return self.fills and any(each.tag in BLOCKS for each in self.wrappers)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is a paragraph of sentences, in which length, numbers and inline markup mean nothing."""
        text = self.scope.texts.folded[self.start : self.end]
        return not self.source and self.is_paragraph and len(text[:50].encode()) > 30 and text.endswith(".")

    @cached_property
    def torn(self) -> bool:
        """Whether it starts or ends inside a word or number, as 15 does in 2015."""
        if self.whole:
            return False
        (before, after), folded = self.around, self.scope.texts.folded
        joints = f"{before[-2:].lower()}\0{folded[self.start]}", f"{folded[self.end - 1]}\0{after[:2].lower()}"
        return any(re.search(r"\d[.,]?\0\d|\d\0[.,]\d|[a-z]\0[a-z]", joint) for joint in joints)

    @cached_property
    def wrappers(self) -> list[Element]:
        return self.scope.texts.wrappers(self.element, self.scope.element)

    @property
    def inside(self) -> bool:
        """False for what a record shares with others, such as the heading of its group."""
        return bool(self.source) or self.scope.start <= self.start < self.scope.end


def label_ending(text: str) -> str:
    match = _LABEL.search(text.rstrip(":： "))
    return match[1] if match else ""
