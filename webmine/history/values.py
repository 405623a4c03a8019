"""What follows from a record's text: its typed columns, and whether two texts say the same."""

import re
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from webmine.extraction.values import Context, FieldType, typed
from webmine.history.duplicates import fingerprint
from webmine.history.noise import steady
from webmine.store.model import KINDS, Record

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


def meaning(kind: FieldType, text: str | None, context: Context) -> tuple[object, ...] | None:
    """The typed value, if the text has one."""
    found = tuple(value for column, value in typed("v", kind, text, context).items() if column != "v_text")
    if kind == "money":
        return found[1:] if found[1:3] != (None, None) else None
    return None if kind == "text" or found[0] is None else found


def says_the_same(name: str, kind: FieldType, old: Record, new: Record, timezone: ZoneInfo | None) -> bool:
    """A counter that ticks, `3 days ago` a week later, and a date in another spelling are no changes."""
    before, after = old.shown.get(name), new.shown.get(name)
    if before == after or steady(name, before) == steady(name, after):
        return True
    if kind not in ("date", "url", "list") or not (before and after):
        return False
    contexts = context_of(old, name, timezone), context_of(new, name, timezone)
    was, now = meaning(kind, before, contexts[0]), meaning(kind, after, contexts[1])
    return was is not None and was == now and not _hours_differ(before, after)


def _hours_differ(before: str, after: str) -> bool:
    """A date's column holds only the day, but a deadline that moves by hours has changed."""
    hours = [re.findall(r"(?<!\d)0?(\d\d?:\d\d)", text) for text in (before, after)]
    return all(hours) and hours[0] != hours[1]
