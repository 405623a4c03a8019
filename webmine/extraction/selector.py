"""A selector says where one field is, and which part of the text there is its value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Self

from lxml import etree
from pydantic import AfterValidator, Field, model_validator

from webmine.extraction.columns import under
from webmine.extraction.labels import bare, labelled
from webmine.extraction.model import Several, Strict, XPath
from webmine.extraction.shown import Element, Node, shown, shown_together
from webmine.extraction.xpaths import find, find_lazily, from_css

Match = tuple[Node, str]


def _check_regex(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error}). Put \\ before a plain symbol.") from None
    if groups > 1:
        raise ValueError(f"{pattern!r} has {groups} groups. Keep one around the value, and write the rest as (?:...).")
    return pattern


def _check_css(css: str) -> str:
    try:
        find(from_css(css), etree.Element("html"))
    except etree.XPathError as error:
        raise ValueError(f"{css!r} cannot be used on a page ({error}). Remove any prefix, or use XPath.") from None
    return css


def _check_label(label: str) -> str:
    if re.search("[\0-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]", label) or not label.strip():
        raise ValueError(f"{label!r} is no text that a page can show. Give the label's words.")
    return label


Words = Annotated[str, Field(min_length=1)]
Label = Annotated[str, AfterValidator(_check_label)]


class Selector(Strict):
    """The options apply in the order they are declared. docs/rules.md describes each."""

    xpath: XPath | None = None
    css: Annotated[str, AfterValidator(_check_css)] | None = None
    label: Label | None = None
    column: Label | None = None
    all: bool = False
    after: Words | None = None
    before: Words | None = None
    split: Words | None = None
    part: int | None = None
    of: int | None = None
    regex: Annotated[Words, AfterValidator(_check_regex)] | None = None
    absolute: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_xpath(cls, data: object) -> object:
        if data is None:
            raise ValueError(
                "the selector is empty. Give an XPath such as //h1, and quote one that starts with # or @."
            )
        return {"xpath": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not (self.xpath or self.css or bare(self.label or "") or bare(self.column or "")):
            raise ValueError("says nowhere to look. Add 'xpath', 'css', 'label' or 'column'.")
        if (self.xpath and self.css) or (self.label and self.column):
            raise ValueError("has two ways to look. Keep one of 'xpath' and 'css', and one of 'label' and 'column'.")
        if (self.part is not None or self.of is not None) and not self.split:
            raise ValueError("'part' and 'of' count the pieces of a text. Add 'split' with what separates them.")
        if self.part == 0:
            raise ValueError("parts are counted from 1, or back from -1. Write 'part: 1' for the first.")
        return self

    @property
    def path(self) -> str:
        return self.xpath or (from_css(self.css) if self.css else ".")

    def values(self, context: Element) -> Iterator[Match]:
        """Every value that the selector finds, with the node it is from."""
        return self.cut_all(self.read(find_lazily(self.path, context)))

    def read(self, nodes: Iterable[Node]) -> Iterable[Match]:
        """The whole texts at the nodes which `path` found."""
        if label := self.label:
            return (match for area in nodes if not isinstance(area, str) for match in labelled(label, area))
        if header := self.column:
            return ((cell, shown(cell)) for area in nodes if not isinstance(area, str) for cell in under(header, area))
        if self.all:
            return [(found[0], shown_together(found))] if (found := list(nodes)) else []
        return ((node, shown(node)) for node in nodes)

    def cut_all(self, matches: Iterable[Match]) -> Iterator[Match]:
        return ((node, value) for node, text in matches for value in self.cut(text))

    def cut(self, text: str) -> list[str]:
        if self.after:
            text = text.partition(self.after)[2].lstrip()
        if self.before:
            text = text.partition(self.before)[0]
        pieces = self._pieces(text) if self.split else [text]
        if self.regex:
            found = (re.search(self.regex, piece) for piece in pieces)
            pieces = [match[match.re.groups] or "" for match in found if match]
        return [value for piece in pieces if (value := piece.strip())]

    def _pieces(self, text: str) -> list[str]:
        pieces = text.strip().split(self.split)
        if self.of not in (None, len(pieces)) or abs(self.part or 0) > len(pieces):
            return []
        return [piece.strip() for piece in ([nth(pieces, self.part)] if self.part else pieces)]


Selectors = Several[Selector]
"""Alternatives: the first that finds a value gives it."""


def value_of(selectors: Iterable[Selector], context: Element, several: bool = False) -> tuple[Selector, str] | None:
    """The first selector that finds a value, and that value. With `several`, all its values, a line each."""
    for selector in selectors:
        matches = selector.values(context)
        if first := next(matches, None):
            return selector, "\n".join(dict.fromkeys(text for _, text in (first, *matches))) if several else first[1]
    return None


def nth(pieces: Sequence[str], part: int) -> str:
    """Counted from 1, or back from -1."""
    return pieces[part - 1 if part > 0 else part]
