"""What a short text is: a label, a button, a date, a number."""

import re
from functools import lru_cache
from typing import Literal

from webmine.extraction.discovery.tree import size_of

Flavour = Literal["", "date", "money", "number", "words"]

_LABEL = re.compile(
    r"[\W_]{0,3}?([^\W\d_](?:[^\W\d_]|[ /&.#'()（）-]){0,29}?(?:[- ]?\d\d?(?=[:：](?!\d)))?)\s*(?::(?!//)|：)[\s\]】]*"
)
_NEXT_LABEL = re.compile(r"(?<=[^:：])(?:(?<=\S\S) | ?[|｜；] ?)(?=[^\W\x00-\xff]{2,6}[:：])| \| (?=[A-Z][\w ]{1,20}:)")
_BUTTON = re.compile(
    r"(?:read|learn|view|see|show|find out|click|continue|keep)(?: \w+){0,3}|more(?: \w+)?|details?|apply(?: now)?"
    r"|share(?: \w+){0,2}|tweet|reply|save|like|edit|delete|report|hide|(?:buy|shop|book|order)(?: now)?"
    r"|add to \w+(?: \w+)?"
    r"|quick ?(?:view|shop|look)|compare|download|permalink|link"
    r"|(?:点击|立即|马上|在线|我要)?(?:查看|阅读|了解|申请|投递|购买|下载|报名|预订|咨询|进入|沟通)"
    r"(?:详情|详细|全文|更多|原文|职位|简历)?|更多|详情|详细(?:内容|信息)?|全文|分享到?|收藏|回复|举报|加入购物车|对比"
    r"|(?:新浪|腾讯)?微博|微信|朋友圈|QQ(?:空间|好友)?|facebook|twitter|pinterest|linkedin",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"\W*(?:(?:\w+ ){0,2}(?:by|on|in|at|from|of|to|and|under)"
    r"|posted|updated|published|\w{1,3}于|作者|来源|时间|日期)\W*",
    re.IGNORECASE,
)
_PAGER = re.compile(r"[上下]一?页|[尾末]页|(?i:^\W*(?:next|prev|previous)(?: page)?\W*$)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}} ?[-/.年] ?\d\d?(?!\d)|\d\d?[-/]\d\d?[-/]\d\d|\d\d?\.\d\d?\.\d{{4}}"
    rf"|\b\d\d\.[01]\d\.\d\d\b|\d月\d|^\W?\d\d[-/]\d\d\b(?![kK万千岁人])|\d:\d\d"
    rf"|\b{_MONTH} \d|\d(?:st|nd|rd|th)? {_MONTH}\b| ago\b|(?:[秒钟时天周月年])前|^(?:[今昨前]天|刚刚|today|yesterday)",
    re.IGNORECASE,
)
_MONEY = re.compile(r"[$€£¥￥] ?\d|\d ?[万千]?[元€]|\d[kK万千]?-[\d.]+[kK万千]|面议")
_WORD = re.compile(r"[^\W\d_]")


def split_label(text: str) -> tuple[str, str]:
    """`工作地点：合肥` as its label and its value. The label is empty where there is none."""
    match = _LABEL.match(text) if ":" in text[:36] or "：" in text[:36] else None
    if not match or size_of(match[1]) > 30 or match[1].count(" ") > 3 + 3 * (not match[1].isascii()):
        return "", text
    return match[1].strip() if match[1].isascii() else match[1].replace(" ", ""), text[match.end() :]


def is_button(text: str) -> bool:
    return len(text) < 40 and bool(_BUTTON.fullmatch(re.sub(r"^\W+|\W+$", "", text)))


def is_lead_in(text: str) -> bool:
    return len(text) < 24 and bool(_LEAD_IN.fullmatch(text))


def is_pager(text: str) -> bool:
    return len(text) < 12 and bool(_PAGER.search(text))


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


def is_mark(text: str) -> bool:
    """A bullet, a bracket or a separator."""
    return not any(map(str.isalnum, text))


@lru_cache(maxsize=4096)
def flavour(text: str) -> Flavour:
    if is_mark(text):
        return ""
    letters = len("".join(_WORD.findall(text[:60])).encode())
    if letters <= 22 and len(text) < 50:
        if _DATE.search(text):
            return "date"
        if _MONEY.search(text):
            return "money"
    return "number" if letters <= 9 and re.search(r"(?<![a-z\d])\d", text) else "words"


def split_labels(text: str) -> list[tuple[str, str]]:
    """`来源：人事处 日期：2024-03-05` as each label and its value."""
    return [split_label(part.strip()) for part in _NEXT_LABEL.split(text)]
