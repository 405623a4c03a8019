"""Whether two texts of a field say the same."""

import re
from zoneinfo import ZoneInfo

from webmine.extraction.values import Context, FieldType, typed
from webmine.store.derived import context_of
from webmine.store.model import Record
from webmine.store.sameness.noise import steady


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
