"""Dates and times as users give them to --since and --until."""

import re
from datetime import UTC, datetime, time, timedelta

from webmine.errors import InputError

_SPAN = re.compile(r"(\d{1,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?", re.IGNORECASE)
_UNITS = {"h": "hours", "d": "days", "w": "weeks"}


def period(since: str | None, until: str | None) -> tuple[datetime | None, datetime | None]:
    """The first moment, and the first that is not included."""
    start, end = moment(since), moment(until, end=True)
    if start and end and start >= end:
        raise InputError(f"--since {since} is not before --until {until}. Swap them.")
    return start, end


def moment(text: str | None, *, end: bool = False) -> datetime | None:
    """A day stands for its start or, with `end`, for the start of the next. With no offset, a time is UTC."""
    if text is None:
        return None
    text, now = text.strip(), datetime.now(UTC)
    if span := _SPAN.fullmatch(text):
        return now - timedelta(**{_UNITS[span[2].lower()]: int(span[1])})
    try:
        found = datetime.fromisoformat(text)
    except ValueError:
        found = _day(text, now)
    else:
        end = end and len(text) <= len("2027-01-31")
    if not 1970 <= found.year < 9000:
        raise InputError(f"{text!r} is outside the years 1970 to 8999. Check its year.")
    return found.replace(tzinfo=found.tzinfo or UTC) + timedelta(days=end)


def _day(text: str, now: datetime) -> datetime:
    from webmine.extraction.values.dates import read_date

    if ":" in text or not (day := read_date(text, now)):
        raise InputError(f"{text!r} is not clearly a date. Write it like 2027-01-31, 2027-01-31T08:00 or 7d.")
    return datetime.combine(day, time(), UTC)
