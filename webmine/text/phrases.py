"""Finds the words and phrases that could be a text's keywords.

A phrase is its terms with single spaces between them. A run is a phrase that has a gap on either side in the text.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from webmine.text.analysis import Analysis

LONGEST_PHRASE = 4
_LONGEST_RUN = 10
_SAYS_LITTLE = {"vague", "letter", "modifier"}


class Phrases:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.title = analysis.stream.partition("\n")[0]
        self.runs = Counter(_runs(analysis.stream))
        self.order = dict(zip(analysis.counts, count()))

    def candidates(self, top: int) -> dict[str, list[str]]:
        """The heaviest words, the user's own, the parts of the title, and the phrases in the heaviest runs."""
        weights = self.analysis.weights
        heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:top]
        own = filter(self.analysis.vocabulary.own.__contains__, weights) if self.analysis.vocabulary.own else ()
        found = {term: [term] for term in (*heaviest, *own)}
        for run in _runs(self.title):
            found.update(_parts(run.split(), shortest=1))
        for run in self._heaviest_runs(top):
            found.update(self._phrases_in(run))
        return {phrase: words for phrase, words in found.items() if self._names_something(words)}

    def occurrences(self, phrase: str, words: list[str]) -> int:
        counts = self.analysis.counts
        most = min(counts[words[0]], counts[words[-1]])
        if len(words) == 1 or most == 1 or most == self.runs.get(phrase):
            return most
        return self.analysis.stream.count(f" {phrase} ")

    def _heaviest_runs(self, top: int) -> list[str]:
        weight, weights = self.analysis.weights, {}
        for run, times in self.runs.items():
            if " " in run:
                words = run.split()
                weights[run] = times * (weight[words[0]] + weight[words[-1]])
        return [self._trimmed(run) for run in sorted(weights, key=weights.__getitem__, reverse=True)[:top]]

    def _trimmed(self, run: str) -> str:
        """A run that occurs once, without the verb or plain adjective that it starts with: "(build) dashboards"."""
        first, _, rest = run.partition(" ")
        role, rarity = self.analysis.vocabulary.word[first]
        loose = role == "verb" or (role == "modifier" and rarity < 0.3)
        if not loose or self.runs[run] > 1 or self.analysis.counts[first] > 2:
            return run
        self.runs[rest] += 1
        return rest

    def _phrases_in(self, run: str) -> dict[str, list[str]]:
        words = run.split()
        parts = _parts(words, shortest=2) if len(words) > 2 else ()
        found = {phrase: part for phrase, part in parts if self.occurrences(phrase, part) > 1}
        if len(words) <= LONGEST_PHRASE and (self.runs[run] > 1 or not (found or self._is_chance(words))):
            found[run] = words
        return found

    def _is_chance(self, words: list[str]) -> bool:
        """Whether words that meet once are unlikely to be a phrase.

        They start with a character left over from another word, or have a past tense or a user's own term in them.
        """
        if len(words[0]) == 1 and not words[0].isascii():
            return True
        past = any(word.endswith("ed") and "-" not in word for word in words[1:-1])
        return past or not self.analysis.vocabulary.own.isdisjoint(words)

    def _names_something(self, words: list[str]) -> bool:
        word = self.analysis.vocabulary.word
        last = word[words[-1]].role
        if last not in _SAYS_LITTLE:
            return True
        return last != "modifier" and any(word[term].rarity > 0.3 for term in words[:-1])


def _runs(stream: str) -> Iterator[str]:
    return filter(None, map(str.strip, stream.replace("\n", "").split("  ")))


def _parts(words: list[str], shortest: int) -> Iterator[tuple[str, list[str]]]:
    words = words[:_LONGEST_RUN]
    for length in range(shortest, min(len(words), LONGEST_PHRASE) + 1):
        for start in range(len(words) - length + 1):
            part = words[start : start + length]
            yield " ".join(part), part
