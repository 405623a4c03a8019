"""JSON and JSONP responses as pages."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial

from webmine.formats.datatree import add_value
from webmine.formats.errors import OtherFormatError, too_large
from webmine.formats.made import FIELD, Element, MadePage, blank_page
from webmine.formats.recognition import JSON_PADDING
from webmine.formats.values import DetailLink, Number
from webmine.page import ContentBlock, Document
from webmine.page.fields.dates import parse_date
from webmine.page.fields.language import language_of
from webmine.page.markup.decoding import MAX_BYTES, decoded
from webmine.page.traversal.walk import walk

MAX_VALUES = 1_000_000
DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=str, strict=False)

_TITLE = re.compile(r"(?:job|post|position|article|news|notice)?_?(?:title|headline|subject|name)|标题", re.IGNORECASE)
_PUBLISHED = re.compile(r"pub|post|release|create|发布", re.IGNORECASE)
_LEAST_PROSE = 100  # bytes


class DataPage(MadePage):
    def __init__(self, value: object, url: str | None, encoding: str, details: Sequence[DetailLink]) -> None:
        root, area = blank_page("json")
        add_value(area, value, details)
        super().__init__(url, encoding, partial(_understand, root))
        self.root, self.value = root, value


def read_json(
    body: bytes | str, url: str | None, content_type: str | None, encoding: str | None, details: Sequence[DetailLink]
) -> DataPage:
    if len(body) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB")
    # A site's encoding is that of its pages. Its JSON is UTF-8 all the same, unless the bytes say otherwise.
    codec, text = decoded(body, content_type, None if isinstance(body, str) or _is_utf8(body) else encoding)
    padding = re.match(JSON_PADDING, text)
    try:
        value, end = DECODER.raw_decode(text, padding.end() if padding else 0)
    except json.JSONDecodeError as error:
        raise OtherFormatError(f"damaged JSON: {error.msg[0].lower()}{error.msg[1:]}".removesuffix(" at")) from None
    except RecursionError:
        raise too_large("100 levels of nesting") from None
    if text[end:].strip(" \t\r\n);\0"):
        raise OtherFormatError("damaged JSON: something follows it")
    if len(text) > MAX_VALUES and sum(1 for _ in _values(value)) > MAX_VALUES:
        raise too_large(f"{MAX_VALUES:,} values")
    return DataPage(value, url, codec, details)


def _is_utf8(body: bytes) -> bool:
    return body.decode("utf-8", "ignore").encode() == body


def _values(value: object) -> Iterator[object]:
    stack = [value]
    while stack:
        yield (value := stack.pop())
        stack += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _understand(root: Element) -> Document:
    """One thing with a title and some prose is content. Lists, settings and the like are indexes."""
    own = list(_own_fields(root[1][0]))
    title = next((text for each in own if _TITLE.fullmatch(each.get(FIELD, "")) and (text := _text(each))), None)
    prose = list(filter(_is_prose, own))
    size = sum(len(_text(each)) for each in prose)
    listed = max((len(_text(each)) for each in root.iter("ul") if each.find(f"li/*[@{FIELD}]") is not None), default=0)
    if not title or not prose or listed > 3 * size:
        return Document("index", title, language=language_of(_text(root[1])[:2000]))
    blocks = [ContentBlock("paragraph", block.text) for each in prose for block in walk(_alone(each)).text_blocks()]
    days = (parse_date(_text(each)[:40]) for each in own if _PUBLISHED.search(each.get(FIELD, "")))
    language = language_of(" ".join([title, *(block.text for block in blocks[:30])]))
    return Document("content", title, next(filter(None, days), None), None, language, blocks, shows_title=True)


def _own_fields(area: Element) -> Iterator[Element]:
    """The plain values outside lists, the outermost first."""
    level = area.findall("ul/li") if len(area.findall("ul/li")) == 1 else [area]
    while level := [field for each in level for field in each.iterfind(f"*[@{FIELD}]")]:
        yield from (each for each in level if each.find(f".//*[@{FIELD}]") is None)


def _is_prose(field: Element) -> bool:
    text = _text(field).encode()
    return (
        len(text) >= _LEAST_PROSE
        and (b" " in text or not text.isascii())
        and not _TITLE.fullmatch(field.get(FIELD, ""))
    )


def _text(element: Element) -> str:
    return " ".join(" ".join(map(str, element.itertext())).split())


def _alone(element: Element) -> Element:
    root, area = blank_page("json")
    area.append(deepcopy(element))
    return root
