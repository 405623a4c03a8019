"""One response, as the server sent it."""

import re
from base64 import b32encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha1
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import unquote_to_bytes

from w3lib.encoding import html_to_unicode

from webmine.archive.compression import MAX_CONTENT_BYTES, CutOffError, decompress, too_large
from webmine.errors import PageError
from webmine.formats import errors
from webmine.formats.errors import OtherFormatError
from webmine.formats.recognition import (
    OPENING_BYTES,
    Format,
    format_of,
    may_be_read,
    media_type_of,
    name_in,
    opening_of,
)
from webmine.urls import resolve

IN_MEMORY_BYTES = 2 << 20
_STATUS_LINE = re.compile(rb"HTTP/\S+[ \t]+(\d{3})", re.IGNORECASE)
_HEADER = re.compile(rb"\n([!-9;-~]+)[ \t]*:[ \t]*([^\r\n]*)")
_NON_ASCII = re.compile(r"[\x80-\xff]")
_FILE_NAME = re.compile(r"""filename\*?\s*=\s*(?:[\w-]*'[\w-]*')?"?([^";]+)""", re.IGNORECASE)
# Roles other than that of a plain response.
RENDERED = "rendered"  # the DOM that a browser built
AID = "aid"  # what it built that from, or robots.txt: archived, but never mined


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
    role: str | None = None
    made_from: str | None = None  # for a rendering, the id of its source's record
    status: int = field(init=False)
    headers: dict[str, str] = field(init=False)  # names in lower case, values as Latin-1

    def __post_init__(self) -> None:
        if not (status := _STATUS_LINE.match(self.head)):
            raise ValueError("not an HTTP response")
        self.status = int(status[1])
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
    def is_cut_off(self) -> bool:
        """Whether a compressed body ends early, which its length cannot show."""
        try:
            if "content-encoding" in self.headers:
                self.content()
        except PageError as error:  # too large to read is not too large to archive
            return isinstance(error, CutOffError)
        return False

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type")

    @cached_property
    def media_type(self) -> str:
        return media_type_of(self.content_type)

    @cached_property
    def name(self) -> str:
        """The file's name, as the server or else the URL gives it."""
        found = _FILE_NAME.search(self.headers.get("content-disposition", ""))
        return html_to_unicode(None, unquote_to_bytes(found[1].encode("latin-1")))[1] if found else name_in(self.url)

    @cached_property
    def format(self) -> Format | None:
        """None for a file that is only archived."""
        if not may_be_read(self.media_type, self.name):
            return None
        found = format_of(self._opening(), self.media_type, self.name)
        return None if found == "container" and self.size > MAX_CONTENT_BYTES else found

    @property
    def is_html(self) -> bool:
        return self.format == "html"

    def to_read(self) -> bytes:
        """The content, for a parser. Raises PageError for what no parser takes."""
        if self.format is None and self.url:
            raise OtherFormatError(f"{self.url} is {self.media_type or 'a file'}, which is only archived")
        if self.format == "attachment" and self.size > MAX_CONTENT_BYTES:
            raise errors.too_large(f"{MAX_CONTENT_BYTES >> 20} MB")
        return self.content()

    def _opening(self) -> bytes:
        if "content-encoding" not in self.headers:
            self.body.seek(0)
            return opening_of(self.body.read(OPENING_BYTES))
        try:
            return opening_of(self.content())
        except PageError:
            return b""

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


def new_body() -> IO[bytes]:
    """A file to receive a body, which moves to disk if it grows large."""
    return SpooledTemporaryFile(IN_MEMORY_BYTES)


def invented_head(content_type: str | None) -> bytes:
    """For a body that was stored without one."""
    return b"HTTP/1.1 200 OK\r\n" + (f"Content-Type: {content_type}\r\n".encode() if content_type else b"") + b"\r\n"


def label(sha1_digest: bytes) -> str:
    return "sha1:" + b32encode(sha1_digest).decode()
