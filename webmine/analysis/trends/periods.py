"""Cut a stretch of time into whole days, weeks, months or years."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from webmine.analysis.findings import Unit
from webmine.analysis.vectors import Numbers

FEWEST_DATED, FEWEST_PERIODS = 20, 5
_MOST_PERIODS, _WANTED_PERIODS, _WANTED_ROWS = 60, 8, 5
_UNITS: tuple[Unit, ...] = ("day", "week", "month", "year")


@dataclass(frozen=True)
class Periods:
    unit: Unit
    first: int
    count: int
    of_row: Numbers  # -1 for a row in none

    def starts(self, ahead: int = 0) -> list[date]:
        return [_start(self.first + index, self.unit) for index in range(self.count + ahead)]

    def counts(self, rows: Sequence[int] | slice = slice(None)) -> Numbers:
        return np.bincount(self.of_row[rows] + 1, minlength=self.count + 1)[1:]


def cut(days: Sequence[date | None], today: date) -> Periods | None:
    """The shortest periods that are neither too many nor too thin, or None if there is too little data.

    A period that was not over on the day of the last crawl is left out, or every series would end in a fall.
    """
    known = sorted(day for day in days if day and day <= today)
    if len(known) < FEWEST_DATED:
        return None
    first, last = _without_strays(known)
    spans = {unit: _whole(first, last, today, unit) for unit in _UNITS}
    usable = [unit for unit in _UNITS if len(spans[unit]) >= FEWEST_PERIODS]
    if not usable:
        return None
    long = [unit for unit in usable if len(spans[unit]) >= _WANTED_PERIODS] or usable[:1]
    fitting = (unit for unit in long if len(spans[unit]) <= min(_MOST_PERIODS, len(known) / _WANTED_ROWS))
    unit = next(fitting, long[-1])
    span = spans[unit][-2 * _MOST_PERIODS :]
    numbers = [number - span.start if day and (number := _number(day, unit)) in span else -1 for day in days]
    return Periods(unit, span.start, len(span), np.array(numbers))


def _without_strays(known: list[date]) -> tuple[date, date]:
    """One page dated 1970 must not squeeze the others into a corner."""
    early, late = known[len(known) // 20], known[-1 - len(known) // 20]
    near = [day for day in known if max(early - day, day - late) <= (late - early) / 2]
    return near[0], near[-1]


def _whole(first: date, last: date, today: date, unit: Unit) -> range:
    start = _number(first, unit)
    length = _start(start + 1, unit) - _start(start, unit)
    begins_late = first - _start(start, unit) > length / 4
    return range(start + begins_late, min(_number(last, unit) + 1, _number(today, unit)))


def _number(day: date, unit: Unit) -> int:
    if unit in ("day", "week"):
        return (day.toordinal() - 1) // (7 if unit == "week" else 1)  # day 1 was a Monday
    return day.year * 12 + day.month - 1 if unit == "month" else day.year


def _start(number: int, unit: Unit) -> date:
    if unit in ("day", "week"):
        return date.fromordinal(number * (7 if unit == "week" else 1) + 1)
    return date(number // 12, number % 12 + 1, 1) if unit == "month" else date(number, 1, 1)
