"""One response, as the server sent it."""

import re
from base64 import b32encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha1
from typing import IO

from webmine.archive.compression import MAX_CONTENT_BYTES, decompress, too_large
from webmine.urls import extension_of, resolve

_HEADER = re.compile(rb"\n([!-9;-~]+)[ \t]*:[ \t]*([^\r\n]*)")
_NON_ASCII = re.compile(r"[\x80-\xff]")
_MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|!--|html|head|body|meta|title|script|div|table|p\b|h1|a )", re.IGNORECASE
)
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "unknown/unknown")
HTML_TYPES = ("text/html", "application/xhtml+xml")


@dataclass
class Capture:
    url: str
    time: datetime
    head: bytes  # the status line and headers, ending in an empty line
    body: IO[bytes]  # still compressed, but no longer in chunks
    size: int
    request_head: bytes = b""
    request_body: bytes = b""
    address: str | None = None
    seconds: float = 0.0
    location: str | None = None  # where the body is in the archive: "path#offset"
    record_id: str = ""
    status: int = field(init=False)
    headers: dict[str, str] = field(init=False)  # names in lower case, values as Latin-1

    def __post_init__(self) -> None:
        self.status = int(self.head.split(None, 2)[1])
        self.headers = {
            name.decode().lower(): value.decode("latin-1").strip() for name, value in _HEADER.findall(self.head)
        }

    @property
    def is_ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_transient(self) -> bool:
        return self.status in (408, 429) or self.status >= 500

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type")

    @cached_property
    def media_type(self) -> str:
        return re.split(r"[;,\s]", self.content_type or "")[0].lower()[:100]

    @property
    def is_html(self) -> bool:
        if self.media_type not in _VAGUE_TYPES:
            return self.media_type in HTML_TYPES
        could_be_page = not self.media_type or "htm" in extension_of(self.url)
        return could_be_page and self.size <= MAX_CONTENT_BYTES and bool(_MARKUP.match(self.content()))

    @property
    def redirect(self) -> str | None:
        if self.status not in (301, 302, 303, 307, 308) or "location" not in self.headers:
            return None
        # As in browsers, the bytes go back as they came, whatever their encoding.
        return resolve(self.url, _NON_ASCII.sub(lambda byte: f"%{ord(byte[0]):02X}", self.headers["location"]))

    @cached_property
    def digest(self) -> str:
        return self.digest_after(b"")

    def digest_after(self, start: bytes) -> str:
        hashed = sha1(start, usedforsecurity=False)
        for chunk in self.chunks():
            hashed.update(chunk)
        return label(hashed.digest())

    def chunks(self) -> Iterator[bytes]:
        self.body.seek(0)
        return iter(lambda: self.body.read(1 << 20), b"")

    def content(self) -> bytes:
        """The body, decompressed. Raises PageError past the limit of size, or if it is damaged."""
        return self._content

    @cached_property
    def _content(self) -> bytes:
        if self.size > MAX_CONTENT_BYTES:
            raise too_large()
        return decompress(b"".join(self.chunks()), self.headers.get("content-encoding", ""))


def label(sha1_digest: bytes) -> str:
    return "sha1:" + b32encode(sha1_digest).decode()
