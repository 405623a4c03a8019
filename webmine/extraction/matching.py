"""Values as people type or paste them, compared without white space, letter case or full-width forms."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import category, normalize

from webmine.extraction.template import Record

_SAME = dict(zip("‘’“”–—−‐。【】", "''\"\"----.[]", strict=True))
_GAP = re.compile(r"\.{3,}")


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = "".join(normalize("NFKC", chr(code)).casefold().split())
        self[code] = "" if category(chr(code)) in ("Cf", "Cc") else _SAME.get(plain, plain)
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    return text.translate(_FOLDS)


def unfold(text: str, start: int, end: int) -> tuple[int, int]:
    """Where a slice of `fold(text)` is in the text."""
    first, count = None, 0
    for index, character in enumerate(text):
        count += len(_FOLDS[ord(character)])
        if first is None and count > start:
            first = index
        if count >= end:
            return first or 0, index + 1
    return first or 0, len(text)


@dataclass(frozen=True)
class Wanted:
    """One sample value. A passage is given by its first and last words, with `...` between them."""

    text: str
    passage: bool = False

    @cached_property
    def ends(self) -> tuple[str, str]:
        if not self.passage:
            return fold(self.text), ""
        parts = _GAP.split(fold(self.text))
        return parts[0], parts[-1]

    @property
    def lines(self) -> list[str]:
        return [line for line in self.text.split("\n") if fold(line)]

    def matches(self, text: str) -> bool:
        first, last = self.ends
        room = 4 * len(self.text) + 200  # more than white space adds, so that a long text is never folded whole
        if self.passage:
            return fold(text[:room]).startswith(first) and fold(text[-room:]).endswith(last)
        return fold(text[:room]) == first

    def within(self, folded: str, start: int = 0, end: int | None = None) -> tuple[int, int] | None:
        """The first place where a folded text holds the value."""
        first, last = self.ends
        if (found := folded.find(first, start, end)) < 0 or (stop := folded.find(last, found + len(first), end)) < 0:
            return None
        return found, stop + len(last)


def readings(text: str) -> list[Wanted]:
    """What a user may have meant, the most literal first: the text, a passage, or several values."""
    parts = _GAP.split(fold(text))
    found = [Wanted(text)] + [Wanted(text, passage=True)] * (len(parts) > 1 and bool(parts[0]))
    items = [item.strip() for item in re.split(r"[,，、;；|]", text) if fold(item)]
    return found + [Wanted("\n".join(items))] * (len(items) > 1)


def agrees(given: str | None, found: str | None) -> bool:
    """Whether an extracted text is the value that a user gave."""
    if not given or not found:
        return not fold(given or "") and not found
    return any(reading.matches(found) for reading in readings(given))


class Difference(NamedTuple):
    field: str
    expected: str | None
    found: str | None


def differences(records: list[Record], found: list[Record]) -> list[Difference]:
    """Each given record is set beside the found one that is most like it."""
    return [each for given in records for each in min((_compare(given, row) for row in found or [{}]), key=len)]


def _compare(given: Record, found: Record) -> list[Difference]:
    return [
        Difference(name, text, found.get(name)) for name, text in given.items() if not agrees(text, found.get(name))
    ]
