"""Notice that a field's fill rate or shape has collapsed, before the good values are overwritten."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from webmine.extraction.values import Context
from webmine.history.case import FEW, Case
from webmine.history.merging import Sighting, sightings
from webmine.history.values import meaning
from webmine.store import observations, records
from webmine.store.model import Drift, Record, Source
from webmine.store.sameness.noise import steady

Fault = Literal["emptied", "misshapen"]
_SECTION = 0.1  # of a template's records
_VARIED = 5  # different values that do not all become one by chance
_ARRIVALS = 10
_EXAMINED = 12
_REMEMBERED = 1000


@dataclass
class _Tally:
    """What has become of one field, on the pages of one kind that changed."""

    had: int = 0
    faults: Counter[Fault] = field(default_factory=Counter)
    example: str = ""  # a page with a fault
    changed_at: str = ""  # a page with any other value
    lost: list[tuple[str, Source]] = field(default_factory=list)  # some old values, each with its page as it is now
    before: set[str] = field(default_factory=set)
    after: Counter[str] = field(default_factory=Counter)
    arrived: int = 0
    arrived_empty: int = 0


def check_fields(case: Case) -> None:
    if not records.any_of(case.connection, *case.key, "current"):
        return
    tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)  # by kind and field
    for ids in observations.unsettled(case.connection, *case.key):
        known = records.load(case.connection, ids)
        for record_id, seen in observations.standing(case.connection, ids).items():
            for kind, sighting in sightings(case, seen).items():
                _count(case, tallies, kind, known.get(record_id), sighting)
    for (kind, name), tally in tallies.items():
        if name in case.selected_on(kind):
            _judge(case, kind, name, tally)


def _count(
    case: Case, tallies: dict[tuple[str, str], _Tally], kind: str, old: Record | None, sighting: Sighting
) -> None:
    if old is None or kind not in old.sources:
        for name, text in sighting.values.items():
            tally = tallies[kind, name]
            tally.arrived, tally.arrived_empty = tally.arrived + 1, tally.arrived_empty + (not text)
            tally.example = tally.example or ("" if text else sighting.source.url)
        return
    for name, before in old.supplied_by(kind).items():
        if not before or name not in sighting.values:
            continue
        tally, after = tallies[kind, name], sighting.values[name]
        tally.had += 1
        if before == after or (after and steady(name, before) == steady(name, after)):
            continue
        # An edited rule is meant to give other text, but not to give none.
        if not (after and _is_read_anew(case, kind, name, old, sighting)):
            _note(case, tally, name, old, sighting)


def _is_read_anew(case: Case, kind: str, name: str, old: Record, sighting: Sighting) -> bool:
    """Whether the field's rule or the way to parse has changed, rather than some other template or webmine itself."""
    if old.sources[kind].reader == sighting.source.reader:
        return False
    if old.version != case.template.version or old.sources[kind].capture == sighting.source.capture:
        return True
    then = case.witness.reread(old, kind)
    return not then or then.values[name] != old.shown[name]


def _note(case: Case, tally: _Tally, name: str, old: Record, sighting: Sighting) -> None:
    before, after = old.shown[name] or "", sighting.values[name]
    if not after or _is_misshapen(case, name, old, sighting):
        tally.example = tally.example if tally.faults else sighting.source.url
        tally.faults["misshapen" if after else "emptied"] += 1
        is_like_for_like = all(source.reader == sighting.source.reader for source in old.sources.values())
        if is_like_for_like and len(tally.lost) < _EXAMINED:
            tally.lost.append((before, sighting.source))
    if after and len(tally.before) < _REMEMBERED:
        tally.before.add(before)
        tally.changed_at = tally.changed_at or sighting.source.url
        tally.after[after] += 1


def _is_misshapen(case: Case, name: str, old: Record, sighting: Sighting) -> bool:
    before, after = old.shown[name] or "", sighting.values[name] or ""
    if any(after == text for other, text in old.shown.items() if other != name and text != sighting.values.get(other)):
        return True  # the fields have shifted
    context = Context(sighting.source.time, case.site.options.timezone, sighting.source.url)
    if meaning(kind := case.template.fields[name], before, context) and kind != "list":
        return not meaning(kind, after, context)
    shorter, longer = sorted((len(before), len(after)))
    return longer > 5 * shorter + 10 or any(map(str.isalpha, before)) != any(map(str.isalpha, after))


def _judge(case: Case, kind: str, name: str, tally: _Tally) -> None:
    faults = tally.faults.copy()
    if len(tally.before) >= _VARIED and len(tally.after) == 1 and case.template.fields[name] == "text":
        faults["misshapen"] = tally.after.total()  # a label or a heading has taken the place of the values
    if faults and _has_collapsed(case, name, tally, faults.total()):
        example = tally.example if tally.faults else tally.changed_at
        case.hold(Drift(faults.most_common()[0][0], faults.total(), tally.had, example, name, kind))
    elif tally.arrived_empty == tally.arrived >= _ARRIVALS and _is_usually_filled(case, kind, name):
        case.hold(Drift("emptied", tally.arrived, tally.arrived, tally.example, name, kind))


def _is_usually_filled(case: Case, kind: str, name: str) -> bool:
    sample = records.sample(case.connection, *case.key)
    filled = [name in record.sources[kind].fields for record in sample if kind in record.sources]
    return len(filled) >= _ARRIVALS and sum(filled) >= 0.9 * len(filled)


def _has_collapsed(case: Case, name: str, tally: _Tally, count: int) -> bool:
    """In most records; or in a section, where the pages still show the values that the rule has lost."""
    seen = max(tally.had, records.count_seen(case.connection, case.template.name, case.run_id))
    if count < max(min(FEW, seen), 2):
        return False
    is_most = count > tally.had / 2
    if is_most and count > seen / 2:
        return True
    lost = tally.lost if is_most or count >= _SECTION * seen else []
    return sum(bool(case.witness.shown_of({name: text}, page.capture, page.url)) for text, page in lost) > len(lost) / 2
