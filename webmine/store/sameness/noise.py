"""Text that changes by itself: view counters, and times counted back from now."""

import re

_COUNTED = r"views|viewed|hits|clicks|reads|downloads|likes"
_COUNTED_ZH = r"(?:浏览|瀏覽|点击|點擊|阅读|閱讀|访问|訪問|查看|人气|人氣|下载|点赞|热度)(?:次数|次數|人数|[量数數率])?"
_NUMBER = r"\d[\d,.]{0,20}+(?:\s?[kKmM万千])?+\+?"
_COUNTER_NAME = re.compile(
    rf"(?:\w+_)?(?:{_COUNTED}|pageviews|visits|visitors|(?:view|hit|click|visit|read|download|like)s?_?(?:count|num)\w*)"
    rf"|\w*{_COUNTED_ZH}"
)
_COUNT = re.compile(rf"[^\d./]{{0,12}}{_NUMBER}[^\d./]{{0,12}}")
_COUNTERS = (
    rf"(?:\b(?:{_COUNTED})|{_COUNTED_ZH})[\s:：(（\[]{{0,4}}({_NUMBER})(?![本篇个份号页年月日部种])",
    rf"(?<![\d,.])({_NUMBER})\s?(?:(?:{_COUNTED})\b|[次人]{{0,2}}{_COUNTED_ZH})",
)
_TICKING = re.compile(
    "|".join(_COUNTERS)
    + r"|\b(?:\d{1,4}\+?|an?|one)\s?(?:sec|second|min|minute|h|hr|hour|d|day|w|week|mo|month|year)s? ago\b"
    r"|(?:(?<!\d)\d{1,3}|[半一两])\s?(?:秒|分钟|小时|天|周|个月|年)前",
    re.IGNORECASE,
)
_JUST_NOW = re.compile(
    r"\W*(?:posted |updated )?(?:just now|today|yesterday|刚刚|[今昨前]天)[\s\d:]*(?:发布|更新)?\W*", re.I
)


def steady(name: str, text: str | None) -> str:
    """A field's text without what ticks in it."""
    if not text or _JUST_NOW.fullmatch(text):
        return "#" if text else ""
    if _COUNTER_NAME.fullmatch(name) and _COUNT.fullmatch(text):
        return "#"
    text = _TICKING.sub("#", text)
    return "#" if re.fullmatch(r"(?i)(?:posted |updated )?#(?:发布|更新)?", text) else " ".join(text.split())


def ticks(name: str, value: str) -> bool:
    return steady(name, value) != " ".join(value.split())


def ticked(name: str, value: str, text: str) -> str | None:
    """What a value that ticks has become, in the text of its page."""
    if not ticks(name, value):
        return None
    if re.fullmatch(_NUMBER, value):
        return next((found[1].strip() for each in _COUNTERS if (found := re.search(each, text, re.IGNORECASE))), None)
    found = re.search(r"\d[\d,]*".join(map(re.escape, re.split(r"\d[\d,]*", value))), text, re.IGNORECASE)
    return found[0] if found else None
