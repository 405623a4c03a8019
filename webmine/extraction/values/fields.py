"""The field types, the columns that each gives, and the reading of a text into them."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Literal
from zoneinfo import ZoneInfo

from ada_url import join_url, normalize_url

from webmine.extraction.values.dates import read_date
from webmine.extraction.values.money import read_money
from webmine.extraction.values.numbers import read_decimal, read_integer

FieldType = Literal["text", "integer", "decimal", "date", "url", "list", "money"]
ColumnType = Literal["text", "integer", "decimal", "date"]
Value = str | int | float | None

_MONEY: dict[str, ColumnType] = {
    "": "text",
    "_min": "decimal",
    "_max": "decimal",
    "_currency": "text",
    "_period": "text",
}
_SEPARATORS = ("\n", "[|｜]", "[;；]", "、", r"，|(?<!\d),|,(?!\d{3}\b)", r"\s[/·•]\s")
_BRACKETED = r"[(（][^()（）\n]*[)）]"
_NO_URL = re.compile(r"|#|[-—–]+|n/a|none|暂无|无", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Context:
    """When and where a text was seen: `3天前` and `../a.html` mean nothing without it."""

    captured_at: datetime
    timezone: ZoneInfo | None = None
    base_url: str = ""


def columns(name: str, type: FieldType) -> dict[str, ColumnType]:
    """The columns of a field. One of them always holds the text as the page showed it."""
    match type:
        case "text":
            return {name: "text"}
        case "money":
            return {name + suffix: kind for suffix, kind in _MONEY.items()}
        case "url" | "list":
            return {name: "text", f"{name}_text": "text"}
    return {name: type, f"{name}_text": "text"}


def typed(name: str, type: FieldType, text: str | None, context: Context) -> dict[str, Value]:
    """The value of each of a field's columns. Where the text is unclear or not of the type, only the text is kept."""
    if type == "text":
        return {name: text}
    if type == "money":
        return dict(zip(columns(name, type), (text, *read_money(text or "", context.base_url)), strict=True))
    return {name: _read(name, type, text, context) if text else None, f"{name}_text": text}


def _read(name: str, type: FieldType, text: str, context: Context) -> Value:
    match type:
        case "integer":
            return read_integer(text)
        case "decimal":
            return read_decimal(text)
        case "date":
            day = read_date(text, context.captured_at, context.timezone, name)
            return day.isoformat() if day else None
        case "url":
            return _read_url(text.strip(), context.base_url)
    return _read_list(text)


def _read_url(text: str, base_url: str) -> str | None:
    if _NO_URL.fullmatch(text) or "\n" in text:
        return None
    text = f"http://{text}" if text.lower().startswith("www.") else text
    try:
        url = join_url(base_url, text) if base_url else normalize_url(text)
    except ValueError:
        return None
    # People click these in spreadsheets and browsers, so `javascript:` and `data:` are no URLs here.
    return url if url.startswith(("http:", "https:", "ftp:", "mailto:", "tel:")) else None


def _read_list(text: str) -> str | None:
    """Only the strongest separator splits, so that `Smith, J.; Li, M.` is two items."""
    text = _SURROGATE.sub("\ufffd", text).strip()
    parts = next((parts for mark in _SEPARATORS if len(parts := _split(mark, text)) > 1), [text])
    items = [item for part in parts if (item := part.strip())]
    return json.dumps(items, ensure_ascii=False) if items else None


def _split(mark: str, text: str) -> list[str]:
    """Not within brackets: `Python (Django, Flask), SQL` is two items."""
    cuts = [match.span() for match in re.finditer(f"{_BRACKETED}|({mark})", text) if match[1]]
    return [text[start:end] for (_, start), (end, _) in pairwise([(0, 0), *cuts, (len(text), 0)])]
