"""Amounts and ranges of money: `8k-12k`, `1.5-2万/月`, `$90,000 a year`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from webmine.extraction.values.currencies import SIGN, currencies_in, with_signs
from webmine.extraction.values.numbers import (
    DIGITS,
    HAN_SCALE,
    NUMERALS,
    SCALES,
    WORD_SCALE,
    bounded,
    digits_value,
    in_digits,
    plain,
    spell_out,
)


class Money(NamedTuple):
    min: float | None = None
    max: float | None = None
    currency: str | None = None
    period: str | None = None


_PER = r"(?:/ ?|\b(?:per|an?|each|every) )"
_ONCE = r"(?<!bi)(?<!bi-)(?<!semi)(?<!semi-)(?<!half-)"
_PERIODS = {
    "hour": rf"{_PER}(?:hour|hr|h)\b|hourly|(?<![a-z])p/?h\b|[/每] ?小?[时時]|[时時]薪",
    "day": rf"{_PER}(?:day|d)\b|daily|[/每] ?[天日]|日薪",
    "week": rf"{_PER}(?:week|wk)\b|{_ONCE}weekly|(?<![a-z])pw\b|[/每] ?周|周薪",
    "month": rf"{_PER}(?:month|mth|mo)\b|{_ONCE}monthly|(?<![a-z])pcm\b|[/每] ?月|月(?:薪|租|工资|收入)|\d薪",
    "year": rf"{_PER}(?:year|yr|annum)\b|{_ONCE}(?:yearly|annual)|(?<![a-z])l?p\.?a\b|[/每] ?年|年(?:薪|收入)",
}
_PERIOD = re.compile("|".join(f"(?P<{period}>{pattern})" for period, pattern in _PERIODS.items()))
_SCALES = {name: Decimal(size) for name, size in (SCALES | {"lpa": SCALES["lakh"]}).items()}
_SCALES |= {"角": Decimal("0.1")} | dict.fromkeys(("p", "¢", "cent"), Decimal("0.01"))
_SCALE = rf"{HAN_SCALE}|[角¢]|(?:cent|lakh|crore)(?=s?\b)|(?:{WORD_SCALE}|[mb]n|lpa|[kwmb]|(?<=\d)p(?![./]))(?![a-z])"
# The sign of `15 ¤799` belongs to what follows it.
_AMOUNT = re.compile(
    rf"(?P<before>{SIGN})? ?(?P<digits>{DIGITS})(?: ?(?P<scale>{_SCALE}))?(?P<after>{SIGN}| {SIGN}(?!\d))?"
)
_JOINT = re.compile(r"(?:/ ?\w+|(?:per|an?) \w+)? ?(?:-+|~|to|and|至|到) ?")
_EXTRAS = re.compile(r"(?<=.)(?:\(|\+(?! ?(?:$|/|per |an? ))| plus |,(?!\d)|;|另有|外加)")
_COUNT = re.compile(r"\d+(?:\.\d+)? ?(?:%|薪|个月)")
_FLOOR = re.compile(r"以上|起|不低于|至少|[>≥]|\+ ?(?:$|/|per|an? )|\b(?:from|over|above|at least|starting|min\w*)\b")
_CEILING = re.compile(r"以[下内]|最高|不超过|[<≤]|\b(?:up to|under|below|less than|max\w*)\b")
_UNIT = re.compile(r" ?\((?:单位: ?)?([万亿千]元)\)")
_GRADE = re.compile(r"\b(?:grade|band|level|scale|step) ?\d\d?[a-z]?\b(?![.,]\d)")
_WORDED = re.compile(rf"(?<![\d.{NUMERALS}])(?<!\d )[一二两三四五六七八九十][{NUMERALS}]*(?=元)")
_CHANGE = re.compile(r"(?<![\d.])(\d+)(?:块|元(?=\d[角毛]))(\d)(?:[角毛]|$)")  # 9块9, 5元8角
_DOTTED = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d00)(?![\d.,]| ?(?:[kmb]|[万亿]))")  # €45.000, but fuel is €1.659
_COUNTRY = re.compile(r"\w+://[^/?#]*\.(\w\w)(?:[:/?#]|$)")


def read_money(text: str, url: str = "") -> Money:
    """All None for `面议`, and for several amounts that are not one range."""
    country = _COUNTRY.match(url)
    return _read(plain(text).lower(), country[1] if country else "")


@lru_cache(maxsize=4096)
def _read(text: str, country: str) -> Money:
    if text in ("free", "免费"):
        return Money(0.0, 0.0)
    main = _without_extras(text := _respelled(text))
    low, high = map(bounded, _range(with_signs(_COUNT.sub(" ", main))))
    if low is None or high is None or low > high or len(codes := currencies_in(main, country)) > 1:
        return Money()
    floor, ceiling = (low == high and bool(bound.search(main)) for bound in (_FLOOR, _CEILING))
    period = _period(main) or _period(" ".join(re.findall(r"[(,]([^\d()]*|\d+薪)(?:\)|$)", text)))
    return Money(None if ceiling else low, None if floor and not ceiling else high, min(codes, default=None), period)


def _respelled(text: str) -> str:
    """With each amount in digits, as Chinese and English write them, and without a grade's number."""
    text = _WORDED.sub(in_digits, _GRADE.sub("", spell_out(text)))
    text = _CHANGE.sub(r"\1.\2元", text)
    if "EUR" in currencies_in(text, ""):
        text = _DOTTED.sub(r"\1\2", text)
    return _with_unit(text)


