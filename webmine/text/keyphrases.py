"""Ranks a text's phrases with a small linear model, and spells the best as the text does."""

from collections.abc import Iterable, Mapping
from math import log
from operator import mul
from typing import get_args

from webmine.text.analysis import Analysis
from webmine.text.phrases import Phrases
from webmine.text.tokens import join
from webmine.text.word import Role
from webmine.text.wordlists import weights

MEASURES = (
    "count",
    "phrase_count",
    "runs",
    "in_title",
    "title_share",
    "position",
    "rarity",
    "characters",
    "chance",
    "is_title",
)
_SHAPES = [[f"{length}_words_{min(size, 8)}_long" for size in range(9)] for length in range(5)]
_ROLES = {role: (f"only_{role}", f"first_{role}", f"last_{role}") for role in get_args(Role)}

Features = tuple[tuple[float, ...], tuple[str, ...]]
"""A value for each of `MEASURES`, and the names of the traits that a phrase has."""


def keywords(analysis: Analysis, top: int) -> list[str]:
    return best(analysis, weights("keywords", analysis.language), top)


def best(analysis: Analysis, model: Mapping[str, float], top: int) -> list[str]:
    phrases = Phrases(analysis)
    factors = [model[name] for name in MEASURES]
    scores = {}
    for phrase, words in phrases.candidates(max(top, 10)).items():
        measures, traits = features(phrases, phrase, words)
        scores[f" {phrase} "] = sum(map(mul, factors, measures)) + sum(map(model.get, traits, (0, 0, 0)))
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [spelling(analysis, phrase) for phrase in distinct(ranked, top)]


def features(phrases: Phrases, phrase: str, words: list[str]) -> Features:
    analysis, length, spaced = phrases.analysis, len(words), f" {phrase} "
    first, last = analysis.vocabulary.word[words[0]], analysis.vocabulary.word[words[-1]]
    count, characters = phrases.occurrences(phrase, words), len(phrase) - length + 1
    measures = (
        log(count),
        log(count) * (length > 1),
        log(1 + phrases.runs.get(phrase, 0)),
        spaced in phrases.title,
        len(analysis.title_terms.intersection(words)) / length,
        log(4 + max(phrases.order[words[0]], phrases.order[words[-1]])),
        min(first.rarity, last.rarity),
        log(characters),
        log(len(analysis.tokens)) * (count == 1),  # the longer the text, the less one mention means
        length > 1 and spaced == phrases.title,
    )
    shape = _SHAPES[length][min(characters, 8) if analysis.language == "zh" else 0]
    if length == 1:
        return measures, (shape, _ROLES[first.role][0])
    return measures, (shape, _ROLES[first.role][1], _ROLES[last.role][2])


def distinct(ranked: Iterable[str], top: int) -> list[str]:
    """The first phrases that are neither part of a better one nor a better phrase made longer."""
    chosen: list[str] = []
    for phrase in ranked:
        if len(chosen) == top:
            break
        for better in chosen:
            if phrase in better or (better in phrase and better.count(" ") > 2):
                break
        else:
            chosen.append(phrase)
    return chosen


def spelling(analysis: Analysis, phrase: str) -> str:
    """The phrase as it is first written within a sentence, where a capital letter means a name."""
    stream = analysis.stream
    start = stream.find(phrase, stream.index("\n"))
    if start > 0 and stream[start - 1] == "\n" and analysis.language == "en":
        start = stream.rfind(phrase)
    index = stream.count(" ", 0, start if start > 0 else stream.index(phrase))
    return join(analysis.tokens[index : index + phrase.count(" ") - 1])
