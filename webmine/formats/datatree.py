"""A JSON value as elements: a <div field="key"> for each member of an object, and a <ul> for an array."""

import re
from collections.abc import Sequence

from lxml import etree

from webmine.formats.errors import too_large
from webmine.formats.made import FIELD, Element, add, set_text
from webmine.formats.values import DetailLink
from webmine.page.markup.building import xml_safe
from webmine.page.markup.tidy import tidy

MAX_DEPTH = 100
_MARKUP = re.compile(r"</(?:p|div|span|a|b|i|em|strong|font|li|td|h\d)>|<(?:br|p|img)(?: [^<>]*)?/?>", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?:/|\.{0,2})/[^\s/<>]\S{0,2000}")
_ADDRESS_KEY = re.compile(r"(?:url|uri|href|link|path|next)$", re.IGNORECASE)
_RELATIVE = re.compile(r"\?\w+=\S*|[\w-]+(?:/[\w.-]+)*\.[a-z]{2,5}(?:\?\S*)?|[\w-]+/[\w./?=&%-]*")
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|svg|ico|avif)(?:$|\?)", re.IGNORECASE)
_ID = re.compile(r"\d$|\d{3}")


def add_value(parent: Element, value: object, details: Sequence[DetailLink] = (), depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise too_large(f"{MAX_DEPTH} levels of nesting")
    if isinstance(value, str):
        _add_string(parent, value)
    elif isinstance(value, bool):
        parent.text = "true" if value else "false"
    elif items := items_of(value):
        _add_items(etree.SubElement(parent, "ul"), items, details, depth + 1)
    elif isinstance(value, dict):
        for key, member in value.items():
            name = key if key.isprintable() else xml_safe(key)
            add_value(etree.SubElement(parent, "div", {FIELD: name, "class": name}), member, details, depth + 1)


def items_of(value: object) -> list[object]:
    """An array's items. Objects filed under their ids, as applications keep them, are a list too."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return []
    filed = [{"@key": key, **each} for key, each in value.items() if isinstance(each, dict) and _ID.search(key)]
    if len(filed) < 2 or len(filed) < 0.6 * len(value):
        return []
    return filed + [{key: each} for key, each in value.items() if not (isinstance(each, dict) and _ID.search(key))]


def _add_items(parent: Element, items: list[object], details: Sequence[DetailLink], depth: int) -> None:
    for item in items:
        element = etree.SubElement(parent, "li")
        link = next(filter(None, (detail(item) for detail in details)), None) if isinstance(item, dict) else None
        # What a record holds, such as its tags, may have ids too, but they are not those of records.
        add_value(element, item, () if link else details, depth)
        if link:
            etree.SubElement(element, "a", {"class": "detail", "href": xml_safe(link)})


def _add_string(element: Element, text: str) -> None:
    if "<" in text and _MARKUP.search(text):
        _add_markup(element, text)
    elif _is_address(text, element.get(FIELD, "")):
        # A picture is no <a>, which the learner would take for the record's own page.
        tag, attribute = ("cite", "src") if _PICTURE.search(text) else ("a", "href")
        add(element, tag, text, {"class": "link", attribute: xml_safe(text)})
    else:
        set_text(element, text)


def _is_address(text: str, key: str) -> bool:
    if _ADDRESS.fullmatch(text):
        return True
    return len(text) < 500 and bool(_ADDRESS_KEY.search(key) and _RELATIVE.fullmatch(text))


def _add_markup(element: Element, markup: str) -> None:
    is_rows = re.match(r"\s*<tr\b", markup, re.IGNORECASE)
    body = tidy(f"<body>{'<table>' if is_rows else ''}{markup}")[-1]
    etree.strip_elements(body, "script", "style", "base", "meta", "link", with_tail=False)
    element.text = body.text
    element.extend(body)
