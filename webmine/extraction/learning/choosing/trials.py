"""Running candidates on samples and unlabelled pages. Each result is worked out once."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.likeness import Prototype
from webmine.extraction.learning.locating.lessons import Example
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.locating.search import spot_of
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.candidates import Candidate
from webmine.extraction.selector import Match, Selector
from webmine.extraction.shown import Node
from webmine.extraction.template import absolute


class Found(NamedTuple):
    node: Node
    value: str
    ambiguous: bool
    """Whether the selector also finds another value."""


class Trials:
    def __init__(self, examples: Sequence[Example], evidence: Evidence, several: bool) -> None:
        self.examples, self.evidence, self.several = examples, evidence, several
        self._found: dict[tuple[Candidate, Scope], Found | None] = {}
        self._texts: dict[tuple[object, ...], list[Match]] = {}
        self._prototypes: dict[object, Prototype] = {}
        self._likeness: dict[tuple[object, ...], float] = {}

    def verdict(self, candidate: Candidate, example: Example) -> int:
        """1 for the sample's value, 0 for none, and -1 for another."""
        found = self.found(candidate, example.scope)
        if found is None:
            return 0
        return 1 if example.wanted and example.wanted.matches(found.value) else -1

    def is_harmless(self, candidate: Candidate) -> bool:
        """Whether it gives no sample a wrong value."""
        return all(self.verdict(candidate, example) >= 0 for example in self.examples)

    def found(self, candidate: Candidate, scope: Scope) -> Found | None:
        key = candidate, scope
        if key not in self._found:
            self._found[key] = self._run(candidate.selector, scope)
        return self._found[key]

    def _run(self, selector: Selector, scope: Scope) -> Found | None:
        if not (texts := self._read(selector, scope)):
            return None
        if not (matches := list(islice(selector.cut_all(texts), None if self.several else 2))):
            return None
        values = list(dict.fromkeys(value for _, value in matches))
        value = "\n".join(values) if self.several else values[0]
        value = absolute(value, scope.page.base_url) if selector.absolute else value
        return Found(matches[0][0], value, len(values) > 1 and not self.several)

    def _read(self, selector: Selector, scope: Scope) -> list[Match]:
        """The texts before any cut, which many candidates share."""
        key = scope, selector.xpath, selector.label, selector.column, selector.all
        if key not in self._texts:
            nodes = scope.find(selector.path)
            texts = selector.read(nodes) if any(key[2:]) else ((node, scope.shown(node)) for node in nodes)
            self._texts[key] = list(islice(texts, 100 if self.several else 30))
        return self._texts[key]

    def score(self, candidate: Candidate, scope: Scope) -> float:
        """How like the samples is the value that the candidate finds, from -1 to 1."""
        found = self.found(candidate, scope)
        assert found
        key = candidate.spot, scope, scope.texts.start_of(found.node), found.value
        if key not in self._likeness:
            spot = spot_of(scope, found.node, found.value)
            likeness = self._best_likeness(candidate, spot, found.value) if spot else 0
            self._likeness[key] = max(-1, min(likeness, 2.5 * likeness - 0.8))  # A doubtful value is worse than none.
        return self._likeness[key]

    def _best_likeness(self, candidate: Candidate, spot: Spot, value: str) -> float:
        """One sample may be odd, so a value need only resemble any of those that the candidate gets right."""
        likeness = self.prototype(candidate).likeness(spot, value)
        for example in self.examples[:3] if likeness < 0.7 else ():
            if example.scope is not candidate.spot.scope and self.verdict(candidate, example) > 0:
                likeness = max(likeness, self.prototype(candidate, example.scope).likeness(spot, value))
        return likeness

    def prototype(self, candidate: Candidate, scope: Scope | None = None) -> Prototype:
        """The measure of what a candidate finds in a sample: by default, the one that it was made from."""
        own = self.found(candidate, scope or candidate.spot.scope)
        assert own
        key = (scope, scope.texts.start_of(own.node), own.value) if scope else candidate.spot
        if key not in self._prototypes:
            spot = (spot_of(scope, own.node, own.value) if scope else None) or candidate.spot
            values = [each.wanted.text for each in self.examples if each.wanted and not each.wanted.passage]
            self._prototypes[key] = Prototype(spot, [own.value, *values], self.evidence)
        return self._prototypes[key]
