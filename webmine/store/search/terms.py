"""Text as index terms. We cut it ourselves, so that all three databases find the same things.

Chinese becomes overlapping pairs of characters: no dictionary has to load, and no segmenter can hide a word.
"""

import re
from functools import lru_cache
from itertools import chain
from operator import add
from unicodedata import combining, normalize

from webmine.urls import hash64

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff"
WORD = re.compile(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+(?:\+\+|#(?!\w))?")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ENDING = re.compile(r"(?:(?<=\w{3})(?:ing|ed)|(?<=\w\w[^su])s)$")
_LONGEST = 40
_MARK = "ŧ"  # a letter, so that every database takes it as part of a term


def words(text: str) -> list[str]:
    return WORD.findall(normalize("NFKC", text).casefold())


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.match(word))


def terms(text: str) -> list[str]:
    found = words(text)
    if not _UNSPACED.search("".join(found)):
        return list(map(stem, found))
    return list(chain.from_iterable(map(terms_of, found)))


def terms_of(word: str) -> tuple[str, ...]:
    """A run's last character stands alone, so that each character starts a term and can be sought by itself."""
    return (*map(add, word, word[1:]), word[-1]) if _UNSPACED.match(word) else (stem(word),)


def sought(word: str) -> list[str]:
    """The terms that a text with this word must have. One that ends in * is a prefix."""
    if not _UNSPACED.match(word):
        return [stem(word)]
    return list(terms_of(word)[:-1]) or [f"{word}*"]


def joints(word: str, following: str) -> list[str]:
    """What a text has where one word follows another: one of these, each a term or two terms in a row."""
    apart = f"{terms_of(word)[-1]} {sought(following)[0]}"
    return [apart, word[-1] + following[0]] if is_unspaced(word) and is_unspaced(following) else [apart]


@lru_cache(100_000)
def stem(word: str) -> str:
    """Alike for a word's plural, its -ed and -ing forms, and its spelling without accents."""
    word = word[:_LONGEST].replace("++", "plusplus").replace("#", "sharp")
    if not word.isascii():
        word = "".join(char for char in normalize("NFKD", word) if not combining(char))
    if not word.isalpha():
        return word
    word = _ENDING.sub("", _ENDING.sub("", word) if word.endswith("ings") else word)
    if len(word) > 3:
        word = re.sub(r"([bdgmnprt])\1$", r"\1", word.removesuffix("e"))
    return f"{word[:-1]}i" if len(word) > 2 and word.endswith("y") else word


def in_title(term: str) -> str:
    return _MARK + term


def label(name: str, value: str) -> str:
    """A term that no text has, by which the index itself can filter."""
    return f"{_MARK * 2}{hash64(name, value) % 2**40:x}"
