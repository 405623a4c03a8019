"""A spreadsheet rewrites the dates and numbers that are typed into it. This finds them as the page spells them."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta

from webmine.errors import InputError
from webmine.extraction.shown import shown
from webmine.extraction.template import Record
from webmine.extraction.values.dates import looks_like_date, read_date
from webmine.extraction.values.numbers import read_number
from webmine.page import Page

_SHEET_EPOCH = date(1899, 12, 30)  # A date that has lost its format is a count of days from here.
_NUMBER = r"[-−]?[$£€¥￥]?\d+(?:[.,]\d+)*%?"
_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d)?)?"
_DATE = (
    r"\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?\d{1,4}日?"
    r"|\d\d?(?:st|nd|rd|th)?[ -][A-Za-z]{3,9}\.?,?[ -]\d{2,4}|[A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}"
)


def respelled(records: list[Record], page: Page) -> list[Record]:
    text = shown(page.root)
    return [{name: value and _respell(name, value, text) for name, value in record.items()} for record in records]


def _respell(name: str, value: str, text: str) -> str:
    if re.search(rf"(?<![\d.,]){re.escape(value)}(?![.,]?\d)", text):
        return value
    if parts := re.fullmatch(rf"({_DATE})({_TIME})", value):
        if _day(value) is None and looks_like_date(value):
            raise InputError(
                f"{name}={value!r} could be either of two days. Write it as the page does, or as 2024-03-05."
            )
        return _equal(value, text, rf"(?:{_DATE}){_TIME if parts[2].strip(' T0:') else ''}", _day)
    found = _equal(value, text, _NUMBER, read_number) if re.fullmatch(_NUMBER, "".join(value.split())) else value
    if found == value and re.fullmatch(r"[2-6]\d{4}", value):
        day = str(_SHEET_EPOCH + timedelta(days=int(value)))
        return day if day in text else value if (found := _equal(day, text, _DATE, _day)) == day else found
    return found


def _equal(value: str, text: str, pattern: str, read: Callable[[str], object]) -> str:
    wanted = read(value)
    return next(
        (found[0] for found in re.finditer(pattern, text) if wanted is not None and read(found[0]) == wanted), value
    )


def _day(text: str) -> object:
    return read_date(text, datetime.now(UTC))
