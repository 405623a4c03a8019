"""Numbers as pages write them: `1,234`, `3.4k`, `1万2千`, `十二`."""

import re
from decimal import Decimal
from unicodedata import normalize

LONGEST = 200  # A longer text is a passage, whatever numbers it holds.
LARGEST = 2**63 - 1
NUMERALS = "〇零一二两三四五六七八九十百千万亿"
DIGITS = r"(?:\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
SCALES = {"百": 100, "千": 10**3, "万": 10**4, "十万": 10**5, "百万": 10**6, "千万": 10**7, "亿": 10**8, "万亿": 10**12}
SCALES |= {"k": 10**3, "w": 10**4, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
SCALES |= {"lakh": 10**5, "crore": 10**7, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
# 千克 and 千米 are units, as kg and km are.
HAN_SCALE = "万亿|[十百千]万|[万亿]|[百千](?![克米瓦卡帕])"
WORD_SCALE = "thousand|[mb]illion|trillion|lakh|crore"

_SAME = str.maketrans("−–—‐‑〜萬億兩", "-----~万亿两", "\u200b\u200e\u200f\ufeff")
# NFKC alone would read the ² of 90m² and the ½ of 1½ as more digits.
_NO_DIGITS = str.maketrans(dict.fromkeys("¹²³㎡") | {each: f" {each}" for each in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"})
_APOSTROPHE = re.compile(r"(?<=\d)['’](?=\d{3}(?!\d))")  # between thousands, in Switzerland
_DIGIT_OF = dict(zip("〇零一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_UNIT_OF = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_NUMBER = re.compile(
    rf"((?<![A-Za-z\d])-[$€£¥]?|负|零下|(?i:minus ))?({DIGITS})([eE][-+]?\d{{1,2}}(?!\d))?"
    rf"(?: ?({HAN_SCALE}|(?i:{WORD_SCALE}))|([kKwM]|(?<=\.\d)B| ?bn| k)(?![A-Za-z\d]))?"
)
_COMPOUND = re.compile(
    r"(?<![\d.,])\d{1,4}[亿万千k](?:零?\d{1,4}+(?:[千百]万|[亿万千百])?){1,4}+(?![\d.,]\d|\d|[薪个])"
)
_WORDED = re.compile(f"[第共约招]?([{NUMERALS}]+)[人名个位次条篇件年天岁页期届室层元]?")
_OUT_OF = re.compile(r" out of \d+|(?<=\.\d) ?/ ?(?:5|10|100)(?:\.0)?(?![\d./])")
_NOTATIONS = (
    (re.compile(r"\d*\.?\d+"), str.maketrans("", "")),
    (re.compile(r"[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?: \d{3})+)(?:\.\d+)?"), str.maketrans("", "", ", ")),
    (re.compile(r"[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d+)?|\d+,\d\d"), str.maketrans(",", ".", ". ")),
)


def plain(text: str) -> str:
    """One spelling of digits, dashes and spaces. Empty for a text too long to be one value."""
    if len(text) > LONGEST:
        return ""
    if not text.isascii():
        text = normalize("NFKC", text.translate(_NO_DIGITS)).translate(_SAME)
    return " ".join(_APOSTROPHE.sub("", text).split())


def has_han(text: str) -> bool:
    return any("\u3400" <= each <= "\u9fff" for each in text)


def spell_out(text: str) -> str:
    """`1万2`, `1万2千` and `1万2000` as `1.2万`."""
    return _COMPOUND.sub(_in_one_unit, text)


def _in_one_unit(match: re.Match[str]) -> str:
    """In the first and largest unit. Left as it is, if the parts are not each smaller than the last."""
    (count, unit), *rest = re.findall(r"(零?\d+)([千百]万|[亿万千百k]?)", match[0])
    total, room = Decimal(int(count) * SCALES[unit]), SCALES[unit]
    for digits, scale in rest:
        size = SCALES.get(scale) or (room // 10 if len(digits) == 1 else 1)
        if (part := int(digits.lstrip("零")) * size) >= room:
            return match[0]
        total, room = total + part, size
    return f"{total / SCALES[unit]:f}{unit}"


def digits_value(digits: str) -> Decimal | None:
    """`1,234.5` or `1.234,5`. A single point is a decimal point, as in Chinese and English."""
    return next((Decimal(digits.translate(table)) for form, table in _NOTATIONS if form.fullmatch(digits)), None)


def numeral_value(numeral: str) -> int | None:
    """`二〇二四`, `三百零五` or `一万二`. None for `三四`, which means three or four."""
    if all(char in _DIGIT_OF for char in numeral):
        return None if len(numeral) == 2 else int("".join(str(_DIGIT_OF[char]) for char in numeral))
    if re.search("[一二两三四五六七八九]{2}|^[百千万亿]", numeral):
        return None
    parts: list[int] = []
    for char in numeral:
        if char in _DIGIT_OF:
            parts.append(_DIGIT_OF[char])
        else:
            smaller = sum(part for part in parts if part < _UNIT_OF[char])
            parts = [part for part in parts if part >= _UNIT_OF[char]] + [(smaller or 1) * _UNIT_OF[char]]
    if numeral[-1] in _DIGIT_OF and numeral[-2] in _UNIT_OF:
        parts[-1] *= _UNIT_OF[numeral[-2]] // 10
    return sum(parts)


def in_digits(numeral: re.Match[str]) -> str:
    """For `re.sub`. A numeral that has no one value stays."""
    return numeral[0] if (value := numeral_value(numeral[0])) is None else str(value)


def read_number(text: str) -> Decimal | None:
    """The one number in a text. `3-5` holds two, so it has none."""
    text = _OUT_OF.sub("", spell_out(plain(text)))
    if worded := _WORDED.fullmatch(text):
        return None if (whole := numeral_value(worded[1])) is None else Decimal(whole)
    found = _NUMBER.findall(text)
    if len(found) != 1:
        return None
    minus, digits, exponent, word, letter = found[0]
    if (value := digits_value(digits)) is None:
        return None
    value *= Decimal(f"1{exponent}") * SCALES.get((word or letter).strip().lower(), 1)
    return -value if minus else value


def read_integer(text: str) -> int | None:
    value = read_number(text)
    return int(value) if value is not None and -LARGEST - 1 <= value <= LARGEST and value == int(value) else None


def read_decimal(text: str) -> float | None:
    return bounded(read_number(text))


def bounded(value: Decimal | None) -> float | None:
    """A number that every database can hold."""
    return float(value) if value is not None and abs(value) <= LARGEST else None
