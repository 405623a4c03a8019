"""The geometry of line charts. The template draws them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log10

from webmine.analysis.findings import Series
from webmine.analysis.report.wording import number, period

Point = tuple[float, float]
_TOP, _BOTTOM, _RIGHT = 10, 24, 12
_DIGIT = 6.6  # the width of one, in the charts' font


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    left: float
    levels: list[tuple[float, str]]
    dates: list[tuple[float, str, str]]  # x, text and anchor
    line: str
    dots: list[tuple[float, float, str]]
    ahead: str
    band: str


def chart(series: Series, width: int, height: int, peers: Sequence[Series] = ()) -> Chart:
    """Charts that stand side by side share the scale of their `peers`."""
    extent = [value for each in (series, *peers) for value in _extent(each)]
    gaps = 4 if height > 150 else 2
    # A count's scale starts at 0, and has no fractions.
    ticks = _ticks(min(extent), max(extent), gaps) if series.measure else _ticks(0, max(*extent, gaps), gaps)
    texts = [f"{tick:,.12g}" for tick in ticks]
    left, known = 12 + _DIGIT * max(map(len, texts)), len(series.values)
    starts = series.starts + next((each.forecast.starts for each in (series, *peers) if each.forecast), [])

    def at(index: int, value: float) -> Point:
        rise = (max(value, ticks[0]) - ticks[0]) / (ticks[-1] - ticks[0])
        x = left + index * (width - left - _RIGHT) / (len(starts) - 1)
        return round(x, 1), round(height - _BOTTOM - rise * (height - _TOP - _BOTTOM), 1)

    points = [None if value is None else at(index, value) for index, value in enumerate(series.values)]
    ahead = band = ""
    if forecast := series.forecast:
        steps = list(zip(range(known, len(starts)), forecast.values, forecast.errors, strict=True))
        ahead = _path([points[-1], *(at(index, value) for index, value, _ in steps)])
        upper, lower = ([at(index, value + sign * error) for index, value, error in steps] for sign in (1, -1))
        band = _path([points[-1], *upper, *reversed(lower)])
    marks = [0, len(starts) - 1] if width < 400 else range(0, len(starts), ceil(len(starts) / 7))
    return Chart(
        width,
        height,
        left,
        [(at(0, tick)[1], text) for tick, text in zip(ticks, texts, strict=True)],
        [(x := at(index, 0)[0], period(starts[index], series.unit), _anchor(x, index, width)) for index in marks],
        _path(points),
        [
            (*point, f"{period(start, series.unit)}: {number(value or 0)}")
            for point, start, value in zip(points, series.starts, series.values, strict=True)
            if point
        ],
        ahead,
        band,
    )


def sparkline(values: Sequence[float | None], width: int, height: int) -> str:
    top, step = max(filter(None, values), default=1), (width - 2) / (len(values) - 1)
    return _path(
        None if value is None else (round(1 + index * step, 1), round(height - 1 - value / top * (height - 2), 1))
        for index, value in enumerate(values)
    )


def _extent(series: Series) -> list[float]:
    values = [value for value in series.values if value is not None]
    if forecast := series.forecast:
        for value, error in zip(forecast.values, forecast.errors, strict=True):
            values += [value + error, value - error if min(values) < 0 else max(value - error, 0)]
    return values


def _ticks(low: float, high: float, steps: int) -> list[float]:
    """Round numbers that enclose the range."""
    rough = (high - low or abs(high) or 1) / steps
    power = 10 ** floor(log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * 0.7)
    first = floor(low / step)
    return [step * index for index in range(first, max(ceil(high / step), first + 1) + 1)]


def _anchor(x: float, index: int, width: int) -> str:
    return "start" if index == 0 else "end" if x > width - 40 else "middle"


def _path(points: Iterable[Point | None]) -> str:
    """A line that breaks where a point is missing."""
    runs = (filter(None, run) for present, run in groupby(points, bool) if present)
    return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in run) for run in runs)
