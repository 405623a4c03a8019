"""List what there is to replay in WARC files and mirror folders."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec import Struct
from warcio.exceptions import ArchiveLoadFailed

from webmine.archive.capture import Capture
from webmine.archive.reader import is_answer, read_head, records, target_of, time_of
from webmine.urls import absolute, canonical, path_of

_WARC = re.compile(r"\.warc(\.gz)?(\.open)?$", re.IGNORECASE)
_HOST = re.compile(r"(?:localhost|(?:[\w-]+\.)+(?:[a-z]{2,}|\d+))(?:[:_+]\d+)?")


class Entry(Struct, array_like=True, gc=False):
    """What an archive knows of one URL: its last answer, and its last good one."""

    url: str
    status: int
    time: datetime
    location: str | None = None
    seen_at: datetime | None = None  # the last time that the good answer was given
    first_seen: datetime | None = None
    redirect: str | None = None
    media_type: str | None = None
    digest: str | None = None


@dataclass
class Catalogue:
    """The entries of some files, in whatever order they are read. `problems` names each file that is damaged."""

    data: Path
    entries: dict[str, Entry] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    _bodies: dict[str, str] = field(default_factory=dict)  # digest -> location
    _revisits: dict[str, tuple[str | None, datetime]] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Path, source: Path) -> "Catalogue":
        catalogue = cls(data)
        catalogue._read(source)
        return catalogue

    def _read(self, source: Path) -> None:
        paths = sorted(path for path in source.rglob("*") if path.is_file()) if source.is_dir() else [source]
        warcs = [path for path in paths if _WARC.search(path.name) or path == source]
        for path in warcs:
            self._read_warc(path)
        if not warcs:
            self._read_mirror(source, paths)
        for key, (digest, time) in self._revisits.items():
            self._resolve_revisit(self.entries[key], digest, time)

    def _read_warc(self, path: Path) -> None:
        name = self._name(path)
        try:
            with path.open("rb") as file:
                for record in (found := records(file)):
                    self._note(record, name, found)
        except (ArchiveLoadFailed, OSError, EOFError, ValueError) as error:
            self.problems.append(f"{path} is damaged or is not a WARC file: {str(error).strip()[:80]!a}")

    def _note(self, record: Any, name: str, found: Any) -> None:
        url = absolute(target_of(record))
        if not url or not is_answer(record) or path_of(url) == "/robots.txt":
            return
        time, digest = time_of(record), record.rec_headers.get_header("WARC-Payload-Digest")
        if record.rec_type == "revisit":
            self._add(url, 200, time, None)
            key = canonical(url)
            if key not in self._revisits or time > self._revisits[key][1]:
                self._revisits[key] = (digest, time)
            return
        try:
            answer = Capture(url, time, read_head(record), BytesIO(), 0)
        except ValueError:
            self.problems.append(f"{name}: the record of {url} holds no HTTP response")
            return
        location = f"{name}#{found.get_record_offset()}"
        if digest and answer.is_ok:
            self._bodies[digest] = location
        if answer.status != 304:
            self._add(url, answer.status, time, location, answer, digest)

    def _add(
        self,
        url: str,
        status: int,
        time: datetime,
        location: str | None,
        answer: Capture | None = None,
        digest: str | None = None,
    ) -> None:
        entry = self.entries.setdefault(canonical(url), Entry(url, status, time))
        if time >= entry.time:
            entry.url, entry.status, entry.time, entry.redirect = url, status, time, answer.redirect if answer else None
            entry.media_type = answer.media_type if answer else entry.media_type
        if 200 <= status < 300:
            entry.first_seen = min(entry.first_seen or time, time)
            if location and time >= (entry.seen_at or time):
                entry.location, entry.seen_at, entry.digest = location, time, digest

    def _resolve_revisit(self, entry: Entry, digest: str | None, time: datetime) -> None:
        if time < (entry.seen_at or time):
            return
        # Heritrix's "not modified" revisits carry no digest of the body that they stand for.
        if location := (digest != entry.digest and self._bodies.get(digest or "")) or entry.location:
            entry.location, entry.seen_at = location, time

    def _read_mirror(self, folder: Path, paths: list[Path]) -> None:
        for path in paths:
            if (url := _mirrored_url(folder, path)) and path.resolve().is_relative_to(folder.resolve()):
                self._add(url, 200, datetime.fromtimestamp(path.stat().st_mtime, UTC), f"{self._name(path)}#")

    def _name(self, path: Path) -> str:
        path, data = path.resolve(), self.data.resolve()
        return (path.relative_to(data) if path.is_relative_to(data) else path).as_posix()


def _mirrored_url(folder: Path, path: Path) -> str | None:
    """The URL that wget, Heritrix or we would have saved at this path."""
    parts = path.relative_to(folder).parts
    if any(part.startswith(".") for part in parts) or parts[-1] == "robots.txt":
        return None
    if _HOST.fullmatch(folder.resolve().name) or len(parts) == 1 or not _HOST.fullmatch(parts[0]):
        parts = (folder.resolve().name, *parts)
    host = re.sub(r"[_+](?=\d+$)", ":", parts[0]) if _HOST.fullmatch(parts[0]) else "mirror.invalid"
    return absolute(f"http://{host}/" + quote("/".join(parts[1:]), safe="/?&=%+,;:@", errors="surrogateescape"))
