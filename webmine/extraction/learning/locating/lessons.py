"""A lesson is a sample page on which the user's values have been found."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from webmine.errors import InputError
from webmine.extraction.learning.locating.ranking import ranked
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.locating.search import first_reading, locate
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.locating.suggestions import nearest
from webmine.extraction.learning.locating.texts import PageTexts
from webmine.extraction.matching import Wanted
from webmine.extraction.reshaping import Reshape
from webmine.extraction.shapes import on_the_web
from webmine.extraction.shown import Element
from webmine.extraction.template import Record
from webmine.extraction.xpaths import find
from webmine.page import Page

Values = dict[str, Wanted | None]


class Example(NamedTuple):
    """What one sample says of one field. Nothing wanted means that the field is absent."""

    scope: Scope
    wanted: Wanted | None
    spots: dict[Spot, float]


class PageTree:
    """A page, walked only if the learner gets to it. Signs are counted on the page itself, not on its reshaping."""

    def __init__(self, page: Page, reshape: Reshape | None = None) -> None:
        self.page, self.reshape = page, reshape
        self.root = reshape.page(page.root) if reshape else page.root
        self._counts: dict[str, int] = {}
        self.url = on_the_web(page.url)

    def reshaped(self, reshape: Reshape | None) -> "PageTree":
        return self if reshape == self.reshape else PageTree(self.page, reshape)

    def count(self, xpath: str) -> int:
        if xpath not in self._counts:
            self._counts[xpath] = len(find(xpath, self.page.root))
        return self._counts[xpath]

    @cached_property
    def scope(self) -> Scope:
        return Scope(PageTexts(self.root), self.root, self.page)

    def record(self, element: Element) -> Scope:
        return Scope(self.scope.texts, element, self.page, listed=True)

    def copied_record(self, copy: Element) -> Scope:
        """For a record of several siblings, which is read from a copy."""
        return Scope(PageTexts(copy), copy, self.page, listed=True)


@dataclass(eq=False)
class Lesson:
    tree: PageTree
    source: str | None
    records: list[Record]

    @cached_property
    def values(self) -> list[Values]:
        return [
            {name: self._read(name, text) if text else None for name, text in each.items()} for each in self.records
        ]

    @cached_property
    def examples(self) -> dict[str, Example]:
        """The page's first record, taken as its only one."""
        return examples_in(self.tree.scope, self.values[0])

    def reshaped(self, reshape: Reshape | None) -> "Lesson":
        return self if reshape == self.tree.reshape else replace(self, tree=self.tree.reshaped(reshape))

    def holds(self) -> bool:
        """Whether the page shows all the values, which it may have stopped doing since they were given."""
        return all(first_reading(self.tree.scope, text) for text in given_texts([self]))

    def _read(self, name: str, text: str) -> Wanted:
        if found := first_reading(self.tree.scope, text):
            return found[0]
        raise InputError(f"{name}={text!r} is not on {self.source or 'the sample page'}. {self._advice(text)}")

    def _advice(self, text: str) -> str:
        if close := nearest(self.tree.scope, text):
            return f"The nearest there: {', '.join(map(repr, close))}. Copy the value as the page shows it."
        return "Nothing there is like it. Check the page, and whether a script fills the value in later."


def examples_in(scope: Scope, values: Values, wider: Scope | None = None) -> dict[str, Example]:
    """A value that its record does not hold is looked for in the wider scope: it may be its group's heading."""
    spots = {name: locate(scope, wanted) if wanted else [] for name, wanted in values.items()}
    for name, wanted in values.items():
        if wanted and wider and not spots[name]:
            spots[name] = sorted(locate(wider, wanted), key=lambda spot: abs(spot.end - scope.start))[:3]
            for spot in spots[name]:
                spot.scope = scope
    return {name: Example(scope, values[name], found) for name, found in ranked(spots).items()}


def given_texts(lessons: Iterable[Lesson]) -> set[str]:
    return {text for lesson in lessons for record in lesson.records for text in record.values() if text}


def not_shown(page: Page, records: Iterable[Record]) -> set[str]:
    """The values of the records that are nowhere on the page."""
    scope = PageTree(page).scope
    return {text for record in records for text in record.values() if text and not first_reading(scope, text)}
