"""What is true of each record or page, as facts for association rules."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from webmine.analysis.findings import Fact
from webmine.analysis.tables import Facet, Measure, Table

Holders = dict[Fact, list[int]]
"""The rows of which each fact is true."""

_FIXED = 0.98


def _facet_facts(table: Table) -> Holders:
    return {
        Fact(name, "=", value): rows for name, facet in table.facets.items() for value, rows in holders(facet).items()
    }


def all_facts(table: Table, keywords: Facet) -> Holders:
    facts = _facet_facts(table) | {Fact("", "=", word): rows for word, rows in holders(keywords).items()}
    for measure in table.measures:
        facts |= _thirds(measure)
    return facts


def holders(facet: Facet) -> dict[str, list[int]]:
    """The rows of each value, commonest first."""
    found = defaultdict(list)
    for row, values in enumerate(facet):
        for value in values:
            found[value].append(row)
    return dict(sorted(found.items(), key=lambda each: (-len(each[1]), each[0])))


def bound_fields(table: Table) -> set[frozenset[str]]:
    """Pairs of fields of which one fixes the other, as a city does its province. No rule between them is news."""
    facets = table.facets.items()
    return {frozenset((a, b)) for a, first in facets for b, second in facets if a != b and _fixes(first, second)}


def _fixes(first: Facet, second: Facet) -> bool:
    pairs = Counter((a, b) for a, b in zip(first, second, strict=True) if a and b)
    usual, total = Counter[Sequence[str]](), Counter[Sequence[str]]()
    for (value, _), number in pairs.items():
        usual[value] = max(usual[value], number)
        total[value] += number
    repeated = [value for value, number in total.items() if number > 1]
    return bool(repeated) and sum(map(usual.__getitem__, repeated)) >= _FIXED * sum(map(total.__getitem__, repeated))


def _thirds(measure: Measure) -> Holders:
    values = list(measure.values.values())
    low, high = np.quantile(values, 1 / 3, method="lower"), np.quantile(values, 2 / 3, method="higher")
    if low == high:
        return {}
    at_most, at_least = (f"{limit:,.12g} {measure.unit}".strip() for limit in (low, high))
    return {
        Fact(measure.field, "≤", at_most): [row for row, value in measure.values.items() if value <= low],
        Fact(measure.field, "≥", at_least): [row for row, value in measure.values.items() if value >= high],
    }
