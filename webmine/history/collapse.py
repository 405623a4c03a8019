"""Notice that a field's fill rate or shape has collapsed, before the good values are overwritten."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from webmine.extraction.values import Context
from webmine.history.case import FEW, Case
from webmine.history.merging import Sighting, sightings
from webmine.history.values import meaning
from webmine.store import observations, records
from webmine.store.model import LIST, Drift, Record, Source
from webmine.store.sameness.noise import steady

Fault = Literal["emptied", "misshapen"]
_SECTION = 0.1  # of a template's records
_VARIED = 5  # different values that do not all become one by chance
_ARRIVALS = 10
_EXAMINED = 12


@dataclass
class _Tally:
    """What has become of one field, on the pages of one kind that changed."""

    had: int = 0
    faults: Counter[Fault] = field(default_factory=Counter)
    example: str = ""
    lost: list[tuple[str, Source]] = field(default_factory=list)  # some old values, each with its page as it is now
    before: set[str] = field(default_factory=set)
    after: Counter[str] = field(default_factory=Counter)
    arrived: int = 0
    arrived_empty: int = 0


def check_fields(case: Case) -> None:
    sample = records.sample(case.connection, *case.key)
    tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)
    for ids in observations.unsettled(case.connection, *case.key) if sample else ():
        known = records.load(case.connection, ids)
        for record_id, seen in observations.standing(case.connection, ids).items():
            for kind, sighting in sightings(case, seen).items():
                _count(case, tallies, kind, known.get(record_id), sighting)
    for (kind, name), tally in tallies.items():
        if any(name in rule.select and bool(rule.each) == (kind == LIST) for rule in case.template.rules):
            _judge(case, kind, name, tally, sample)


def _count(
    case: Case, tallies: dict[tuple[str, str], _Tally], kind: str, old: Record | None, sighting: Sighting
) -> None:
    if old is None or kind not in old.sources:
        for name, text in sighting.values.items():
            tally = tallies[kind, name]
            tally.arrived, tally.arrived_empty = tally.arrived + 1, tally.arrived_empty + (not text)
            tally.example = tally.example or ("" if text else sighting.source.url)
        return
    # An edited rule is meant to give other text, but not to give none.
    is_edited = old.sources[kind].reader != sighting.source.reader
    for name, before in old.supplied_by(kind).items():
        if not before or name not in sighting.values:
            continue
        tally, after = tallies[kind, name], sighting.values[name]
        tally.had += 1
        if before != after and not (after and is_edited):
            _note(case, tally, name, old, sighting)


def _note(case: Case, tally: _Tally, name: str, old: Record, sighting: Sighting) -> None:
    before, after = old.shown[name] or "", sighting.values[name]
    if after and steady(name, before) == steady(name, after):
        return
    if not after or _is_misshapen(case, name, old, sighting):
        tally.example = tally.example if tally.faults else sighting.source.url
        tally.faults["misshapen" if after else "emptied"] += 1
        is_like_for_like = all(source.reader == sighting.source.reader for source in old.sources.values())
        tally.lost += [(before, sighting.source)] if is_like_for_like and len(tally.lost) < _EXAMINED else []
    if after and len(tally.before) < 1000:
        tally.before.add(before)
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


def _judge(case: Case, kind: str, name: str, tally: _Tally, sample: list[Record]) -> None:
    faults = tally.faults.copy()
    if len(tally.before) >= _VARIED and len(tally.after) == 1 and case.template.fields[name] == "text":
        faults["misshapen"] = tally.after.total()  # a label or a heading has taken the place of the values
    if faults and _has_collapsed(case, name, tally, faults.total()):
        case.hold(
            Drift(faults.most_common()[0][0], faults.total(), tally.had, tally.example or sample[0].url, name, kind)
        )
    elif tally.arrived >= _ARRIVALS and tally.arrived_empty == tally.arrived:
        peers = [name in record.sources[kind].fields for record in sample if kind in record.sources]
        if len(peers) >= _ARRIVALS and sum(peers) >= 0.9 * len(peers):
            case.hold(Drift("emptied", tally.arrived, tally.arrived, tally.example, name, kind))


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
