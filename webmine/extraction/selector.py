"""A selector says where one field is, and which part of the text there is its value."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from ruamel.yaml import YAML

from webmine.extraction import xpaths
from webmine.extraction.labels import bare, labelled, under
from webmine.extraction.shown import Element, Node, shown, shown_together

Match = tuple[Node, str]


def _as_written(value: Any) -> Any:
    """YAML reads `007` and `2024-03-05` as a number and a date. Here they are text."""
    if value is None or isinstance(value, str | list | dict):
        return value
    YAML().dump(value, stream := StringIO())
    return stream.getvalue().partition("\n")[0]


def _check_regex(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error}). Put \\ before a plain symbol.") from None
    if groups > 1:
        raise ValueError(f"{pattern!r} has {groups} groups. Keep one around the value, and write the rest as (?:...).")
    return pattern


def _check_css(css: str) -> str:
    xpaths.from_css(css)
    return css


Text = Annotated[str, BeforeValidator(_as_written)]
Words = Annotated[str, Field(min_length=1), BeforeValidator(_as_written)]
XPath = Annotated[str, AfterValidator(xpaths.check)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Selector(Strict):
    """The options apply in the order they are declared. docs/rules.md describes each."""

    xpath: XPath | None = None
    css: Annotated[str, AfterValidator(_check_css)] | None = None
    label: Words | None = None
    column: Words | None = None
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
    def _from_xpath(cls, data: Any) -> Any:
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
        return self.xpath or (xpaths.from_css(self.css) if self.css else ".")

    def values(self, context: Element) -> Iterator[Match]:
        """Every value that the selector finds, with the node it is from."""
        return self.cut_all(self.read(xpaths.find(self.path, context)))

    def first(self, context: Element) -> str:
        early = [] if self.all else xpaths.find_early(self.path, context)
        match = next(self.cut_all(self.read(early)), None) if early else None
        match = match or next(self.values(context), None)
        return match[1] if match else ""

    def read(self, nodes: list[Node]) -> Iterable[Match]:
        """The whole texts at the nodes which `path` found."""
        matches: Iterable[Match]
        areas = (node for node in nodes if not isinstance(node, str))
        if self.label:
            matches = (match for area in areas for match in labelled(self.label, area))
        elif self.column:
            matches = ((cell, shown(cell)) for area in areas for cell in under(self.column, area))
        elif self.all:
            matches = [(nodes[0], shown_together(nodes))] if nodes else []
        else:
            matches = ((node, shown(node)) for node in nodes)
        return matches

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
        pieces = [piece.strip() for piece in text.strip().split(self.split)]
        if self.of not in (None, len(pieces)) or abs(self.part or 0) > len(pieces):
            return []
        return [pieces[self.part - (self.part > 0)]] if self.part else pieces


def listed(value: Any) -> Any:
    """Wherever the format takes a list, one item alone will do."""
    return value if isinstance(value, list | tuple) else [value]


Selectors = Annotated[tuple[Selector, ...], BeforeValidator(listed)]
"""Alternatives: the first that finds a value gives it."""


def value_of(selectors: Iterable[Selector], context: Element, several: bool = False) -> tuple[Selector, str] | None:
    for selector in selectors:
        if several:
            value = "\n".join(dict.fromkeys(each for _, each in selector.values(context)))
        else:
            value = selector.first(context)
        if value:
            return selector, value
    return None
