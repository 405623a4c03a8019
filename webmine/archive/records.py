"""The records of a WARC file, ours or anyone's."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed

from webmine.archive.capture import AID, RENDERED, invented_head
from webmine.archive.warc import ADDRESS, ROLE

_MAX_HEAD_LINES = 1000
_MAX_LINE_BYTES = 1 << 17


class DamageError(ValueError):
    """Raised where a file stops being WARC. warcio passes over most damage in silence."""


class Record:
    """Its stream can be read only until `end` is called."""

    def __init__(self, archive: ArchiveIterator, record: Any) -> None:
        self._archive, self._record = archive, record
        self.kind: str = record.rec_type
        self.stream: IO[bytes] = record.raw_stream
        self.offset: int = archive.offset
        if record.format != "warc" or record.length is None:
            raise DamageError(f"no sound record starts at byte {self.offset:,}")

    def field(self, name: str) -> str | None:
        value: str | None = self._record.rec_headers.get_header(name)
        return value

    @property
    def url(self) -> str:
        return (self.field(ADDRESS) or self.field("WARC-Target-URI") or "").strip("<>")

    @property
    def role(self) -> str | None:
        return self.field(ROLE)

    @property
    def time(self) -> datetime:
        """Raises ValueError."""
        time = datetime.fromisoformat(self.field("WARC-Date") or "")
        if not 1970 <= time.year < 9999:
            raise ValueError(f"dated {time:%Y-%m-%d}")
        return time.replace(tzinfo=time.tzinfo or UTC)

    @property
    def is_answer(self) -> bool:
        """Whether it says what a URL gave. Other tools' conversions are plain text, and do not."""
        return self.role == RENDERED or (self.role != AID and self.kind in ("response", "revisit", "resource"))

    def read_head(self) -> bytes:
        if self.kind in ("resource", "conversion"):
            return invented_head(self.field("Content-Type"))
        lines: list[bytes] = []
        while len(lines) < _MAX_HEAD_LINES and (line := self.stream.readline(_MAX_LINE_BYTES).rstrip(b"\r\n")):
            lines.append(line)
        return b"\r\n".join(lines) + b"\r\n\r\n"

    def end(self) -> None:
        """Pass over the rest. Raises DamageError if some of it is missing."""
        self._archive.read_to_end()
        inflater = self._archive.reader.decompressor
        if inflater and self._archive.next_line:
            raise DamageError("it is compressed as a whole, not record by record. Unpack it with gunzip")
        if self._record.raw_stream.limit > 0 or (inflater and not inflater.eof):
            raise DamageError(f"the record at byte {self.offset:,} is cut off")


def records(file: IO[bytes]) -> Iterator[Record]:
    """From the file's position on. Raises DamageError."""
    # warcio would decode the HTTP headers, which corrupts a GBK Location.
    archive = ArchiveIterator(file, no_record_parse=True)
    try:
        for found in archive:
            yield (record := Record(archive, found))
            record.end()
    except ArchiveLoadFailed as error:
        raise DamageError(f"at byte {archive.offset:,}, {' '.join(str(error).split())[:80]!a}") from None
    if archive.offset < file.seek(0, 2):
        raise DamageError(f"nothing can be read past byte {archive.offset:,}")
