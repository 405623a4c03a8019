"""Chooses the heaviest sentences that a summary has room for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import inf, log
from operator import mul

from webmine.text.analysis import Analysis
from webmine.text.weight import FEATURES, Sentence, sentences
from webmine.text.wordlists import weights

LONGEST_SENTENCE = 600
"""The limit on each sentence where the caller sets none on the summary."""

_CLAUSE_END = re.compile(r"[，；：]|[,;:](?!\d|/)| (?=[-–—]+ )")
_CONTENDERS = 10
_LAST_ROOM = 600

Choice = tuple[int, str]
"""A sentence's place, and as much of its text as is used."""


def write(analysis: Analysis, most: int | None, chars: int | None) -> str:
    candidates = contenders(analysis, most, chars)
    if not candidates:
        return _first_lines(analysis, most or 3, chars or LONGEST_SENTENCE)
    return choose(candidates, weights("summary", analysis.language), most, chars)


def contenders(analysis: Analysis, most: int | None, chars: int | None) -> list[Sentence]:
    """Position weighs so much that a sentence far beyond those that fit would never be chosen."""
    fitting = most or (chars or 0) // 30
    return list(sentences(analysis, first=2 * fitting + 2))


def choose(candidates: Sequence[Sentence], model: Mapping[str, float], most: int | None, chars: int | None) -> str:
    factors = [model[name] for name in FEATURES]
    scores = [sum(map(mul, factors, sentence.features)) for sentence in candidates]
    ranked = _without_repeats(candidates, sorted(range(len(scores)), key=scores.__getitem__, reverse=True))
    if chars is None:
        chosen = [(place, _versions(candidates[place].text, LONGEST_SENTENCE)[-1]) for place in islice(ranked, most)]
    else:
        options = [(place, scores[place], _versions(candidates[place].text, chars)) for place in ranked]
        chosen = _fill(options, most or len(options), chars, model)
    return "".join(text + _separator(text) for _, text in sorted(chosen)).rstrip()


def _without_repeats(candidates: Sequence[Sentence], ranked: list[int]) -> Iterator[int]:
    """Pass over a sentence if a better one has nearly all its terms, and it has most of the better one's."""
    kept: list[Sentence] = []
    for place in ranked:
        sentence = candidates[place]
        if not any(_repeats(sentence, better) for better in kept[-50:]):
            kept.append(sentence)
            yield place


def _repeats(one: Sentence, other: Sentence) -> bool:
    shared = len(one.terms & other.terms)
    return one.text in other.text or other.text in one.text or shared > 0.8 * max(len(one.terms), len(other.terms))


def _fill(
    options: list[tuple[int, float, list[str]]], most: int, chars: int, model: Mapping[str, float]
) -> list[Choice]:
    """Fill the room with the most weight: best first while there is plenty, then by trying every combination."""
    room = chars + all(_separator(text) for _, _, versions in options for text in versions)
    chosen: list[Choice] = []
    rest = []
    for place, weight, versions in options:
        if room - _size(versions[-1]) > _LAST_ROOM and len(chosen) < most:
            chosen.append((place, versions[-1]))
            room -= _size(versions[-1])
        else:
            rest.append((place, weight, versions))
    best: dict[int, tuple[float, list[Choice]]] = {0: (0.0, chosen)}  # by the room used
    for place, weight, versions in rest[:_CONTENDERS]:
        for used, (total, choices) in list(best.items()):
            for text in versions if len(choices) < most else ():
                size, value = used + _size(text), total + (weight + model["cut"] * (len(versions) > 1)) * _size(text)
                if (size <= room or not choices) and value > best.get(size, (-inf,))[0]:
                    best[size] = (value, [*choices, (place, text)])
    del best[0]
    return best[max(best, key=lambda used: best[used][0] / used + model["fullness"] * log(used))][1] if best else chosen


def _versions(text: str, limit: int) -> list[str]:
    """The sentence itself or, if it is over the limit, its beginnings in whole clauses, the longest last."""
    if len(text) <= limit:
        return [text]
    ends = [end.start() for end in _CLAUSE_END.finditer(text, 0, limit + 4) if limit // 5 < end.start() <= limit]
    return [text[:end].rstrip() for end in ends[-8:]] or [_shortened(text, limit)]


def _shortened(text: str, limit: int) -> str:
    words = text[:limit].rpartition(" ")[0]
    return (words if len(words) > limit // 2 else text[: limit - 1]).rstrip() + "…"


def _separator(text: str) -> str:
    end = text.rstrip("\"'”’)」』）")[-1:]
    return "" if end in "。！？" else " " if end in ".!?…" else "\n"


def _size(text: str) -> int:
    return len(text) + len(_separator(text))


def _first_lines(analysis: Analysis, most: int, chars: int) -> str:
    """For a text of nothing but headings, rows or code."""
    lines = list(dict.fromkeys(text.replace("\t", " ") for text, _ in analysis.sentences))[:most]
    while len(lines) > 1 and len("\n".join(lines)) > chars:
        lines.pop()
    return _versions("\n".join(lines), chars)[-1]
