"""What the site has changed in a record, as against what only reads differently."""

from collections.abc import Iterator

from msgspec import structs

from webmine.history.case import Case
from webmine.history.values import says_the_same
from webmine.store.model import LIST, PAGE, Change, Record

_Texts = tuple[str | None, str | None]  # the old and the new


def differences(case: Case, old: Record | None, new: Record) -> Iterator[Change]:
    if old is None:
        if case.is_news(new.first_seen):
            yield Change(new, "new", new.first_seen, new.capture)
    elif old.shown != new.shown:
        yield from filter(None, (_change(case, name, old, new) for name in case.template.fields))


def _change(case: Case, name: str, old: Record, new: Record) -> Change | None:
    if _is_same(case, name, old, new):
        return None
    kind = PAGE if PAGE in (old.kind_of(name), new.kind_of(name)) else LIST
    if not (kind in old.sources and (texts := _site_changed(case, name, kind, old, new))):
        return None
    source = new.sources[kind]
    return Change(new, "changed", source.time, source.capture, name, *texts, old.sources[kind].capture)


def _is_same(case: Case, name: str, old: Record, new: Record) -> bool:
    return says_the_same(name, case.template.fields[name], old, new, case.site.options.timezone)


def _site_changed(case: Case, name: str, kind: str, old: Record, new: Record) -> _Texts | None:
    """None if the difference is only in how the pages were read."""
    before, after = old.sources[kind], new.sources[kind]
    texts = old.shown.get(name), new.shown.get(name)
    if (before.capture, before.time) == (after.capture, after.time) or after.time < before.time:
        return None
    if before.reader == after.reader:
        return texts
    then, now = case.witness.reread(old, kind), case.witness.reread(new, kind)
    if not (then and now and then.values[name]):
        # The present rules cannot read the old layout, so the test is whether the old value is still on the page.
        has_left = after.capture and texts[0] and not case.witness.shown_of({name: texts[0]}, after.capture, after.url)
        return texts if has_left else None
    both = structs.replace(old, shown=then.values), structs.replace(new, shown=now.values)
    return None if _is_same(case, name, *both) else (then.values[name], texts[1])
