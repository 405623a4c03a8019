"""A rule reads one layout: it knows its pages, finds the records on them, and selects their fields."""

import sys
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice, takewhile
from typing import Annotated, Self

from lxml import etree
from pydantic import AfterValidator, Field, model_validator

from webmine.extraction import shapes
from webmine.extraction.model import Several, Strict, XPath
from webmine.extraction.reshaping import Reshape, Way
from webmine.extraction.selector import Selectors
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find_elements, find_lazily

Shapes = Several[Annotated[str, AfterValidator(shapes.check)]]


class Rule(Strict):
    """docs/rules.md describes each option."""

    urls: Shapes = ()
    signs: Several[XPath] = ()
    only: Shapes = ()
    skip: Shapes = ()
    embedded: bool = False
    reshape: Way | None = None
    within: XPath | None = None
    each: XPath | None = None
    span: Annotated[int, Field(ge=1, le=sys.maxsize)] | None = None
    link: Selectors = ()
    links: Shapes = ()
    select: Annotated[dict[str, Selectors], Field(min_length=1)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.each and (self.span or self.link or self.links):
            raise ValueError("'span', 'link' and 'links' are for lists. Add 'each' with the XPath of a record.")
        if (self.reshape or self.within) and not (self.reshape and self.within and self.each):
            raise ValueError("'reshape' says how to rewrite what 'within' finds, for 'each' to search. Give all three.")
        return self

    @property
    def reshaping(self) -> Reshape | None:
        return Reshape(self.reshape, self.within) if self.reshape and self.within else None

    def covers(self, root: Element, url: str | None) -> bool:
        """Whether a page is of this rule's kind. A page from a file has no URL to judge by."""
        url = shapes.on_the_web(url)
        if url and not self.allows(url):
            return False
        usual = bool(url and shapes.fits(url, self.urls))
        if not self.signs:
            return usual or not url or not self.urls
        needed = signs_needed(len(self.signs), usual)
        shown = (sign for sign in self.signs if next(find_lazily(sign, root), None) is not None)
        return len(list(islice(shown, needed))) == needed

    def allows(self, url: str) -> bool:
        return not shapes.fits(url, self.skip) and (not self.only or shapes.fits(url, self.only))

    def wants(self, url: str) -> bool:
        return (shapes.fits(url, self.urls + self.only) and self.allows(url)) or shapes.fits(url, self.links)

    def records(self, root: Element) -> Iterator[tuple[Element, Element]]:
        """Where on the page each record starts, and the element that its selectors start from."""
        if not (reshaping := self.reshaping):
            return self._records(root)
        page = reshaping.page(root)
        parts = dict(zip(page[0], reshaping.parts(root), strict=True))
        return (
            (next((parts[each] for each in start.iterancestors() if each in parts), root), context)
            for start, context in self._records(page)
        )

    def _records(self, root: Element) -> Iterator[tuple[Element, Element]]:
        starts = find_elements(self.each, root) if self.each else [root]
        return zip(starts, gathered(starts, self.span) if self.span else starts, strict=True)


def signs_needed(signs: int, usual_url: bool) -> int:
    return (signs + 1) // 2 if usual_url else signs // 2 + 1


def gathered(starts: Sequence[Element], span: int) -> Iterator[Element]:
    """A copy of each record's siblings under one element, so that no selector can reach the next record."""
    stops = set(starts)
    for start in starts:
        siblings = takewhile(lambda sibling: sibling not in stops, start.itersiblings("*"))
        record = etree.Element("record")
        record.text = _line_before(start)
        record.extend(map(deepcopy, (start, *islice(siblings, span - 1))))
        yield record


def _line_before(start: Element) -> str | None:
    """Bare text that opens a record's line, as the date does in `<br>2024-03-05 <a>...</a>`."""
    previous, parent = start.getprevious(), start.getparent()
    if previous is None:
        return None if parent is None else parent.text
    return previous.tail if previous.tag in ("br", "hr", "img") else None
