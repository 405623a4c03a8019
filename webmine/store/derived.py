"""The columns that follow from a record's text."""

from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from webmine.extraction.values import Context, typed
from webmine.store.model import KINDS, Record
from webmine.store.sameness.duplicates import fingerprint

if TYPE_CHECKING:
    from webmine.extraction import Template


def complete(record: Record, template: "Template", timezone: ZoneInfo | None) -> None:
    """Work out the columns that follow from the text as shown."""
    record.typed = {}
    for name, kind in template.fields.items():
        record.typed |= typed(name, kind, record.shown.get(name), context_of(record, name, timezone))
    record.capture = next((record.sources[kind].capture for kind in KINDS if kind in record.sources), record.capture)
    record.fingerprint = fingerprint(record.shown, template.fields)


def context_of(record: Record, name: str, timezone: ZoneInfo | None) -> Context:
    source = record.sources.get(record.kind_of(name) or "")
    return Context(source.time, timezone, source.url) if source else Context(record.last_seen, timezone, record.url)
