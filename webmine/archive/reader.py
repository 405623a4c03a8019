"""Read captures back from WARC files, ours or anyone's, and from the files of a mirror folder."""

import mimetypes
import re
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any

from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from webmine.archive.capture import AID, IN_MEMORY_BYTES, RENDERED, Capture, new_body
from webmine.archive.warc import ADDRESS, ROLE
from webmine.errors import PageError

_CHUNKED = re.compile(rb"\ntransfer-encoding:\s*chunked", re.IGNORECASE)
_MAX_HEAD_LINES = 1000


def load(data: Path, location: str, url: str | None = None) -> Capture:
    """The capture at "path#offset", or a mirror's file at "path#". A relative path starts at the data folder."""
    name, _, offset = location.rpartition("#")
    try:
        capture = _from_warc(data / name, int(offset)) if offset else _from_file(data / name, url or "")
    except (OSError, ArchiveLoadFailed, StopIteration, ValueError) as error:
        raise PageError(f"the capture cannot be read: {location}: {error}") from None
    capture.location = location
    return capture


def records(file: IO[bytes]) -> Any:
    # warcio would decode the HTTP headers, which corrupts a GBK Location.
    return ArchiveIterator(file, no_record_parse=True)


def target_of(record: Any) -> str:
    header = record.rec_headers.get_header
    return str(header(ADDRESS) or header("WARC-Target-URI") or "").strip("<>")


def is_answer(record: Any) -> bool:
    """Whether the record says what a URL gave. Other tools' conversions are plain text, and do not."""
    role = record.rec_headers.get_header(ROLE)
    return role == RENDERED or (role != AID and record.rec_type in ("response", "revisit", "resource"))


def time_of(record: Any, header: str = "WARC-Date") -> datetime:
    time = datetime.fromisoformat(record.rec_headers.get_header(header) or "")
    return time.replace(tzinfo=time.tzinfo or UTC)


def read_head(record: Any) -> bytes:
    if record.rec_type in ("resource", "conversion"):
        return _invented_head(record.content_type)
    lines: list[bytes] = []
    while len(lines) < _MAX_HEAD_LINES and (line := record.raw_stream.readline(1 << 17).rstrip(b"\r\n")):
        lines.append(line)
    return b"\r\n".join(lines) + b"\r\n\r\n"


def _from_warc(path: Path, offset: int) -> Capture:
    with path.open("rb") as file:
        file.seek(offset)
        record = next(records(file))
        head = read_head(record)
        body = new_body()
        copyfileobj(ChunkedDataReader(record.raw_stream) if _CHUNKED.search(head) else record.raw_stream, body)
        record.raw_stream.read()
        if record.raw_stream.limit > 0:
            raise ValueError("the record is cut off")
    record_id = record.rec_headers.get_header("WARC-Record-ID") or ""
    role = record.rec_headers.get_header(ROLE)
    return Capture(target_of(record), time_of(record), head, body, body.tell(), record_id=record_id, role=role)


def _from_file(path: Path, url: str) -> Capture:
    stat = path.stat()
    body: IO[bytes] = BytesIO(path.read_bytes()) if stat.st_size < IN_MEMORY_BYTES else path.open("rb")
    head = _invented_head(mimetypes.guess_type(path.name.partition("?")[0])[0])
    return Capture(url, datetime.fromtimestamp(stat.st_mtime, UTC), head, body, stat.st_size)


def _invented_head(content_type: str | None) -> bytes:
    return b"HTTP/1.1 200 OK\r\n" + (f"Content-Type: {content_type}\r\n".encode() if content_type else b"") + b"\r\n"
