"""List what there is to replay in WARC files and mirror folders."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from webmine.archive.capture import Capture
from webmine.archive.records import DamageError, Record, records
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
                for record in records(file):
                    self._note(record, name)
        except (OSError, DamageError) as error:
            self.problems.append(f"{path} is damaged or is not a WARC file: {error}. The rest is not read.")

    def _note(self, record: Record, name: str) -> None:
        url = absolute(record.url)
        if not url or not record.is_answer or path_of(url) == "/robots.txt":
            return
        digest = record.field("WARC-Payload-Digest")
        try:
            if record.kind == "revisit":
                self._note_revisit(url, record.time, digest)
            else:
                response = Capture(url, record.time, record.read_head(), BytesIO(), 0)
                self._note_response(response, f"{name}#{record.offset}", digest)
        except ValueError as error:
            self.problems.append(f"{name}: the record of {url} cannot be read: {error}")

    def _note_revisit(self, url: str, time: datetime, digest: str | None) -> None:
        self._add(Entry(url, 200, time))
        key = canonical(url)
        if key not in self._revisits or time > self._revisits[key][1]:
            self._revisits[key] = (digest, time)

    def _note_response(self, response: Capture, location: str, digest: str | None) -> None:
        if digest and response.is_ok:
            self._bodies[digest] = location
        if response.status != 304:
            answer = Entry(response.url, response.status, response.time, location, digest=digest)
            answer.redirect, answer.media_type = response.redirect, response.media_type
            self._add(answer)

    def _add(self, answer: Entry) -> None:
        url, status, time = answer.url, answer.status, answer.time
        entry = self.entries.setdefault(canonical(url), Entry(url, status, time))
        if time >= entry.time:
            entry.url, entry.status, entry.time, entry.redirect = url, status, time, answer.redirect
            entry.media_type = answer.media_type or entry.media_type
        if 200 <= status < 300:
            entry.first_seen = min(entry.first_seen or time, time)
            if answer.location and time >= (entry.seen_at or time):
                entry.location, entry.seen_at, entry.digest = answer.location, time, answer.digest

    def _resolve_revisit(self, entry: Entry, digest: str | None, time: datetime) -> None:
        if time < (entry.seen_at or time):
            return
        # Heritrix's "not modified" revisits carry no digest of the body that they stand for.
        if location := (digest != entry.digest and self._bodies.get(digest or "")) or entry.location:
            entry.location, entry.seen_at = location, time

    def _read_mirror(self, folder: Path, paths: list[Path]) -> None:
        for path in paths:
            if (url := _mirrored_url(folder, path)) and path.resolve().is_relative_to(folder.resolve()):
                self._add(Entry(url, 200, datetime.fromtimestamp(path.stat().st_mtime, UTC), f"{self._name(path)}#"))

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
