"""Counts and medians by group and over time, and where they are heading."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from webmine.analysis.chance import discoveries
from webmine.analysis.facts import holders
from webmine.analysis.findings import Breakdown, Group, Series, Trends
from webmine.analysis.tables import Measure, Table
from webmine.analysis.trends.forecast import AHEAD, forecast
from webmine.analysis.trends.periods import FEWEST_PERIODS, Periods, cut
from webmine.analysis.trends.shifts import term_shifts, value_shifts
from webmine.analysis.vectors import Numbers, Vectors

_MOST_FACETS, _MOST_MEASURES, _MOST_GROUPS = 3, 4, 12
_FEWEST_FOR_MEDIAN = 3
_FEWEST_IN_SERIES = 15


def find_trends(table: Table, today: date, vectors: Vectors | None = None) -> Trends:
    """`vectors` has the table's rows, if they are pages."""
    trends = Trends(table.template, len(table.days), sum(map(bool, table.days)), table.dated_by)
    groups = {name: holders(facet) for name, facet in list(table.facets.items())[:_MOST_FACETS]}
    measures = [None, *table.measures[:_MOST_MEASURES]]
    for measure in measures:
        trends.breakdowns += filter(None, (_breakdown(name, each, measure) for name, each in groups.items()))
    if periods := cut(table.days, today):
        trends.series = [each for measure in measures for each in _judged(_all_series(table, periods, groups, measure))]
        trends.shifts = [each for name, facet in table.facets.items() for each in value_shifts(name, facet, periods)]
        trends.shifts += term_shifts(vectors, periods) if vectors else []
    return trends


def _commonest(groups: dict[str, list[int]], measure: Measure | None) -> list[tuple[str, list[int]]]:
    """The groups that have the most values of the measure, with just the rows that have one."""
    measured = [(name, [row for row in rows if not measure or row in measure.values]) for name, rows in groups.items()]
    return sorted(measured, key=lambda each: -len(each[1]))[:_MOST_GROUPS]


def _breakdown(by: str, groups: dict[str, list[int]], measure: Measure | None) -> Breakdown | None:
    found = [
        Group(name, len(rows), _median(measure, rows) if measure else None)
        for name, rows in _commonest(groups, measure)
        if len(rows) >= (_FEWEST_FOR_MEDIAN if measure else 1)
    ]
    found.sort(key=lambda group: -(group.median or 0))
    return Breakdown(by, measure.name if measure else None, found) if len(found) > 1 else None


def _median(measure: Measure, rows: Sequence[int] | Numbers) -> float:
    return float(np.median([measure.values[row] for row in rows])) if len(rows) >= _FEWEST_FOR_MEDIAN else np.nan


def _all_series(
    table: Table, periods: Periods, groups: dict[str, dict[str, list[int]]], measure: Measure | None
) -> Iterator[Series]:
    everything = list(measure.values if measure else range(len(table.days)))
    parts = [(by, name, rows) for by, each in groups.items() for name, rows in _commonest(each, measure)]
    for by, group, rows in [(None, None, everything), *parts]:
        values = _values(periods, np.array(rows, int), measure)
        if periods.counts(rows).sum() >= _FEWEST_IN_SERIES and np.isfinite(values).sum() >= FEWEST_PERIODS:
            known = [None if np.isnan(value) else value for value in values.tolist()]
            series = Series(
                table.template, measure.name if measure else None, by, group, periods.unit, periods.starts(), known
            )
            series.forecast = forecast(values, periods.unit, periods.starts(AHEAD)[-AHEAD:])
            yield series


def _values(periods: Periods, rows: Numbers, measure: Measure | None) -> Numbers:
    if not measure:
        return periods.counts(rows.tolist()).astype(float)
    return np.array([_median(measure, rows[periods.of_row[rows] == period]) for period in range(periods.count)])


def _judged(found: Iterator[Series]) -> list[Series]:
    """Mann and Kendall's test gives the direction, and Theil and Sen's line the slope: one odd period sways neither."""
    from scipy.stats import kendalltau, theilslopes

    series, chances, signs = list(found), [], []
    for each in series:
        times, values = zip(
            *((time, value) for time, value in enumerate(each.values) if value is not None), strict=True
        )
        test = kendalltau(times, values)
        each.slope = float(theilslopes(values, times).slope) or float(np.polyfit(times, values, 1)[0].round(9))
        chances.append(float(np.nan_to_num(test.pvalue, nan=1)))
        signs.append(test.statistic * each.slope > 0)
    # The whole is one question, and its many groups are another.
    wholes = sum(each.by is None for each in series)
    stands = discoveries(chances[:wholes]) + discoveries(chances[wholes:])
    for each, real, agreed in zip(series, stands, signs, strict=True):
        each.direction = "steady" if not (real and agreed) else "rising" if each.slope > 0 else "falling"
    return series
