"""Read captures back from WARC files, ours or anyone's, and from the files of a mirror folder."""

import mimetypes
import re
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from typing import IO

from warcio.bufferedreaders import ChunkedDataReader

from webmine.archive.capture import IN_MEMORY_BYTES, Capture, invented_head, new_body
from webmine.archive.records import records
from webmine.errors import PageError

_CHUNKED = re.compile(rb"\ntransfer-encoding:\s*chunked", re.IGNORECASE)


def load(data: Path, location: str, url: str | None = None) -> Capture:
    """The capture at "path#offset", or a mirror's file at "path#". A relative path starts at the data folder."""
    name, _, offset = location.rpartition("#")
    try:
        capture = _from_warc(data / name, int(offset)) if offset else _from_file(data / name, url or "")
    except (OSError, StopIteration, ValueError) as error:
        raise PageError(f"the capture cannot be read: {location}: {error}") from None
    capture.location = location
    return capture


def _from_warc(path: Path, offset: int) -> Capture:
    with path.open("rb") as file:
        file.seek(offset)
        record = next(records(file))
        head, body = record.read_head(), new_body()
        copyfileobj(ChunkedDataReader(record.stream) if _CHUNKED.search(head) else record.stream, body)
        record.end()
    record_id = record.field("WARC-Record-ID") or ""
    return Capture(record.url, record.time, head, body, body.tell(), record_id=record_id, role=record.role)


def _from_file(path: Path, url: str) -> Capture:
    stat = path.stat()
    body: IO[bytes] = BytesIO(path.read_bytes()) if stat.st_size < IN_MEMORY_BYTES else path.open("rb")
    head = invented_head(mimetypes.guess_type(path.name.partition("?")[0])[0])
    return Capture(url, datetime.fromtimestamp(stat.st_mtime, UTC), head, body, stat.st_size)
