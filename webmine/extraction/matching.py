"""Values as people type or paste them, compared without white space, letter case or full-width forms."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple
from unicodedata import category, normalize

from webmine.extraction.template import Record

_SAME = dict(zip("‘’“”–—−‐。【】", "''\"\"----.[]", strict=True))
_BLANKS = bytes([*range(33), 127])
_BLOCK = 256  # characters
_GAP = re.compile(r"\.{3,}")


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = "".join(normalize("NFKC", chr(code)).casefold().split())
        self[code] = "" if category(chr(code)) in ("Cf", "Cc") else _SAME.get(plain, plain)
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    if text.isascii():  # the same, several times as fast
        return text.encode().translate(None, _BLANKS).lower().decode()
    return text.translate(_FOLDS)


def unfold(text: str, start: int, end: int) -> tuple[int, int]:
    """Where a slice of `fold(text)` is in the text."""
    first, last = _unfolded(text, start), _unfolded(text, max(0, end - 1))
    return first if first < len(text) else 0, min(last + 1, len(text))


def _unfolded(text: str, offset: int) -> int:
    """The index of the character that folds to this offset."""
    starts = _block_starts(text) if len(text) > _BLOCK else [0]
    block = bisect_right(starts, offset) - 1
    count = starts[block]
    for index in range(block * _BLOCK, len(text)):
        if (count := count + len(_FOLDS[ord(text[index])])) > offset:
            return index
    return len(text)


@lru_cache(maxsize=8)
def _block_starts(text: str) -> list[int]:
    """Where each block of a long text starts when folded."""
    sizes = (len(fold(text[start : start + _BLOCK])) for start in range(0, len(text), _BLOCK))
    return list(accumulate(sizes, initial=0))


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

    def places(self, folded: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
        """Where a folded text holds the value."""
        first, last = self.ends
        while (start := folded.find(first, start, end)) >= 0:
            if (stop := folded.find(last, start + len(first), end)) < 0:
                return
            yield start, stop + len(last)
            start += 1


@lru_cache(maxsize=1024)
def readings(text: str) -> list[Wanted]:
    """What a user may have meant, the most literal first: the text, a passage, or several values."""
    found = [Wanted(text)]
    if len(parts := _GAP.split(fold(text))) > 1 and parts[0]:
        found.append(Wanted(text, passage=True))
    if len(items := [item.strip() for item in re.split(r"[,，、;；|]", text) if fold(item)]) > 1:
        found.append(Wanted("\n".join(items)))
    return found


def agrees(given: str | None, found: str | None) -> bool:
    """Whether an extracted text is the value that a user gave."""
    if not given or not found:
        return not fold(given or "") and not found
    return any(reading.matches(found) for reading in readings(given))


class Difference(NamedTuple):
    field: str
    expected: str | None
    found: str | None


def differences(records: Iterable[Record], found: Sequence[Record]) -> list[Difference]:
    """Each given record is set beside the found one that is most like it."""
    return [each for given in records for each in _fewest(given, found or [{}])]


def _fewest(given: Record, found: Sequence[Record]) -> list[Difference]:
    best = _compare(given, found[0])
    for record in islice(found, 1, None):
        if not best:
            break
        best = min(best, _compare(given, record), key=len)
    return best


def _compare(given: Record, found: Record) -> list[Difference]:
    return [
        Difference(name, text, found.get(name)) for name, text in given.items() if not agrees(text, found.get(name))
    ]


def abridged(text: str, kept: int) -> str:
    """A long text as a user would give it: a passage, by that many characters at each end."""
    return " ".join(f"{text[:kept]} ... {text[-kept:]}".split())
