"""Association rules with one or two conditions, without those that are trivial, redundant or likely to be chance.

A set of rows is an integer with a bit for each, so counting a rule is an AND.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb, log

import numpy as np

from webmine.analysis.chance import LEVEL, surprise
from webmine.analysis.facts import Holders, all_facts, bound_fields
from webmine.analysis.findings import Fact, Rule
from webmine.analysis.tables import Facet, Table

_FEWEST_MATCHES, _LEAST_SUPPORT, _LEAST_CONFIDENCE, _LEAST_LIFT = 5, 0.002, 0.5, 1.2
_MOST_FACTS, _MOST_PAIRS, _MOST_RULES = 400, 2_000, 100
_GAIN = 0.1  # in confidence, that a second condition must bring
_SAME_ROWS = 0.7
_RULES_A_CONSEQUENT = 3


def find_rules(table: Table, keywords: Facet) -> list[Rule]:
    """Strongest first. Each language is mined by itself, or every two Chinese values would go together."""
    facts, bound, chinese = all_facts(table, keywords), bound_fields(table), np.array(table.chinese, bool)
    rules = [rule for part in (chinese, ~chinese) for rule in Miner(table.template, facts, part, bound).rules()]
    return sorted(rules, key=_rank)[:_MOST_RULES]


class Miner:
    def __init__(self, template: str | None, facts: Holders, part: np.ndarray, bound: set[frozenset[str]]) -> None:
        self._template, self._bound, self._total = template, bound, int(part.sum())
        self._least = max(_FEWEST_MATCHES, _LEAST_SUPPORT * self._total)
        common = {fact: size for fact, rows in facts.items() if len(rows) >= self._least <= (size := part[rows].sum())}
        best = sorted(common, key=lambda fact: (not fact.field, -common[fact], fact))[:_MOST_FACTS]
        self._rows = {fact: _bits(facts[fact], part) for fact in best}
        self._sizes = {fact: rows.bit_count() for fact, rows in self._rows.items()}
        self._words = {fact: _words(fact.value) for fact in best}
        self._partners: dict[Fact, dict[Fact, int]] = {fact: {} for fact in best}
        for a, b in combinations(best, 2):
            if (both := (self._rows[a] & self._rows[b]).bit_count()) >= self._least and not self._trivial(a, b):
                self._partners[a][b] = self._partners[b][a] = both

    def rules(self) -> list[Rule]:
        """A rule that is about much the same rows as a stronger one is that rule in other words."""
        kept: dict[Rule, int] = {}
        consequents: Counter[Fact] = Counter()
        for rule in sorted([*self._simple(), *self._compound()], key=lambda rule: (len(rule.given), _rank(rule))):
            rows = self._rows[rule.then] & self._rows[rule.given[0]] & self._rows[rule.given[-1]]
            if (
                len(kept) < 2 * _MOST_RULES
                and consequents[rule.then] < _RULES_A_CONSEQUENT
                and all((rows & other).bit_count() < _SAME_ROWS * (rows | other).bit_count() for other in kept.values())
            ):
                kept[rule] = rows
                consequents[rule.then] += 1
        return list(kept)

    def _trivial(self, a: Fact, b: Fact) -> bool:
        """One says the other, as "Beijing" does city = Beijing. Or they are two keywords that make one phrase."""
        if frozenset((a.field, b.field)) in self._bound:
            return True
        if a.relation != "=" or b.relation != "=" or (a.field and b.field and a.value != b.value):
            return False
        both = (self._rows[a] & self._rows[b]).bit_count()
        return bool(self._words[a] & self._words[b]) or both >= 0.9 * max(self._sizes[a], self._sizes[b])

    def _simple(self) -> Iterator[Rule]:
        limit = LEVEL / max(comb(len(self._rows), 2), 1)
        for given, partners in self._partners.items():
            for then, both in partners.items():
                rule = self._rule((given,), then, both, self._sizes[given])
                if rule and surprise(both, self._sizes[given], self._sizes[then], self._total) < limit:
                    yield rule

    def _compound(self) -> Iterator[Rule]:
        """Each condition must add to what the other says alone."""
        pairs = [(both, a, b) for a, partners in self._partners.items() for b, both in partners.items() if a < b]
        pairs = sorted(pairs, reverse=True)[:_MOST_PAIRS]
        limit = LEVEL / max(len(pairs) * len(self._rows), 1)
        for size, a, b in pairs:
            rows = self._rows[a] & self._rows[b]
            for then, with_a in self._partners[a].items():
                if min(with_a, with_b := self._partners[b].get(then, 0)) < _LEAST_CONFIDENCE * size:
                    continue
                rule = self._rule((a, b), then, (rows & self._rows[then]).bit_count(), size)
                if rule and all(
                    rule.confidence >= both / alone + _GAIN and surprise(rule.matches, size, both, alone) < limit
                    for both, alone in ((with_a, self._sizes[a]), (with_b, self._sizes[b]))
                ):
                    yield rule

    def _rule(self, given: tuple[Fact, ...], then: Fact, matches: int, size: int) -> Rule | None:
        lift = matches / size * self._total / self._sizes[then]
        if matches < self._least or matches / size < _LEAST_CONFIDENCE or lift < _LEAST_LIFT:
            return None
        return Rule(self._template, given, then, matches, matches / self._total, matches / size, lift)


def _rank(rule: Rule) -> tuple[object, ...]:
    """Rules about fields come before those about keywords, and then the best attested."""
    keywords = sum(not fact.field for fact in (*rule.given, rule.then))
    return keywords, -round(rule.matches * log(rule.lift), 6), -rule.confidence, rule.given, rule.then


def _bits(rows: list[int], part: np.ndarray) -> int:
    flags = np.zeros(len(part), bool)
    flags[rows] = True
    return int.from_bytes(np.packbits(flags[part]).tobytes())


def _words(value: str) -> set[str]:
    """Stems of words, and pairs of Chinese characters."""
    latin = {word.rstrip("s")[:6] for word in re.findall(r"[a-z0-9]+", value.lower())}
    return latin | set(re.findall(r"(?=([\u3400-\u9fff]{2}))", value)) | {value.lower()}
