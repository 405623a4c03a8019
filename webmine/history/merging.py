"""Merge what the lists and a record's own page say of it, and find what the site has changed."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import structs

from webmine.history.case import Case
from webmine.history.values import says_the_same
from webmine.store.derived import complete
from webmine.store.model import KINDS, LIST, PAGE, Change, Record, Shown, Source
from webmine.store.statements import AnyRow


class Sighting(NamedTuple):
    """What the pages of one kind say."""

    source: Source
    values: Shown
    seen_at: datetime


def sightings(case: Case, observations: list[AnyRow]) -> dict[str, Sighting]:
    """Only the last pass to see it counts. Within that, the order is fixed, so that two lists do not take turns."""
    found = {}
    for kind in KINDS:
        seen = [each for each in observations if each.kind == kind]
        if len(seen) > 1:
            last = case.pass_number(max(each.seen_at for each in seen))
            seen = [each for each in seen if case.pass_number(each.seen_at) == last]
            seen.sort(key=lambda each: (each.page_url != each.url, each.page_id, each.ordinal))
        if seen:
            found[kind] = _sighting(case, seen)
    return found


def _sighting(case: Case, seen: list[AnyRow]) -> Sighting:
    values = {name: text for each in reversed(seen) for name, text in each.shown.items() if text}
    first = seen[0]
    source = Source(first.page_url, first.capture, first.captured_at, first.reader, [])
    return Sighting(source, {name: values.get(name) for name in case.template.fields}, first.seen_at)


def merged(case: Case, old: Record | None, observations: list[AnyRow]) -> tuple[Record, bool]:
    """The record, and whether all that was observed went into it."""
    record, said, is_whole = _dated(case, old, observations), {}, True
    for kind, sighting in sightings(case, observations).items():
        before = old.sources.get(kind) if old else None
        if before and sighting.seen_at < before.time:
            continue
        doubted = _doubted(case, kind, sighting.values, old)
        if old and kind == PAGE and not (doubted or case.confirmed) and _is_error_page(old, sighting):
            continue
        is_whole &= not doubted
        if not (doubted and before):
            record.sources[kind] = sighting.source
            said[kind] = sighting.values | dict.fromkeys(doubted)
    if old and LIST in said and LIST in old.sources and old.sources[LIST].url != record.sources[LIST].url:
        # Another list need not have the same columns.
        said[LIST] = old.supplied_by(LIST) | {name: text for name, text in said[LIST].items() if text}
    _fill(case, record, {kind: said.get(kind) or (old.supplied_by(kind) if old else {}) for kind in record.sources})
    return record, is_whole


def _dated(case: Case, old: Record | None, observations: list[AnyRow]) -> Record:
    first, last = min(each.first_seen for each in observations), max(each.seen_at for each in observations)
    best = max(observations, key=lambda each: (each.kind == PAGE, each.seen_at))
    record = old or Record(best.record_id, *case.key, best.url, first, last)
    return structs.replace(
        record,
        url=best.url if best.kind == PAGE or best.seen_at >= record.last_seen else record.url,
        first_seen=min(first, record.first_seen),
        last_seen=record.last_seen if record.gone_at else max(last, record.last_seen),
        run_id=case.run_id,
        version=best.version,
        shown=dict(record.shown),
        sources=dict(record.sources),
    )


def _doubted(case: Case, kind: str, values: Shown, old: Record | None) -> list[str]:
    """The drifting fields in which these values would change the record."""
    held = [each.field for each in case.drift if each.field and each.source == kind]
    if old is None or kind not in old.sources:
        return held
    return [name for name in held if values[name] != old.shown.get(name)]


def _is_error_page(old: Record, sighting: Sighting) -> bool:
    """A page that answers 200 with "Not found" in the title's place, and little else, has failed."""
    had = old.supplied_by(PAGE)
    now = [sighting.values.get(name) for name in had]
    is_alike = PAGE in old.sources and old.sources[PAGE].reader == sighting.source.reader
    return is_alike and now.count(None) > len(now) / 2 and not set(now) & set(had.values())


def _fill(case: Case, record: Record, said: dict[str, Shown]) -> None:
    kinds = [kind for kind in KINDS if kind in said]
    suppliers = {name: next((kind for kind in kinds if said[kind].get(name)), None) for name in case.template.fields}
    record.shown |= {name: said[kind][name] if kind else None for name, kind in suppliers.items()}
    for kind in kinds:
        fields = [name for name, supplier in suppliers.items() if supplier == kind]
        record.sources[kind] = structs.replace(record.sources[kind], fields=fields)
    complete(record, case.template, case.site.options.timezone)


def changes(case: Case, old: Record | None, new: Record) -> Iterator[Change]:
    if old is None:
        if case.is_news(new.first_seen):
            yield Change(new, "new", new.first_seen, new.capture)
        return
    for name, type in case.template.fields.items():
        if says_the_same(name, type, old, new, case.site.options.timezone):
            continue
        kind = PAGE if PAGE in (old.kind_of(name), new.kind_of(name)) else LIST
        if kind in old.sources and (texts := _site_changed(case, name, kind, old, new)):
            source = new.sources[kind]
            yield Change(new, "changed", source.time, source.capture, name, *texts, old.sources[kind].capture)


def _site_changed(case: Case, name: str, kind: str, old: Record, new: Record) -> tuple[str | None, str | None] | None:
    """The old and the new text, unless the difference is only in how the pages were read."""
    before, after = old.sources[kind], new.sources[kind]
    texts = old.shown.get(name), new.shown.get(name)
    if (before.capture, before.time) == (after.capture, after.time) or after.time < before.time:
        return None
    if before.reader == after.reader:
        return texts
    then, now = case.witness.reread(old, kind), case.witness.reread(new, kind)
    if not (then and now and then.values[name]):
        # The present rules cannot read the old layout, so the test is whether the old value is still on the page.
        was_read = after.capture and texts[0] and not case.witness.shown_of({name: texts[0]}, after.capture, after.url)
        return texts if was_read else None
    both = structs.replace(old, shown=then.values), structs.replace(new, shown=now.values)
    is_same = says_the_same(name, case.template.fields[name], *both, case.site.options.timezone)
    return None if is_same else (then.values[name], texts[1])
