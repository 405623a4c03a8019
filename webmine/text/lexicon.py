"""A site's own words: jieba user dictionaries and stop word lists."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.resources.abc import Traversable
from pathlib import Path

from webmine.errors import InputError
from webmine.text.english import ACRONYMS
from webmine.text.tokens import Entry, clean, has_han
from webmine.userfile import read_text

Files = Traversable | str | Iterable[Traversable | str]

_CELL_BORDER = r"[\t,;|，；、]"
_USUAL_TAGS = ("n", "nr", "ns", "nt", "nz", "v", "vn", "eng")
_WORD_CHARACTERS = 40
_WORDS_IN_A_PHRASE = 5


@dataclass(frozen=True)
class Lexicon:
    """Words to keep whole and words to ignore. The same words give the same `version`, however they were saved."""

    words: tuple[Entry, ...] = field(default=(), compare=False, repr=False)
    stop_words: tuple[str, ...] = field(default=(), compare=False, repr=False)
    version: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "version", sha256(repr((self.words, self.stop_words)).encode()).hexdigest()[:16])

    @classmethod
    def load(cls, dictionaries: Files = (), stop_words: Files = ()) -> "Lexicon":
        """Read the files, or raise InputError with the file, the line and the fix."""
        words = dict(_entry(place, cells) for file in _listed(dictionaries) for place, cells in _rows(file))
        stops = {
            _checked(place, cell) for file in _listed(stop_words) for place, cells in _rows(file) for cell in cells
        }
        return cls(tuple(sorted(words.items())), tuple(sorted(stops)))


def _listed(files: Files) -> list[Traversable]:
    several = files if isinstance(files, Iterable) and not isinstance(files, str) else [files]
    return [Path(file) if isinstance(file, str) else file for file in several]


def _rows(file: Traversable) -> Iterator[tuple[str, list[str]]]:
    """The place and cells of each line that has words. Published lists hold lines of bare marks, which say nothing."""
    for number, line in enumerate(clean(read_text(file)).splitlines(), 1):
        cells = [" ".join(cell.split()).strip('"\ufeff ') for cell in re.split(_CELL_BORDER, line)]
        cells = [cell for cell in cells if any(map(str.isalnum, cell))]
        if cells and not line.lstrip().startswith(("#", "```")):
            yield f"{file}:{number}", cells


def _entry(place: str, cells: list[str]) -> Entry:
    parts = " ".join(cells).split()
    if len(parts) > 1 and _is_tag(parts[-1], after=parts[-2]):
        parts.pop()
    frequency = _frequency(place, parts.pop()) if len(parts) > 1 and re.fullmatch(r"[-+]?[\d.]+", parts[-1]) else None
    word = " ".join(parts)
    if len(word) > len(cells[0]) or (len(parts) > 1 and parts[-1] in _USUAL_TAGS):
        raise InputError(f"{place}: expected a word, then at most a frequency and a tag. Write one a line: 云计算 5 n")
    return _checked(place, word), frequency


def _is_tag(part: str, after: str) -> bool:
    """Tell the tag in "云计算 nz" from the second word in "machine learning"."""
    if not re.fullmatch("[A-Za-z]{1,4}", part):
        return False
    return after[-1].isdigit() or (has_han(after[-1]) and part.islower()) or part in _USUAL_TAGS


def _frequency(place: str, written: str) -> int:
    if whole := re.fullmatch(r"(\d{1,9})(?:\.0{1,2})?", written):
        return int(whole[1])
    raise InputError(f"{place}: the frequency {written[:20]} is no whole number of up to nine digits. Leave it out.")


def _checked(place: str, word: str) -> str:
    parts = word.split()
    if len(word) > _WORD_CHARACTERS or len(parts) > _WORDS_IN_A_PHRASE or sum(map(has_han, parts)) > 1:
        raise InputError(f"{place}: {word[:_WORD_CHARACTERS]!r} looks like several entries. Write one a line.")
    return word if has_han(word) or word in ACRONYMS else word.lower()  # the segmenter minds letter case
