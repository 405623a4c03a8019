"""How unlike two values look, whatever they say."""

import re
from functools import lru_cache
from math import log
from typing import NamedTuple

from webmine.extraction.matching import fold

_DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?[\s\d:]*")


class Form(NamedTuple):
    digits: float
    length: float
    pattern: frozenset[str]


@lru_cache(maxsize=8192)
def _form(text: str) -> Form:
    folded = fold(text[:300]) or " "
    runs = re.sub(r"[^\W\d]+", lambda word: "a" if len(word[0]) > 2 else word[0], folded)
    runs = "^" + re.sub(r"\d+(?:[.,]\d+)*", "9", runs) + "$"
    digits = sum(map(str.isdigit, folded)) / len(folded)
    return Form(digits, log(len(text) + 3), frozenset(runs[index : index + 2] for index in range(len(runs) - 1)))


def unlikeness(one: str, other: str) -> float:
    """From 0 to 1. Punctuation and units count only where digits make a value formal, as in a date or price."""
    first, second = _form(one), _form(other)
    formal = min(1.0, 2.5 * max(first.digits, second.digits))
    pattern = 1 - len(first.pattern & second.pattern) / len(first.pattern | second.pattern)
    length = max(0.0, abs(first.length - second.length) - 0.4) / 2.5
    return min(1.0, 0.7 * formal * pattern + 0.4 * abs(first.digits - second.digits) + length)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def has_words_beside_date(text: str) -> bool:
    return bool(_DATE.search(text) and re.search(r"[^\W\d]{2}", _DATE.sub(" ", text)))
