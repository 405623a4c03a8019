"""What is rising and falling: shares in the latest third of the periods, against those before.

Shares are compared, not counts, so a site that removes its old pages does not make everything rise.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from webmine.analysis.chance import discoveries
from webmine.analysis.facts import holders
from webmine.analysis.findings import Fact, Shift
from webmine.analysis.tables import Facet
from webmine.analysis.trends.periods import Periods
from webmine.analysis.vectors import Numbers, Vectors, sums

_FEWEST_ROWS = 8
_MOST_TESTED = 10_000
_MOST_SHOWN = 10  # in each direction
_LEAST_RATIO = 1.5


def value_shifts(field: str, facet: Facet, periods: Periods) -> list[Shift]:
    """Only rows that have the field count, or a field added to a template would make all its values rise."""
    periods = replace(periods, of_row=np.where([bool(values) for values in facet], periods.of_row, -1))
    common = [each for each in holders(facet).items() if len(each[1]) >= _FEWEST_ROWS][:_MOST_TESTED]
    counts = np.array([periods.counts(rows) for _, rows in common])
    return _shifts([Fact(field, "=", value) for value, _ in common], counts, periods)


def term_shifts(vectors: Vectors, periods: Periods) -> list[Shift]:
    present = vectors.rows[:, :_MOST_TESTED]  # the terms are in order of how many pages have them
    present.data = np.ones_like(present.data)
    counts = sums(present, periods.of_row, periods.count).T.astype(int)
    common = [index for index in np.flatnonzero(counts.sum(1) >= _FEWEST_ROWS) if len(vectors.terms[index]) > 1]
    return _shifts([Fact("", "=", vectors.terms[index]) for index in common], counts[common], periods)


def _shifts(items: Sequence[Fact], counts: Numbers, periods: Periods) -> list[Shift]:
    """`counts` has a row for each item and a column for each period."""
    from scipy.stats import hypergeom

    totals, split = periods.counts(), periods.count - max(periods.count // 3, 2)
    if not items or min(totals[:split].sum(), totals[split:].sum()) < _FEWEST_ROWS:
        return []
    hits = counts[:, split:].sum(1)
    before, lately = counts[:, :split].sum(1) / totals[:split].sum(), hits / totals[split:].sum()
    drawn = hypergeom(totals.sum(), counts.sum(1), totals[split:].sum())
    chances = np.minimum(2 * np.minimum(drawn.sf(hits - 1), drawn.cdf(hits)), 1)
    real = np.array(discoveries(chances.tolist()))
    order = np.lexsort((-abs(lately - before), chances))
    shifts = []
    for moved in (lately >= _LEAST_RATIO * before, before >= _LEAST_RATIO * lately):
        for index in order[(real & moved)[order]][:_MOST_SHOWN]:
            shares = [
                float(count / total) if total else None for count, total in zip(counts[index], totals, strict=True)
            ]
            shifts.append(
                Shift(items[index], periods.starts()[split], float(before[index]), float(lately[index]), shares)
            )
    return shifts
