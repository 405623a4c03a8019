"""Choosing a field's selectors: by the samples first, then by what each candidate does on unlabelled pages."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import islice
from statistics import fmean

from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.trials import Trials
from webmine.extraction.learning.locating.lessons import Example
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.locating.search import spot_of
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.candidates import Candidate, Proposer, is_counting
from webmine.extraction.matching import fold
from webmine.extraction.selector import Selector

_ROUNDS = ((0, 200), (4, 60), (12, 24))  # After this many unlabelled scopes, this many candidates go on.
_PLENTY = 40  # candidates that fit a sample, after which it need propose none of its own
_COST = 0.012  # What a unit of a candidate's cost is worth in likeness.


Votes = dict[tuple[Scope, str], set[Spot]]
"""For a value found in a scope, the spots whose candidates found it."""


class FieldLearner(Trials):
    def __init__(self, examples: Sequence[Example], evidence: Evidence, several: bool = False) -> None:
        super().__init__(examples, evidence, several)
        self.merits = {spot: merit for example in examples for spot, merit in example.spots.items()}
        self.chosen: list[Candidate] = []
        self.candidates = list(self._proposals())

    def learn(self) -> tuple[Selector, ...]:
        """The best selector, then alternatives for the samples and pages that it leaves out."""
        left = [example for example in self.examples if example.wanted]
        while left and (finalists := self._finalists(left)):
            self._adopt(finalists[0])
            left = [example for example in left if self.verdict(finalists[0], example) <= 0]
        if self.chosen and (fallback := self._unprefixed() or self._fallback()):
            self.chosen.append(fallback)
        return tuple(candidate.selector for candidate in self.chosen)

    def result(self, scope: Scope) -> tuple[str | None, float]:
        """The value that the chosen selectors give, and its likeness to the samples."""
        for candidate in self.chosen:
            if found := self.found(candidate, scope):
                own = self.found(candidate, candidate.spot.scope)
                repeated = found.ambiguous and not scope.listed and not (own and own.ambiguous)
                return found.value, self.score(candidate, scope) * (0.3 if repeated else 1)
        return None, 0

    def spot_in(self, scope: Scope) -> Spot | None:
        """Where the chosen selectors find the value."""
        results = (self.found(candidate, scope) for candidate in self.chosen)
        return next((spot_of(scope, found.node, found.value) for found in results if found), None)

    def _adopt(self, candidate: Candidate) -> None:
        """An alternative goes first if an earlier selector would give one of its samples a wrong value."""
        mine = [example for example in self.examples if self.verdict(candidate, example) > 0 and example.wanted]
        shadowed = any(self.verdict(earlier, example) < 0 for earlier in self.chosen for example in mine)
        if not shadowed:
            self.chosen.append(candidate)
        elif self.is_harmless(candidate):
            self.chosen.insert(0, candidate)

    def _proposals(self) -> Iterable[Candidate]:
        cheapest: dict[tuple[object, ...], Candidate] = {}
        for rank, example in enumerate(example for example in self.examples if example.wanted):
            right = (each for each in cheapest.values() if self.verdict(each, example) > 0)
            if not any(islice(right, 0 if rank > 2 else _PLENTY, None)):
                for spot in islice(example.spots, 4 if rank else None):
                    for each in self._proposals_at(spot, example):
                        cheapest.setdefault(tuple(vars(each.selector).values()), each)
        return cheapest.values()

    def _proposals_at(self, spot: Spot, example: Example) -> Iterator[Candidate]:
        assert example.wanted
        proposed = Proposer(spot, example.wanted, self.evidence.is_fixed).candidates()
        cheapest = sorted(proposed, key=lambda each: each.cost)[:250]
        return islice((each for each in cheapest if self.verdict(each, example) > 0), 70)

    def _finalists(self, left: list[Example]) -> list[Candidate]:
        """Of the candidates that do best by the samples, the best on more and more of the unlabelled scopes."""
        useful = [each for each in self.candidates if any(self.verdict(each, example) > 0 for example in left)]
        marks = [self._mark(each, left) for each in useful]
        best = max(marks, default=0)
        running = [each for each, mark in zip(useful, marks, strict=True) if mark == best]
        for count, kept in _ROUNDS:
            roomy = 3 if left[0].scope.listed and count else 1  # A record is far quicker to search than a page.
            running = _varied(self._ranked(running, self.evidence.scopes[:count]), kept * roomy)
        return self._ranked(running, self.evidence.scopes)

    def _mark(self, candidate: Candidate, left: list[Example]) -> float:
        """A point for each sample that it newly gets right, and more off for any that it gets wrong."""
        right = sum(self.verdict(candidate, example) > 0 for example in left)
        return right - 1.5 * sum(self.verdict(candidate, example) < 0 for example in self.examples)

    def _ranked(self, candidates: list[Candidate], scopes: Sequence[Scope]) -> list[Candidate]:
        votes: Votes = defaultdict(set)
        for candidate in candidates:
            for scope in scopes:
                if found := self.found(candidate, scope):
                    votes[scope, found.value].add(candidate.spot)
        return sorted(candidates, key=lambda candidate: -self._worth(candidate, scopes, votes))

    def _worth(self, candidate: Candidate, scopes: Sequence[Scope], votes: Votes) -> float:
        own = self.found(candidate, candidate.spot.scope)
        assert own
        worth = self.merits[candidate.spot] - _COST * candidate.cost - 0.03 * own.ambiguous
        if not scopes:
            return worth
        results = [(scope, found) for scope in scopes if (found := self.found(candidate, scope))]
        changed = [(scope, found) for scope, found in results if found.value != own.value]
        # A text that never changes is a menu's. One that changes in step in two places is the field itself.
        echoes = sum(
            any(spot is not candidate.spot and spot.scope is candidate.spot.scope for spot in votes[scope, found.value])
            for scope, found in changed
        )
        total = sum(self.score(candidate, scope) - 0.05 * found.ambiguous for scope, found in results)
        total += 0.12 * echoes - (0 if changed else 0.15 * len(results))
        stale = sum(self._is_stale(candidate, scope, found.value) for scope, found in results)
        total -= stale * (0.45 if self.prototype(candidate).labelled else 0.95)
        return worth + total / (len(scopes) + 0.5)

    def _is_stale(self, candidate: Candidate, scope: Scope, value: str) -> bool:
        """Whether a text is on every page, and on this one in fewer places than the sample's value is on its own."""
        prototype = self.prototype(candidate)
        if scope.listed or len(value) > 200 or self.evidence.share(value) < 0.9:
            return False
        return scope.count(fold(value)) < min(3, candidate.spot.scope.count(fold(prototype.values[0])))

    def _unprefixed(self) -> Candidate | None:
        """A passage's byline, or a tag such as `【合肥】` before a title, is left off where there is one."""
        best, prototype = self.chosen[0], self.prototype(self.chosen[0])
        is_tag = best.selector.after in ("】", "]") and not best.selector.before and not prototype.labelled
        if not best.selector.after or not (is_tag or prototype.is_passage):
            return None
        whole = Candidate(best.selector.replace(after=None), best.cost, best.spot)
        return None if any(self.verdict(whole, each) for each in self.examples if not each.wanted) else whole

    def _fallback(self) -> Candidate | None:
        """A selector that agrees with the chosen ones, and finds a convincing value where they find none."""
        values = {scope: self.result(scope)[0] for scope in self.evidence.scopes}
        empty = [scope for scope, value in values.items() if value is None][:8]
        gains = {}
        for each in self._possible_fallbacks() if empty else ():
            scores = [self.score(each, scope) for scope in empty if self.found(each, scope)]
            if scores and min(scores) > 0.45 and self.is_harmless(each):
                gains[each] = sum(scores) + self.merits[each.spot] - _COST * each.cost
        return next((each for each in nlargest(25, gains, gains.__getitem__) if self._agrees(each, values)), None)

    def _possible_fallbacks(self) -> list[Candidate]:
        best = self.chosen[0]
        steady = [] if best.selector.column else [each for each in self.candidates if not is_counting(each.selector)]
        if not (self.prototype(best).labelled or best.spot.scope.listed):
            return steady
        # Where a value's label is missing, so is the value, though the sample may show the same text elsewhere.
        places = {(spot.scope, spot.start) for example in self.examples if (spot := self.spot_in(example.scope))}
        return [each for each in steady if (each.spot.scope, each.spot.start) in places]

    def _agrees(self, candidate: Candidate, values: dict[Scope, str | None]) -> bool:
        pairs = [(value, self.found(candidate, scope)) for scope, value in values.items() if value]
        same = [fold(value) == fold(found.value) for value, found in pairs if found]
        given = {found.value for scope in (*values, candidate.spot.scope) if (found := self.found(candidate, scope))}
        return fmean(same or [1]) >= 0.8 and (len(given) > 1 or candidate.spot is self.chosen[0].spot)


def field_learners(
    samples: Sequence[Mapping[str, Example]], evidence: Evidence, several: Collection[str]
) -> dict[str, FieldLearner]:
    """One for each field that a sample names. Those in `several` take every value that there is."""
    return {
        name: FieldLearner([each[name] for each in samples if name in each], evidence, name in several)
        for name in dict.fromkeys(name for each in samples for name in each)
    }


def _varied(ranked: list[Candidate], count: int) -> list[Candidate]:
    """The best candidates, and the best few of every spot, which may yet prove better on later pages."""
    seen: dict[Spot, int] = defaultdict(int)
    kept = []
    for rank, candidate in enumerate(ranked):
        seen[candidate.spot] += 1
        if rank < count or seen[candidate.spot] <= count // 20:
            kept.append(candidate)
    return kept
