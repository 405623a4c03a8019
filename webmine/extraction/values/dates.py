"""Dates as pages write them: `2024年3月5日`, `5 March 2024`, `3天前`, `03-05`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from webmine.extraction.values.numbers import NUMERALS, has_han, in_digits, plain
from webmine.extraction.values.relative import read_relative

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?<![a-z])(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?<![\d:])(?P<d>\d\d?)(?:st|nd|rd|th)?(?![\d:])"
_YEAR = r"(?<!\d)(?P<y>[12]\d{3})"
_FULL = [
    rf"{_YEAR} ?(?P<mark>[-/.]) ?(?P<m>\d\d?) ?(?P=mark) ?(?P<d>\d\d?)(?=\D|$|\d\d:)",
    r"(?<!\d)(?P<y>[12]\d{3}|\d\d) ?年 ?(?P<m>\d\d?) ?月 ?(?P<d>\d\d?)(?![\d:])",
    rf"{_YEAR}[-/ ]{_MONTH}[-/ ]{_DAY}",
    rf"{_MONTH}[-/ ]?{_DAY}[-/, ]+{_YEAR}(?!\d)",
    rf"{_DAY}(?: of |[-/. ]*){_MONTH}[-/, ]*{_YEAR}(?!\d)",
    rf"{_MONTH} {_DAY} \d\d:[\d:]+ (?:[a-z]+ |[-+]\d+ )?{_YEAR}(?!\d)",
    rf"(?<![\d.])(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark){_YEAR}(?!\d)",
    r"^(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)(?:[01]\d[0-5]\d[0-5]\d|2[0-3][0-5]\d[0-5]\d)?$",
    r"^(?P<m>\d\d?)/(?P<d>1[3-9]|[23]\d)/(?P<y>\d\d)(?![\d/])",  # no other order has a month here
    # A day set large above its year and month, as lists of notices have it.
    rf"^(?P<d>\d\d?) {_YEAR}[-/.年](?P<m>\d\d?)月?$",
    rf"^{_YEAR} (?P<m>\d\d)[-/.](?P<d>\d\d)$",
    rf"^(?P<m>\d\d)-(?P<d>\d\d) ?{_YEAR}$",
    r"^(?!2020[01])(?P<d>\d\d)(?P<y>20\d\d)[-/.](?P<m>\d\d)$",
    r"^(?!2020[01])(?P<y>20\d\d)(?P<m>\d\d)[-/.](?P<d>\d\d)$",
]
_YEARLESS = [
    r"(?<!\d)(?P<m>\d\d?) ?月 ?(?P<d>\d\d?) ?[日号]",
    rf"{_MONTH} ?{_DAY}",
    rf"{_DAY}(?: of | ?){_MONTH}",
    r"(?<![\d:/.-])(?P<m>\d\d)-(?P<d>\d\d)(?![\d:/.年岁人k-])",
    r"(?<![\d:/.-])(?P<a>\d\d?)/(?P<b>\d\d?)(?![\d:/.-])",
]
_NUMERAL = re.compile(f"[{NUMERALS}]+(?=[年月日号天周个小分秒])")
# What is left of `3-5 March` or `3月5日至8日`, with a NUL for the date that was read.
_RANGE = re.compile(
    r"(?<![\d:])\d\d?(?:st|nd|rd|th)? ?(?:[-~至到&]|to|and|or) ?\0"
    r"|\0 ?日? ?[-~至到、和&] ?\d\d?(?: ?[日号]|$)"
)
_CLOCK = re.compile(r"(?<!\d)\d\d?:\d\d(?::\d\d)?")
_INSTANT = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[-+]\d\d:?\d\d)")
_EPOCH = re.compile(r"1\d{9}(?:\d{3})?")  # seconds or milliseconds since 1970, as JSON has them
_PAST = re.compile("发布|发表|更新|刷新|post|publish|updat|creat|modif")
_COMING = re.compile("截止|截至|到期|有效期|deadline|clos|expir|until|due")


_compiled = cache(re.compile)


def read_date(text: str, captured_at: datetime, zone: tzinfo | None = None, name: str = "") -> date | None:
    """The one day that a text names. None where it could be either of two."""
    text = _NUMERAL.sub(in_digits, plain(text).lower().replace("○", "〇"))
    with suppress(ValueError, OverflowError):
        if written := _written_day(text, zone):
            return written[0]
        now = captured_at.astimezone(zone or (ZoneInfo("Asia/Shanghai") if has_han(text) else UTC))
        if found := _find(_YEARLESS, text):
            return _without_year(text, found, now.date(), f"{name.lower()} {text}")
        return read_relative(text, now)
    return None


@lru_cache(maxsize=4096)
def _written_day(text: str, zone: tzinfo | None) -> list[date | None]:
    """Empty if the text has no full date, and so depends on when it was seen."""
    if zone and (instant := _INSTANT.fullmatch(text)):
        return [datetime.fromisoformat(instant[0].upper()).astimezone(zone).date()]
    if _EPOCH.fullmatch(text):
        return [_from_epoch(int(text[:10]), zone)]
    return [_only(text, found, None)] if (found := _find(_FULL, text)) else []


def looks_like_date(text: str) -> bool:
    """True for `01/02/2024` too: it is a date, though nobody can say which."""
    text = plain(text).lower()
    return bool(_find(_FULL, text) or read_date(text, datetime(2024, 12, 31, tzinfo=UTC), UTC, "published"))


def _from_epoch(seconds: int, zone: tzinfo | None) -> date:
    """A bare day is stored as its midnight, which for China is exactly 16:00 the day before."""
    is_chinese_day = seconds % 86400 == 16 * 3600
    return datetime.fromtimestamp(seconds, zone or (ZoneInfo("Asia/Shanghai") if is_chinese_day else UTC)).date()


def _find(patterns: list[str], text: str) -> list[re.Match[str]]:
    """The matches of the first pattern that has any. Each is compiled only when a text gets as far as it."""
    return next((list(each.finditer(text)) for each in map(_compiled, patterns) if each.search(text)), [])


def _only(text: str, found: list[re.Match[str]], year: int | None) -> date | None:
    days = {day for match in found for day in _readings(match, year)}
    rest = found[0].re.sub("\0", text)
    is_range = re.search(r"\d", rest) and (_RANGE.search(rest) or _find(_FULL + _YEARLESS[:3], rest))
    return days.pop() if len(days) == 1 and not is_range else None


def _readings(match: re.Match[str], year: int | None) -> Iterator[date]:
    parts = match.groupdict()
    year = year or int(parts["y"])
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    orders = [(parts["a"], parts["b"]), (parts["b"], parts["a"])] if "a" in parts else [(parts["m"], parts["d"])]
    for month, day in orders:
        with suppress(ValueError):
            yield date(year, int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1, int(day))


def _without_year(text: str, found: list[re.Match[str]], today: date, wording: str) -> date | None:
    """The last such day, unless the next is near enough to be meant and the wording does not say which."""
    if re.search(r"\d|[去前明]年|(?:last|next) year", _CLOCK.sub("", found[0].re.sub("", text))):
        return None
    days = [day for year in range(today.year - 1, today.year + 2) if (day := _only(text, found, year))]
    if days and _COMING.search(wording):
        return min(days, key=lambda day: abs(day - today))
    # The site's today may be our tomorrow.
    past = [day for day in days if day <= today + timedelta(days=1)]
    is_soon = any(1 < (day - today).days <= 90 for day in days)
    return past[-1] if past and (not is_soon or _PAST.search(wording)) else None
