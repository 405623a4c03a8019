"""Dates counted from the moment of capture: `3天前`, `yesterday`, `in 2 weeks`."""

import re
from calendar import monthrange
from datetime import UTC, date, datetime, timedelta

_NAMED = {
    "大前天": -3,
    "前天|day before yesterday": -2,
    "昨[天日晚]|yesterday": -1,
    "今[天日晚]|刚刚|剛剛|刚才|today|just (?:now|posted)|moments? ago|few (?:seconds|minutes) ago": 0,
    "大后天": 3,
    "后天|day after tomorrow": 2,
    "明[天日]|tomorrow": 1,
}
_SECONDS = {
    "秒钟?|s|secs?|seconds?": 1,
    "分[钟鐘]?|m|mins?|minutes?": 60,
    "小[时時]|h|hrs?|hours?": 3600,
    "天|日|d|days?": 86400,
    "[周週]|星期|w|wks?|weeks?": 604800,
}
_MONTHS = {"月|mos?|months?": 1, "年|y|yrs?|years?": 12}
_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "半": 0.5}
_SPAN = re.compile(
    rf"(?<![\d.])(\d{{1,3}}|半|\b(?:an?|one|two|three|four|five|six)(?= ))"
    rf" ?[个個]?({'|'.join(_SECONDS | _MONTHS)})(?![a-z])"
)
_VAGUE = re.compile(r"\+|over|more than|超过|多|\d ?[-~] ?\d")


def read_relative(text: str, now: datetime) -> date | None:
    """`now` is in the site's time zone. `30+ days ago` names no day."""
    for pattern, days in _NAMED.items():
        if re.search(pattern, text):
            return now.date() + timedelta(days=days)
    spans = _SPAN.findall(text)
    sign = -1 if re.search(r"前|\bago\b", text) else 1 if re.search(r"[后後]|\bin (?:\d|an? )", text) else 0
    if not spans or not sign or _VAGUE.search(text):
        return None
    months, seconds = (sign * _total(spans, units) for units in (_MONTHS, _SECONDS))
    if months % 1:
        return None
    moment = (now.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(now.tzinfo)
    year, month = divmod(moment.year * 12 + moment.month - 1 + int(months), 12)
    return date(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))


def _total(spans: list[tuple[str, str]], units: dict[str, int]) -> float:
    return sum(
        (_WORDS.get(count) or int(count)) * size
        for count, unit in spans
        for pattern, size in units.items()
        if re.fullmatch(pattern, unit)
    )
