"""Amounts and ranges of money: `8k-12k`, `1.5-2万/月`, `$90,000 a year`."""

import re
from decimal import Decimal
from typing import NamedTuple

from webmine.extraction.values.numbers import DIGITS, HAN, HAN_SCALE, SCALES, bounded, digits_value, plain, spell_out


class Money(NamedTuple):
    min: float | None = None
    max: float | None = None
    currency: str | None = None
    period: str | None = None


# Patterns are compiled on first use, which spares a crawl with no money fields the time.
# In order: a name or a code outranks a sign that several currencies share.
_CURRENCIES = {
    "USD": r"us ?\$|美[元金]",
    "HKD": r"hk ?\$|港[元币幣]",
    "TWD": r"nt ?\$|新?台[币幣]",
    "CAD": r"ca? ?\$|加元",
    "AUD": r"au? ?\$|澳元",
    "NZD": r"nz ?\$",
    "SGD": r"sg?\$|新加坡元|新币",
    "BRL": r"r\$",
    "EUR": "€|euros?|欧元",
    "GBP": "£|英镑",
    "JPY": "円|yen|日元",
    "KRW": "₩|韩元",
    "INR": r"₹|rs\.?",
    "CHF": "瑞士法郎",
    "CNY": "rmb|yuan|人民币",
}
_SHARED = {r"\$|dollars?": "USD", "¥|元|块": "CNY"}
_LOCAL = {("USD", "ca"): "CAD", ("USD", "au"): "AUD", ("USD", "nz"): "NZD", ("USD", "sg"): "SGD"}
_LOCAL |= {("USD", "hk"): "HKD", ("USD", "tw"): "TWD", ("CNY", "hk"): "HKD", ("CNY", "tw"): "TWD", ("CNY", "jp"): "JPY"}
_PER = r"(?:/ ?|\b(?:per|an?|each|every) )"
_PERIODS = {
    "hour": rf"{_PER}(?:hour|hr|h)\b|hourly|\bp/?h\b|[/每] ?小?[时時]|[时時]薪",
    "day": rf"{_PER}(?:day|d)\b|daily|[/每] ?[天日]|日薪",
    "week": rf"{_PER}(?:week|wk)\b|(?<!bi)(?<!bi-)weekly|\bpw\b|[/每] ?周|周薪",
    "month": rf"{_PER}(?:month|mth|mo)\b|monthly|\bpcm\b|[/每] ?月|月(?:薪|租|工资|收入)|\d薪",
    "year": rf"{_PER}(?:year|yr|annum)\b|yearly|annual|\bp\.?a\b|[/每] ?年|年(?:薪|收入)",
}


def _word(pattern: str) -> str:
    return "|".join(f"(?<![a-z]){each}" + "(?![a-z])" * each[0].isascii() for each in pattern.split("|"))


_NAMED = [(_word(f"{code.lower()}|{names}"), code) for code, names in _CURRENCIES.items()]
_SIGN = "|".join([*(pattern for pattern, _ in _NAMED), *_SHARED])
_SCALE = rf"{HAN_SCALE}|(?:thousand|[mb]illion|trillion|[mb]n|[kwmb])(?![a-z])"
_AMOUNT = rf"(?P<before>{_SIGN})? ?(?P<digits>{DIGITS}) ?(?P<scale>{_SCALE})? ?(?P<after>{_SIGN})?"
_JOINT = r"(?:/ ?\w+|(?:per|an?) \w+)? ?(?:-+|~|to|and|至|到) ?"
_EXTRAS = r"(?<=.)(?:\(|\+(?! ?(?:$|/|per |an? ))| plus |,(?!\d)|;|另有|外加)"
_COUNT = r"\d+(?:\.\d+)? ?(?:%|薪|个月)"
_FLOOR = r"以上|起|不低于|至少|[>≥]|\+ ?(?:$|/|per|an? )|\b(?:from|over|above|at least|starting|min\w*)\b"
_CEILING = r"以[下内]|最高|不超过|[<≤]|\b(?:up to|under|below|less than|max\w*)\b"


def read_money(text: str, url: str = "") -> Money:
    """All None for `面议`, and for several amounts that are not one range."""
    text = spell_out(plain(text)).lower()
    if text in ("free", "免费"):
        return Money(0.0, 0.0)
    main = _without_extras(text)
    low, high = map(bounded, _range(re.sub(_COUNT, " ", main)))
    if low is None or high is None or low > high:
        return Money()
    floor, ceiling = (low == high and bool(re.search(bound, main)) for bound in (_FLOOR, _CEILING))
    period = _period(main) or _period(" ".join(re.findall(r"[(,]([^\d()]*|\d+薪)(?:\)|$)", text)))
    return Money(None if ceiling else low, None if floor and not ceiling else high, _currency(main, url), period)


def is_money(text: str) -> bool:
    """Whether the text itself says that it is money."""
    return any(match["before"] or match["after"] for match in re.finditer(_AMOUNT, plain(text).lower()))


def _without_extras(text: str) -> str:
    """A bonus or a remark follows the amount: `$20 an hour + $500 bonus`."""
    digit = re.search(r"\d", text)
    extras = re.compile(_EXTRAS).search(text, digit.end()) if digit else None
    return text[: extras.start()] if extras else text


def _range(text: str) -> tuple[Decimal | None, Decimal | None]:
    groups: list[list[re.Match[str]]] = []
    for match in re.finditer(_AMOUNT, text):
        if groups and re.fullmatch(_JOINT, text[groups[-1][-1].end() : match.start()].strip()):
            groups[-1].append(match)
        else:
            groups.append([match])
    marked = [group for group in groups if any(each["before"] or each["scale"] or each["after"] for each in group)]
    groups = marked or groups
    if len(groups) != 1 or len(groups[0]) > 2:
        return None, None
    first, last = groups[0][0], groups[0][-1]
    low, high = _ends(first, last)
    if first is last and low and re.search(r"(?:^|[: ])-[$€£¥]?$", text[: first.start("digits")]):
        return -low, -low
    return low, high


def _ends(first: re.Match[str], last: re.Match[str]) -> tuple[Decimal | None, Decimal | None]:
    low, high = digits_value(first["digits"]), digits_value(last["digits"])
    if low is None or high is None:
        return None, None
    scale = SCALES.get(last["scale"], 1)
    # The scale of `1.5-2万` belongs to both ends, and that of `8000-1.2万` to the last alone.
    shared = scale if low <= high else 1
    if not first["scale"] and low > high and low < 100:
        return None, None
    return low * SCALES.get(first["scale"], shared), high * scale


def _period(text: str) -> str | None:
    found = [period for period, pattern in _PERIODS.items() if re.search(pattern, text)]
    return found[0] if len(found) == 1 else None


def _currency(text: str, url: str) -> str | None:
    if named := next((code for pattern, code in _NAMED if re.search(pattern, text)), None):
        return named
    code = next((code for sign, code in _SHARED.items() if re.search(sign, text)), "CNY" if HAN.search(text) else None)
    country = re.match(r"\w+://[^/?#]*\.(\w\w)(?:[:/?#]|$)", url)
    return _LOCAL.get((code, country[1]), code) if code and country else code
