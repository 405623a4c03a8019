"""The type that a field's name and samples suggest."""

import re

from webmine.extraction.values.dates import looks_like_date
from webmine.extraction.values.fields import FieldType
from webmine.extraction.values.money import is_money, read_money
from webmine.extraction.values.numbers import DIGITS, has_han, plain, read_decimal, read_integer


def _names(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|_)(?:{english})s?(?:_?\d+)?$|(?:{chinese})(?:_?\d+)?$")


_WORDS = _names(
    "title|name|headline|description|summary|body|content|text|address|id|code|no|ref|reference|sku|isbn|model|version"
    "|phone|tel|telephone|mobile|fax|zip|postcode|experience",
    "标题|名称|描述|摘要|正文|内容|简介|地址"
    "|[编型文证账工学]号|[代编号]码|电话|手机|传真|邮编|版本|经验|年限|职责|要求",
)
_MONEY = _names(
    "salary|salary_range|pay|wage|compensation|price|cost|fee|rent|budget|msrp",
    "薪.?|工资|待遇|价格?|金额|预算|租金|费用?",
)
_DATE = _names("date|day|time|published|posted|updated|deadline", "日期|时间")
_URL = _names("url|link|href|src|image|photo|logo|website", "链接|网址|图片")
_LIST = _names("tag|keyword|skill|label|benefit|genre|categories|authors", "标签|关键[词字]|福利")
_DECIMAL = _names("rating|score|rate|ratio|weight|average", "评分|得分|率|面积|净值")
_ADDRESS = re.compile(r"(?:https?://|www\.|\.{0,2}/)\S+", re.IGNORECASE)
_PATH = re.compile(r"[^\s/.?]*[/.?]\S+")
_QUANTITY = re.compile(
    rf"[-+]?(?!0\d){DIGITS} ?[kKM万亿]?\+? ?"
    r"(?:%|[人名个次条篇件页分票]|(?:point|comment|view|vote|review|page|star)s?)?"
)
_PAY = re.compile(r"[\d.]+[k千万]?[-~][\d.]+[k千万](?:/.+|·\d+薪)?|[\d.~千万-]+[k千万]/[月年]")
_NO_AMOUNT = re.compile("面议|面談|面谈|保密|negotiable|competitive|doe|n/a|-+")
_SHORT = 50  # A longer text is a phrase that mentions a date or a price.


def infer_type(name: str, samples: list[str]) -> FieldType:
    """A type that every sample has; `text` when in doubt."""
    name, samples = name.lower(), [sample.strip() for sample in samples if sample.strip()]
    if not samples:
        return "text"
    if all(_ADDRESS.fullmatch(each) or (_URL.search(name) and _PATH.fullmatch(each)) for each in samples):
        return "url"
    if _WORDS.search(name):
        return "text"
    if _LIST.search(name) or all("\n" in each and max(map(len, each.split("\n"))) <= _SHORT for each in samples):
        return "list"
    return _measure(name, [plain(each) for each in samples]) if max(map(len, samples)) <= _SHORT else "text"


def _measure(name: str, samples: list[str]) -> FieldType:
    if _are_money(name, samples):
        return "money"
    if all(looks_like_date(each) and (_DATE.search(name) or _is_bare_date(each)) for each in samples):
        return "date"
    # Eleven digits and more in a row are a telephone number or an identifier.
    if not all(_QUANTITY.fullmatch(each) and not re.match(r"\d{11}", each) for each in samples):
        return "text"
    if _DECIMAL.search(name) or any(re.search(r"\.\d+$|%", each) or read_integer(each) is None for each in samples):
        return "decimal" if all(read_decimal(each) is not None for each in samples) else "text"
    return "integer"


def _are_money(name: str, samples: list[str]) -> bool:
    stated = [each.lower() for each in samples if not _NO_AMOUNT.search(each.lower()) or re.search(r"\d", each)]
    if _MONEY.search(name):
        return not stated or any(any(read_money(each)) for each in stated)
    return bool(stated) and all(_PAY.fullmatch(each) or (is_money(each) and _words(each) <= 4) for each in stated)


def _is_bare_date(text: str) -> bool:
    if not re.search(r"\d| ago|前$", text):
        return text.lower() in ("today", "yesterday", "今天", "昨天", "前天", "刚刚")
    return not re.fullmatch(r"\d+(?:/\d+)?", text) and _words(re.sub("[年月日]|小时|分钟|星期.", "", text)) <= 5


def _words(text: str) -> int:
    return len(re.findall("[A-Za-z]+", text)) + sum(map(has_han, text))
