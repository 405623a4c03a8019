"""Write WARC 1.1: one gzip member a record, so that a file cut back to any record's end is sound."""

import os
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from hashlib import sha1
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from isal import isal_zlib

from webmine import __version__
from webmine.archive.capture import RENDERED, Capture, label
from webmine.tickets import Known
from webmine.urls import bare

_REVISIT = "http://netpreserve.org/warc/1.1/revisit/"
_COOKIE_VALUE = re.compile(rb"(\nset-cookie2?:[^=\r\n]*=)[^;\r\n]*", re.IGNORECASE)
ADDRESS, ROLE = "Webmine-Address", "Webmine-Role"  # our own fields, which other readers pass over
Fields = dict[str, str | None]


class WarcWriter:
    """One process's files for one site. `register` is told each file's name before the file exists."""

    def __init__(self, data: Path, stem: str, max_bytes: int, register: Callable[[str], None]) -> None:
        self._data, self._max_bytes, self._register = data, max_bytes, register
        self._names = (f"{stem}-{serial:05}.warc.gz" for serial in count())
        self._name = ""
        self._file: BinaryIO | None = None
        self._lengths: dict[str, int] = {}  # of the files written to since the last sync

    def write(self, capture: Capture, known: Known | None = None) -> bool:
        """Archive an exchange and note its place on the capture. True if it was a revisit of what is `known`."""
        if self._file is None or self._file.tell() >= self._max_bytes:
            self._roll_over()
        record_id = _new_id()
        shared: Fields = {"WARC-Target-URI": (target := bare(capture.url)), "WARC-Date": _date(capture.time)}
        shared |= {ADDRESS: capture.url if capture.url != target else None, ROLE: capture.role}
        fields = shared | {"WARC-IP-Address": capture.address, "Content-Type": "application/http; msgtype=response"}
        head = _COOKIE_VALUE.sub(rb"\1redacted", capture.head)
        if known and (capture.status == 304 or (capture.is_ok and capture.digest == known.digest)):
            if capture.status == 304:  # with no head of its own, players answer with that of the original
                fields["Content-Type"], head = None, b""
            self._write_small("revisit", record_id, fields | _revisit_fields(capture, known), head)
            capture.location, capture.record_id = known.capture, known.record_id
        elif capture.role == RENDERED:
            fields = shared | {"WARC-Refers-To": capture.made_from, "Content-Type": capture.content_type}
            fields |= dict.fromkeys(("WARC-Payload-Digest", "WARC-Block-Digest"), capture.digest)
            offset = self._write("conversion", record_id, fields, capture.size, capture.chunks())
            capture.location, capture.record_id = f"{self._name}#{offset}", record_id
        else:
            fields |= {"WARC-Payload-Digest": capture.digest, "WARC-Block-Digest": capture.digest_after(head)}
            offset = self._write(
                "response", record_id, fields, len(head) + capture.size, chain([head], capture.chunks())
            )
            capture.location, capture.record_id = f"{self._name}#{offset}", record_id
        request = shared | {"WARC-Concurrent-To": record_id, "Content-Type": "application/http; msgtype=request"}
        if capture.request_head:
            self._write_small("request", _new_id(), request, capture.request_head + capture.request_body)
        return capture.record_id != record_id

    def sync(self) -> dict[str, int]:
        """Put all that was written on disk, and give the new lengths of the files that grew."""
        if self._file and self._lengths:
            self._file.flush()
            os.fsync(self._file.fileno())
        lengths, self._lengths = self._lengths, {}
        return lengths

    def close(self) -> None:
        if self._file:
            file, self._file = self._file, None
            file.close()

    def _roll_over(self) -> None:
        self._lengths = self.sync()
        self.close()
        self._name = next(self._names)
        self._register(self._name)
        path = self._data / self._name
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("xb", buffering=1 << 18)
        about = f"software: webmine/{__version__}\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
        fields: Fields = {
            "WARC-Date": _date(datetime.now(UTC)),
            "WARC-Filename": path.name,
            "Content-Type": "application/warc-fields",
        }
        self._write_small("warcinfo", _new_id(), fields, about.encode())

    def _write_small(self, kind: str, record_id: str, fields: Fields, block: bytes) -> None:
        digest = label(sha1(block, usedforsecurity=False).digest())
        self._write(kind, record_id, fields | {"WARC-Block-Digest": digest}, len(block), [block])

    def _write(self, kind: str, record_id: str, fields: Fields, length: int, block: Iterable[bytes]) -> int:
        assert self._file
        offset = self._file.tell()
        lines = "".join([f"{name}: {value}\r\n" for name, value in fields.items() if value])
        header = (
            f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: {record_id}\r\n{lines}Content-Length: {length}\r\n\r\n"
        )
        packer = isal_zlib.compressobj(1, wbits=31)
        for chunk in chain([header.encode()], block, [b"\r\n\r\n"]):
            self._file.write(packer.compress(chunk))
        self._file.write(packer.flush())
        self._lengths[self._name] = self._file.tell()
        return offset


def cut_back(path: Path, length: int) -> None:
    """Drop what a killed process wrote after its last commit."""
    if not length:
        path.unlink(missing_ok=True)
    elif path.exists() and path.stat().st_size > length:
        os.truncate(path, length)


def _revisit_fields(capture: Capture, known: Known) -> Fields:
    return {
        "WARC-Profile": _REVISIT + ("server-not-modified" if capture.status == 304 else "identical-payload-digest"),
        "WARC-Payload-Digest": known.digest,
        "WARC-Refers-To": known.record_id,
        "WARC-Refers-To-Target-URI": bare(capture.url),
        "WARC-Refers-To-Date": _date(known.captured_at),
    }


def _new_id() -> str:
    return f"<urn:uuid:{uuid4()}>"


def _date(time: datetime) -> str:
    return time.isoformat(timespec="microseconds").replace("+00:00", "Z")
