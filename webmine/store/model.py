"""A record and its changes, as the history works on them."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field

Shown = dict[str, str | None]
PAGE, LIST = "page", "list"
KINDS = (PAGE, LIST)  # a record's own page outranks the lists that name it


class Source(Struct):
    """The capture that gave a record some of its fields."""

    url: str
    capture: str | None
    time: datetime
    reader: str
    fields: list[str]


class Record(Struct):
    id: int
    site: str
    template: str
    url: str
    first_seen: datetime
    last_seen: datetime
    gone_at: datetime | None = None
    duplicate_of: str | None = None
    capture: str | None = None
    run_id: int | None = None
    version: str | None = None
    fingerprint: int | None = None
    shown: Shown = field(default_factory=dict)  # fields that the template no longer has stay here
    typed: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)  # by kind

    def supplied_by(self, kind: str) -> Shown:
        return {name: self.shown.get(name) for name in self.sources[kind].fields} if kind in self.sources else {}

    def kind_of(self, name: str) -> str | None:
        return next((kind for kind, source in self.sources.items() if name in source.fields), None)

    def rename(self, names: dict[str, str]) -> None:
        self.shown |= {new: self.shown.pop(old, None) for old, new in names.items()}
        for source in self.sources.values():
            source.fields = [names.get(name, name) for name in source.fields]


class Change(Struct):
    record: Record
    kind: Literal["new", "changed", "gone", "back"]
    seen_at: datetime
    capture: str | None
    field: str | None = None
    old_value: str | None = None
    new_value: str | None = None
    old_capture: str | None = None


class Drift(Struct, frozen=True):
    """Something that is held back because a rule, rather than the site, may be its cause."""

    kind: Literal["unmatched", "emptied", "misshapen", "vanished", "dropped"]
    count: int
    total: int
    example: str
    field: str | None = None
    source: str | None = None  # page or list
