"""A spreadsheet's numbers and dates as text."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_DIGITS = re.compile(r"[#0][#0,]*(?:\.([#0]+))?")
_PLAIN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|([$£€¥￥%])|\[[^]]*\]|[_*].')
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def as_shown(value: object, number_format: str | None) -> str:
    """Numbers keep their zeros, decimals and units. Dates are ISO, which is never ambiguous."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return (
            value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds").removesuffix(":00")
        )
    if isinstance(value, time):
        return value.isoformat("seconds").removesuffix(":00")
    if isinstance(value, int | float):
        return _number(value, number_format or "")
    return str(value).strip()


def _number(value: float, number_format: str) -> str:
    if not (layout := _layout(number_format)):
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    before, whole, decimals, after = layout
    exact = Decimal(f"{abs(value):.15g}") * (100 if "%" in after else 1)
    rounded = exact.quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING)
    digits, _, fraction = format(rounded, ",f" if "," in whole else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{'-' * (value < 0)}{before}{digits.zfill(whole.count('0'))}{'.' * bool(fraction)}{fraction}{after}".strip()


@lru_cache(maxsize=256)
def _layout(number_format: str) -> tuple[str, str, str, str] | None:
    """None for General, and for formats such as fractions and telephone numbers, which give the plain number."""
    section = number_format.partition(";")[0]
    bare = _PLAIN.sub(lambda found: " " * len(found[0]), section)
    found = list(_DIGITS.finditer(bare))
    if len(found) != 1 or "?" in bare or found[0][0].endswith(","):
        return None
    before, after = (_literal(text) for text in (section[: found[0].start()], section[found[0].end() :]))
    return before, found[0][0].partition(".")[0], found[0][1] or "", after


def _literal(text: str) -> str:
    return "".join("".join(found.groups("")) for found in _PLAIN.finditer(text))
