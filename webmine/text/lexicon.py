"""A site's own words: jieba user dictionaries and stop word lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources.abc import Traversable

from webmine.userfile import read_text


@dataclass(frozen=True)
class Lexicon:
    words: frozenset[str] = frozenset()
    stop_words: frozenset[str] = frozenset()

    @classmethod
    def load(cls, dictionaries: Sequence[Traversable] = (), stop_words: Sequence[Traversable] = ()) -> "Lexicon":
        return cls(_first_column(dictionaries), _first_column(stop_words))

    @property
    def version(self) -> str:
        return sha256(repr((sorted(self.words), sorted(self.stop_words))).encode()).hexdigest()[:16]


def _first_column(files: Sequence[Traversable]) -> frozenset[str]:
    return frozenset(line.split()[0].lower() for file in files for line in read_text(file).splitlines() if line.strip())
