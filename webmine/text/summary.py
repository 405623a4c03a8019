"""Chooses the heaviest sentences that a summary has room for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import inf, log
from operator import mul
from typing import NamedTuple

from webmine.text.analysis import Analysis
from webmine.text.clauses import separator, versions
from webmine.text.weight import Features, Sentence, sentences
from webmine.text.wordlists import weights

LONGEST_SENTENCE = 600
"""The limit on each sentence where the caller sets none on the summary."""

# Combinations are tried only for this much of the room and this many sentences, so a long summary stays cheap.
_LAST_ROOM = 300
_LAST_OPTIONS = 10
_COMPARED = 50

Model = Mapping[str, float]
Choice = tuple[int, str]
"""A sentence's place, and as much of its text as is used."""


class Option(NamedTuple):
    place: int
    score: float
    versions: list[str]


def write(analysis: Analysis, most: int | None, chars: int | None) -> str:
    """A summary of at most `most` sentences and `chars` characters. One of the two must be given."""
    candidates = contenders(analysis, most, chars)
    if not candidates:
        return _first_lines(analysis, most, chars or LONGEST_SENTENCE)
    return choose(candidates, weights("summary", analysis.language), most, chars)


def contenders(analysis: Analysis, most: int | None, chars: int | None) -> list[Sentence]:
    """Position weighs so much that a sentence far beyond those that fit would hardly ever be chosen."""
    fitting = most or (chars or 0) // 30
    return list(sentences(analysis, first=2 * max(fitting, 3) + 2))


def choose(candidates: Sequence[Sentence], model: Model, most: int | None, chars: int | None) -> str:
    factors = [model[name] for name in Features._fields]
    scores = [sum(map(mul, factors, sentence.features)) for sentence in candidates]
    ranked = _without_repeats(candidates, sorted(range(len(scores)), key=scores.__getitem__, reverse=True))
    options = (Option(n, scores[n], versions(candidates[n].text, chars or LONGEST_SENTENCE)) for n in ranked)
    if chars is None:
        chosen = [(option.place, option.versions[-1]) for option in islice(options, most)]
    else:
        chosen = _fill(list(options), model, most or len(candidates), chars)
    return "".join(text + separator(text) for _, text in sorted(chosen)).rstrip()


def _without_repeats(candidates: Sequence[Sentence], ranked: list[int]) -> Iterator[int]:
    kept: list[Sentence] = []
    texts: set[str] = set()
    for place in ranked:
        sentence = candidates[place]
        if sentence.text not in texts and not any(_repeats(sentence, better) for better in kept[-_COMPARED:]):
            kept.append(sentence)
            texts.add(sentence.text)
            yield place


def _repeats(one: Sentence, other: Sentence) -> bool:
    """Numbers are no terms, so short sentences that differ only in a date or a sum are compared by their text."""
    shared = len(one.terms & other.terms)
    alike = shared >= 5 and shared > 0.8 * max(len(one.terms), len(other.terms))
    return alike or one.text in other.text or other.text in one.text


def _fill(options: list[Option], model: Model, most: int, chars: int) -> list[Choice]:
    """Take the best sentences while there is plenty of room, then the combination that uses the rest best."""
    room = chars + all(separator(text) for option in options for text in option.versions)  # the last needs none
    chosen: list[Choice] = []
    rest = []
    for option in options:
        if room - _size(option.versions[-1]) > _LAST_ROOM and len(chosen) < most:
            chosen.append((option.place, option.versions[-1]))
            room -= _size(option.versions[-1])
        else:
            rest.append(option)
    return chosen + _best_combination(rest[:_LAST_OPTIONS], model, most - len(chosen), room, alone=not chosen)


def _best_combination(options: list[Option], model: Model, most: int, room: int, alone: bool) -> list[Choice]:
    """A knapsack. A combination is worth its mean score a character, and more the fuller it is."""
    by_size: dict[int, tuple[float, list[Choice]]] = {0: (0.0, [])}
    for place, score, texts in options:
        score += model["cut"] * (len(texts) > 1)
        for used, (total, choices) in list(by_size.items()):
            for text in texts if len(choices) < most else ():
                size, value = used + _size(text), total + score * _size(text)
                if (size <= room or (alone and not used)) and value > by_size.get(size, (-inf,))[0]:
                    by_size[size] = (value, [*choices, (place, text)])
    best = max(by_size, key=lambda size: by_size[size][0] / size + model["fullness"] * log(size) if size else -inf)
    return by_size[best][1]


def _size(text: str) -> int:
    return len(text) + len(separator(text))


def _first_lines(analysis: Analysis, most: int | None, chars: int) -> str:
    """For a text of nothing but headings, rows or code."""
    lines = "\n".join(islice(dict.fromkeys(text.replace("\t", " ") for text, _ in analysis.sentences), most))
    if len(lines) <= chars:
        return lines
    return lines[: chars + 1].rpartition("\n")[0] or versions(lines, chars)[-1]
