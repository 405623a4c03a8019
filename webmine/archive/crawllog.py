"""Heritrix's crawl.log: twelve columns for each URL, in the order of fetching."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path

from webmine.archive.capture import Capture
from webmine.tickets import Ticket


class CrawlLog:
    def __init__(self, path: Path, site: str) -> None:
        self._path, self._site = path, _word(site)
        self._lines: list[str] = []

    def add(self, ticket: Ticket, status: int, capture: Capture | None = None, note: str | None = None) -> None:
        skipped = ticket.depth - len(ticket.hops)
        hops = f"{skipped}+{ticket.hops}" if skipped > 0 else ticket.hops or "-"
        notes = ",".join(filter(None, (note and _word(note), f"{ticket.tries}t" if ticket.tries > 1 else None))) or "-"
        size, kind, fetch, digest = _columns_of(capture) if capture else ("-", "unknown", "-", "-")
        now = datetime.now(UTC).isoformat(timespec="milliseconds")[:23]
        self._lines.append(
            f"{now}Z {status:5} {size:>10} {ticket.url} {hops} {ticket.via or '-'} {kind} #{os.getpid() % 1000:03} "
            f"{fetch} {digest} {self._site} {notes}\n"
        )

    def flush(self) -> None:
        if not self._lines:
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # One unbuffered append, so that the lines of several processes never mix.
        with self._path.open("a+b", buffering=0) as file:
            torn = file.seek(0, os.SEEK_END) and file.seek(-1, os.SEEK_END) and file.read(1) != b"\n"
            file.write((b"\n" if torn else b"") + "".join(self._lines).encode())
        self._lines.clear()


def _columns_of(capture: Capture) -> tuple[str, str, str, str]:
    start = f"{capture.time:%Y%m%d%H%M%S%f}"[:17]
    return (
        str(capture.size),
        _word(capture.media_type) or "no-type",
        f"{start}+{capture.seconds * 1000:.0f}",
        capture.digest,
    )


def _word(text: str) -> str:
    return re.sub(r"[^\w/+.:=-]+", "_", text)
