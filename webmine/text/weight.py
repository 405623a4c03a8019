"""The weight of a sentence: its term weights over its length and clause count, scaled for where and how it stands.

The logarithm of the weight is linear in `Features`, and `data/summary.json` holds the factors.
"""

import re
from collections.abc import Iterator
from math import fsum, log
from typing import NamedTuple

from webmine.text import cues
from webmine.text.analysis import Analysis

_MARK = re.compile(r"[^\w ]")


class Features(NamedTuple):
    terms: float
    new_terms: float
    recurring_terms: float
    length: float
    long: float
    short: float
    clauses: float
    marks: float
    position: float
    last: bool
    title: float
    cue: int
    aside: bool
    dependent: bool
    boilerplate: bool
    fragment: int


class Sentence(NamedTuple):
    text: str
    terms: set[str]
    features: Features


def sentences(analysis: Analysis, first: int) -> Iterator[Sentence]:
    """The first sentences and list items, and any conclusion, which ranks as if it stood second."""
    seen: set[str] = set()
    for position, (text, whole, line) in enumerate(_prose(analysis)):
        if text.startswith(cues.CONCLUSIONS):
            position = min(position, 1)
        if position < first:
            terms = set(line.split())
            features = _features(analysis, text, whole, line.count(" "), terms, terms - seen, position)
            yield Sentence(text if position else cues.without_dateline(text), terms, features)
            seen |= terms


def _prose(analysis: Analysis) -> Iterator[tuple[str, bool, str]]:
    """Each text, whether it is a whole sentence, and its line of the stream."""
    for (text, kind), line in zip(analysis.sentences, analysis.stream.split("\n")[1:], strict=False):
        if kind in ("sentence", "fragment") and text != analysis.title:
            yield text, kind == "sentence", line


def _features(
    analysis: Analysis, text: str, whole: bool, length: int, terms: set[str], new: set[str], position: int
) -> Features:
    # fsum gives the same total in whatever order a set yields its terms.
    weigh, chinese = analysis.weights.__getitem__, analysis.language == "zh"
    return Features(
        log(1 + fsum(map(weigh, terms))),
        log(1 + fsum(map(weigh, new))),
        log(1 + len(terms) - list(map(analysis.counts.__getitem__, terms)).count(1)),
        log(length),
        length / 20,
        max(0, 10 - length) / 4,
        log(1 + text.count(",") + text.count("，") + text.count("；")),
        5 * len(_MARK.findall(text)) / length if chinese else 0,
        log(1 + position),
        chinese and text is analysis.sentences[-1][0],
        len(terms & analysis.title_terms) / (len(analysis.title_terms) or 1),
        cues.strength(text, chinese),
        bool(cues.ASIDE.search(text)),
        text.startswith(cues.DEPENDENT),
        text.startswith(cues.BOILERPLATE) or (chinese and bool(cues.CHINESE_BOILERPLATE.search(text))),
        (not whole) + text.endswith((":", "：")),  # worse still if it only leads into something else
    )
