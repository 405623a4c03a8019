"""A lesson is a sample page on which the user's values have been found."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from webmine.errors import InputError
from webmine.extraction.learning.locating.ranking import ranked
from webmine.extraction.learning.locating.search import locate
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.locating.suggestions import nearest
from webmine.extraction.learning.locating.texts import PageTexts, Scope
from webmine.extraction.matching import Wanted, fold, readings
from webmine.extraction.reshaping import Reshape
from webmine.extraction.template import Record
from webmine.extraction.xpaths import find
from webmine.page import Page

Given = Mapping[str, str | Sequence[str] | None]
"""A record as a user gives it. None or an empty text says that the field is absent."""
Values = dict[str, Wanted | None]
T = TypeVar("T")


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
        self.url = page.url if page.url and not page.url.startswith("file:") else None

    def reshaped(self, reshape: Reshape | None) -> "PageTree":
        return self if reshape == self.reshape else PageTree(self.page, reshape)

    def count(self, xpath: str) -> int:
        if xpath not in self._counts:
            self._counts[xpath] = len(find(xpath, self.page.root))
        return self._counts[xpath]

    @cached_property
    def scope(self) -> Scope:
        return Scope(PageTexts(self.root), self.root, self.page.base_url)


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
        return self if reshape == self.tree.reshape else Lesson(self.tree.reshaped(reshape), self.source, self.records)

    def holds(self) -> bool:
        texts = (text for record in self.records for text in record.values() if text)
        return all(any(locate(self.tree.scope, reading) for reading in readings(text)) for text in texts)

    def _read(self, name: str, text: str) -> Wanted:
        for reading in readings(text):
            if locate(self.tree.scope, reading):
                return reading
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


def as_record(given: Given) -> Record:
    texts = {
        name: "\n".join(map(str, each)) if isinstance(each, list | tuple) else each for name, each in given.items()
    }
    return {name: str(text).strip() if text is not None and fold(str(text)) else None for name, text in texts.items()}


def spread(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items from all over a sequence, in an order whose every start is spread out too."""
    return [items[index] for index in sorted(range(len(items)), key=lambda index: index * 0.618034 % 1)[:count]]


def shows(page: Page, records: Sequence[Record]) -> bool:
    """Whether a page shows all the values, which it may have stopped doing since they were given."""
    return Lesson(PageTree(page), None, list(records)).holds()
