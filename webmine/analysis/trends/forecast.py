"""A simple forecast. Each method is tried on the series' own past, and the one that missed least is used."""

from collections.abc import Callable
from datetime import date

import numpy as np

from webmine.analysis.findings import Forecast, Unit
from webmine.analysis.vectors import Numbers

Method = Callable[[Numbers, int], float]
"""From the values so far, the value so many periods ahead."""

AHEAD = 3
FEWEST_KNOWN = 8
_MOST_TRIALS = 12
_WINDOW = 12
_SEASONS = {"day": 7, "month": 12}
_WORTHWHILE = 0.9  # a bolder method must miss this much less, or its win may be luck


def forecast(values: Numbers, unit: Unit, starts: list[date]) -> Forecast | None:
    """`starts` are those of the periods to come."""
    values = values[max(np.flatnonzero(np.isnan(values)), default=-1) + 1 :]  # since the last gap
    if len(values) < FEWEST_KNOWN:
        return None
    origins = range(max(len(values) // 2, len(values) - _MOST_TRIALS), len(values))
    methods: dict[str, Method] = {"average": _average, "recent": _recent, "line": _line}
    if origins.start >= (season := _SEASONS.get(unit, len(values))):
        methods["season"] = lambda known, ahead: float(known[ahead - 1 - season])
    misses = {name: _misses(method, values, origins) for name, method in methods.items()}
    best = min(misses, key=lambda name: misses[name].mean() * (_WORTHWHILE if name == "average" else 1))
    floor = 0 if values.min() >= 0 else -np.inf
    expected = [float(max(methods[best](values, ahead), floor)) for ahead in range(1, AHEAD + 1)]
    return Forecast(best, starts, expected, misses[best].tolist(), len(origins))


def _misses(method: Method, values: Numbers, origins: range) -> Numbers:
    """The mean miss for each period ahead. A farther period is never taken to be easier."""
    misses = [
        np.mean(
            [
                abs(method(values[:known], ahead) - values[known + ahead - 1])
                for known in origins[: len(origins) - ahead + 1]
            ]
        )
        for ahead in range(1, AHEAD + 1)
    ]
    return np.maximum.accumulate(misses)


def _average(known: Numbers, ahead: int) -> float:
    return float(known[-_WINDOW:].mean())


def _recent(known: Numbers, ahead: int) -> float:
    return float(known[-3:].mean())


def _line(known: Numbers, ahead: int) -> float:
    latest = known[-_WINDOW:]
    slope, start = np.polyfit(np.arange(len(latest)), latest, 1)
    return float(start + slope * (len(latest) - 1 + ahead))
