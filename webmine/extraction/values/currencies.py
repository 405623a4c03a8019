"""Which currency a text names."""

import re

from webmine.extraction.values.numbers import has_han

SIGN = "¤"
_NAMES = {
    "USD": "usd us$ 美元 美金",
    "HKD": "hkd hk$ 港元 港币 港幣",
    "TWD": "twd nt$ 新台币 新台幣 台币 台幣",
    "MOP": "mop$ 澳门元 澳门币",
    "CAD": "cad ca$ c$ 加元",
    "AUD": "aud au$ a$ 澳元",
    "NZD": "nzd nz$ 新西兰元 纽币",
    "SGD": "sgd sg$ s$ 新加坡元 新币",
    "MXN": "mxn mx$",
    "BRL": "brl r$",
    "EUR": "eur € euro euros 欧元",
    "GBP": "gbp £ 英镑",
    "JPY": "jpy 円 yen 日元",
    "KRW": "krw ₩ 韩元",
    "INR": "inr ₹ rs. rs",
    "RUB": "₽ 卢布",
    "THB": "thb ฿ 泰铢",
    "CHF": "chf 瑞士法郎",
    "CNY": "cny rmb yuan 人民币",
}
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}
# Signs that several currencies share: what they mean unless a name or the host's country says otherwise.
_SHARED = {"$": "USD", "dollar": "USD", "dollars": "USD", "¥": "CNY", "元": "CNY", "块": "CNY"}
_LOCAL = {
    "USD": {"ca": "CAD", "au": "AUD", "nz": "NZD", "sg": "SGD", "hk": "HKD", "tw": "TWD"},
    "CNY": {"hk": "HKD", "tw": "TWD", "jp": "JPY"},
}


def _pattern(name: str) -> str:
    """Letters must be a word of their own. `US $5` has a space, but `a $5` is no Australian sum."""
    pattern = re.escape(name).replace(r"\$", r" ?\$" if len(name) > 2 else r"\$")
    return f"(?<![a-z]){pattern}(?![a-z])" if name[0].isascii() and name[0].isalpha() else pattern


_ANY = re.compile("|".join(map(_pattern, sorted(_CODES | _SHARED, key=len, reverse=True))))


def with_signs(text: str) -> str:
    """A lower-case text with `SIGN` in place of each currency."""
    return _ANY.sub(SIGN, text)


def currencies_in(text: str, country: str) -> set[str]:
    """The ISO 4217 codes that a lower-case text means on a host of that country."""
    found = {name.replace(" ", "") for name in _ANY.findall(text)}
    if named := {_CODES[name] for name in found if name in _CODES}:
        has_dollars = any("$" in _NAMES[code] for code in named)
        return named | {"USD"} if "$" in found and not has_dollars else named
    usual = {_SHARED[name] for name in found} or ({"CNY"} if has_han(text) else set())
    return {_LOCAL[code].get(country, code) for code in usual}