def _with_unit(text: str) -> str:
    """`金额(万元):100` and `100(万元)` as `100万元`."""
    if not (unit := _UNIT.search(text)):
        return text
    return re.sub(r"(?<=\d)$", unit[1], _UNIT.sub("", text))


def is_money(text: str) -> bool:
    """Whether the text itself says that it is money."""
    return any(match["before"] or match["after"] for match in _AMOUNT.finditer(with_signs(plain(text).lower())))


def _without_extras(text: str) -> str:
    """A bonus or a remark follows the amount: `$20 an hour + $500 bonus`."""
    digit = re.search(r"\d", text)
    extras = _EXTRAS.search(text, digit.end()) if digit else None
    return text[: extras.start()] if extras else text


def _range(text: str) -> tuple[Decimal | None, Decimal | None]:
    groups: list[list[re.Match[str]]] = []
    for match in _AMOUNT.finditer(text):
        if groups and _JOINT.fullmatch(text[groups[-1][-1].end() : match.start()].strip()):
            groups[-1].append(match)
        else:
            groups.append([match])
    marked = [group for group in groups if any(each["before"] or each["scale"] or each["after"] for each in group)]
    groups = marked or groups
    if len(groups) != 1 or len(groups[0]) > 2:
        return None, None
    first, last = groups[0][0], groups[0][-1]
    low, high = _ends(first, last)
    if first is last and low and re.search(rf"(?:^|[: ])(?:-{SIGN}?|{SIGN}-)$", text[: first.start("digits")]):
        return -low, -low
    return low, high


def _ends(first: re.Match[str], last: re.Match[str]) -> tuple[Decimal | None, Decimal | None]:
    low, high = digits_value(first["digits"]), digits_value(last["digits"])
    if low is None or high is None:
        return None, None
    scale = _scale(last, 1)
    # The scale of `1.5-2万` belongs to both ends, and that of `8000-1.2万` to the last alone.
    shared = scale if low <= high else 1
    if not first["scale"] and low > high and low < 100:
        return None, None
    return low * _scale(first, shared), high * scale


def _scale(amount: re.Match[str], default: int | Decimal) -> int | Decimal:
    """`£0.99p` is in pounds already."""
    scale = _SCALES.get(amount["scale"], default)
    return 1 if scale < 1 and amount["before"] else scale


def _period(text: str) -> str | None:
    found = {match.lastgroup for match in _PERIOD.finditer(text)}
    return found.pop() if len(found) == 1 else None
