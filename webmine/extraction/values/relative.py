"""Dates counted from the moment of capture: `3天前`, `yesterday`, `in 2 weeks`."""

import re
from calendar import monthrange
from datetime import UTC, date, datetime, timedelta

_NAMED = {
    "大前天": -3,
    "前天|day before yesterday": -2,
    "昨[天日晚]|yesterday": -1,
    "今(?:[天晚]|日(?!头条))|刚刚|剛剛|刚才|today|just (?:now|posted)|moments? ago|few (?:seconds|minutes) ago": 0,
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
_WORDS = {word: n for n, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)}
_COUNTS = _WORDS | {"a": 1, "an": 1, "半": 0.5}
_DAY = re.compile("|".join(f"({pattern})" for pattern in _NAMED))
_SPAN = rf"(\d{{1,3}}|半|\b(?:an?|{'|'.join(_WORDS)})(?= )) ?[个個]?({'|'.join(_SECONDS | _MONTHS)})(?![a-z])"
_SPANS = rf"(?<![\d.])(?<!\d,)(?:{_SPAN}[., ]*(?:and )?)+"
_PAST = re.compile(rf"{_SPANS}(?:[以之]?前|ago\b)")
_COMING = re.compile(rf"{_SPANS}[以之]?[后後]|\bin {_SPANS}")
_VAGUE = re.compile(r"\+|over|more than|超过|多|\d ?(?:[-~至到、]|to|or) ?\d|ty[- ](?:" + "|".join(_WORDS) + ")")


def read_relative(text: str, now: datetime) -> date | None:
    """`now` is in the site's time zone. `30+ days ago` names no day, and `昨天发布 明天截止` two."""
    offsets = list(_NAMED.values())
    days: set[date | None] = {
        now.date() + timedelta(offsets[(each.lastindex or 1) - 1]) for each in _DAY.finditer(text)
    }
    for pattern, sign in ((_PAST, -1), (_COMING, 1)):
        days.update(None if _VAGUE.search(text) else _counted(each[0], sign, now) for each in pattern.finditer(text))
    return days.pop() if len(days) == 1 else None


def _counted(text: str, sign: int, now: datetime) -> date | None:
    months, seconds = (sign * _total(re.findall(_SPAN, text), units) for units in (_MONTHS, _SECONDS))
    if months % 1:
        return None
    moment = (now.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(now.tzinfo)
    year, month = divmod(moment.year * 12 + moment.month - 1 + int(months), 12)
    return date(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))


def _total(spans: list[tuple[str, str]], units: dict[str, int]) -> float:
    return sum(
        (_COUNTS.get(count) or int(count)) * size
        for count, unit in spans
        for pattern, size in units.items()
        if re.fullmatch(pattern, unit)
    )
