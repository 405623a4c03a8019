"""Tell a body's format. Servers mislabel files all the time, so its first bytes count for more than its type."""

import re
from typing import Literal
from urllib.parse import unquote

# A container is a zip or Office file that nothing names: only its contents can tell what it is.
Format = Literal["html", "json", "attachment", "container"]

OPENING_BYTES = 1024
PDF, ZIP, OFFICE = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
HTML_TYPES = ("text/html", "application/xhtml+xml")
MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|!--|html|head|body|meta|title|script|div|table|p\b|h1|a )", re.IGNORECASE
)
# What may stand before JSON: a JSONP callback, or a guard against being run as a script.
JSON_PADDING = r"\s*(?:/\*\*/\s*)?(?:\)\]\}',?|(?:typeof [\w$.]+ ?=== ?.function. ?&& ?|[\w$.]+ ?&& ?)?[\w$.]+ ?\()?\s*"

_JSON = re.compile(rb"(?:\xef\xbb\xbf)?" + JSON_PADDING.encode() + rb"""(?:\{\s*["}]|\[\s*[\[{"\]\d-])""")
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "unknown/unknown")
_DOCUMENT_TYPE = re.compile(r"/pdf|excel|msword|spreadsheetml|wordprocessingml|csv|tab-separated")
_DOCUMENT_NAME = re.compile(r"\.(?:pdf|xls[xm]?|docx?|csv|tsv|et|wps)$", re.IGNORECASE)
_OTHER_NAME = re.compile(
    r"\.(?:zip|jar|apk|whl|epub|od[tsp]|ofd|pptx?|msi|map|webmanifest)$|^manifest\.json$", re.IGNORECASE
)


def media_type_of(content_type: str | None) -> str:
    return re.split(r"[;,\s]", content_type or "")[0].lower()[:100]


def may_be_read(media_type: str, name: str) -> bool:
    """False for what is not worth a look inside."""
    if media_type in HTML_TYPES:
        return True
    return not (media_type.startswith(("image/", "font/", "video/", "audio/", "text/css")) or _OTHER_NAME.search(name))


def format_of(opening: bytes, media_type: str, name: str) -> Format | None:
    """`name` is the file's, from its URL or from the server."""
    is_document = bool(_DOCUMENT_NAME.search(name) or _DOCUMENT_TYPE.search(media_type))
    if opening.startswith((ZIP, OFFICE)):
        return "attachment" if is_document else "container"
    if opening.lstrip().startswith(PDF):
        return "attachment"
    if _JSON.match(opening):
        return "json"
    if media_type in HTML_TYPES:
        return "html"
    if is_document:
        return "attachment"
    could_be_page = not media_type or (media_type in _VAGUE_TYPES and "htm" in name.rpartition(".")[2].lower())
    return "html" if could_be_page and MARKUP.match(opening) else None


def name_in(url: str | None) -> str:
    return unquote((url or "").partition("?")[0].partition(";")[0].rpartition("/")[2])


def opening_of(body: bytes | str) -> bytes:
    if isinstance(body, str):
        return body[:OPENING_BYTES].encode("utf-8", "replace")
    opening = body[:OPENING_BYTES]
    return opening.decode("utf-16", "replace").encode() if opening.startswith((b"\xff\xfe", b"\xfe\xff")) else opening
