"""Merge what the lists and a record's own page say of it."""

from datetime import datetime
from typing import NamedTuple

from msgspec import structs

from webmine.history.case import Case
from webmine.store.derived import complete
from webmine.store.model import KINDS, LIST, PAGE, Record, Shown, Source
from webmine.store.observations import Observation


class Sighting(NamedTuple):
    """What the pages of one kind say."""

    source: Source
    values: Shown
    seen_at: datetime


class Merged(NamedTuple):
    old: Record | None
    new: Record
    is_whole: bool  # whether all that was observed went into it

    @property
    def has_new_text(self) -> bool:
        return self.old is None or self.old.shown != self.new.shown


def sightings(case: Case, observations: list[Observation]) -> dict[str, Sighting]:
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


def _sighting(case: Case, seen: list[Observation]) -> Sighting:
    values = {name: text for each in reversed(seen) for name, text in each.shown.items() if text}
    first = seen[0]
    source = Source(first.page_url, first.capture, first.captured_at, first.reader, [])
    return Sighting(source, {name: values.get(name) for name in case.template.fields}, first.seen_at)


def merge(case: Case, old: Record | None, observations: list[Observation]) -> Merged:
    record, is_whole = _dated(case, old, observations), True
    said = {kind: record.supplied_by(kind) for kind in record.sources}
    for kind, sighting in sightings(case, observations).items():
        before = record.sources.get(kind)
        if before and sighting.seen_at < before.time:
            continue
        doubted = _doubted(case, kind, sighting.values, old)
        if old and kind == PAGE and not (doubted or case.confirmed) and _is_error_page(case, old, sighting):
            continue
        is_whole &= not doubted
        if not (doubted and before):
            values = sighting.values | dict.fromkeys(doubted)
            if kind == LIST and before and before.url != sighting.source.url:  # which need not have the same columns
                values = said[LIST] | {name: text for name, text in values.items() if text}
            record.sources[kind], said[kind] = sighting.source, values
    _fill(case, record, said)
    return Merged(old, record, is_whole)


def _dated(case: Case, old: Record | None, observations: list[Observation]) -> Record:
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


def _is_error_page(case: Case, old: Record, sighting: Sighting) -> bool:
    """A page that answers 200 with "Not found" in the title's place, and little else, has failed."""
    had = {name: text for name, text in old.supplied_by(PAGE).items() if name in sighting.values}
    if not _has_lost(had, sighting.values):
        return False
    if old.sources[PAGE].reader == sighting.source.reader:
        return True
    # An edit may be the cause, unless the edited rules still find the values in the old capture.
    then = case.witness.reread(old, PAGE)
    return then is not None and _has_lost({name: text for name, text in then.values.items() if text}, sighting.values)


def _has_lost(had: Shown, values: Shown) -> bool:
    now = [values[name] for name in had]
    return now.count(None) > len(now) / 2 and not set(now) & set(had.values())


def _fill(case: Case, record: Record, said: dict[str, Shown]) -> None:
    """Each field comes from the first kind of page that has it."""
    values: Shown = dict.fromkeys(case.template.fields)
    for kind in filter(said.__contains__, KINDS):
        supplied = {name: text for name, taken in values.items() if not taken and (text := said[kind].get(name))}
        record.sources[kind] = structs.replace(record.sources[kind], fields=list(supplied))
        values |= supplied
    record.shown |= values
    complete(record, case.template, case.site.options.timezone)
