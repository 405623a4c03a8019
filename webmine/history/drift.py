"""Notice that a template has stopped reading its site, before the good values are overwritten."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from webmine.extraction.values import Context
from webmine.history.case import FEW, Case
from webmine.history.merging import Sighting, sightings
from webmine.history.noise import steady
from webmine.history.values import meaning
from webmine.store import observations, records
from webmine.store.model import KINDS, LIST, Drift, Record
from webmine.store.statements import AnyRow

STILL_SHOWN = 0.6  # of a record's values, on a page that still holds it
_PAGES_EXAMINED = 50
_SECTION = 0.1  # of a template's records: a smaller share of them may all lose a field for the site's own reasons
_ARRIVALS = 10


def check_pages(case: Case) -> None:
    """Pages that gave records and now give none: has the layout changed, the rule, or only their content?"""
    lapsed = observations.lapsed_pages(case.connection, *case.key)
    for kind in KINDS:
        if pages := [page for page in lapsed if page.kind == kind]:
            _check_pages(case, kind, pages)


def _check_pages(case: Case, kind: str, pages: list[AnyRow]) -> None:
    matching = observations.matching_pages(case.connection, *case.key, kind)
    total, rows = matching + len(pages), partial(_rows, case)
    dropped = {page for page in pages if page.version != case.template.version and _is_dropped(case, page, rows(page))}
    has_rule = any(bool(rule.each) == (kind == LIST) for rule in case.template.rules)
    if dropped and not (has_rule and not matching and case.hold(Drift("dropped", len(dropped), total, pages[0].url))):
        case.database.write(partial(_disown, case, [page for page in pages if page in dropped]))
    pages = [page for page in pages if page not in dropped]
    examined = pages[:_PAGES_EXAMINED]
    broken = [page for page in examined if _still_holds(case, page, rows(page))]
    if broken:
        case.hold(Drift("unmatched", len(broken) * len(pages) // len(examined), total, broken[0].url, source=kind))
    elif kind != LIST and len(pages) >= FEW and len(pages) > matching:
        case.hold(Drift("unmatched", len(pages), total, pages[0].url, source=kind))


def _rows(case: Case, page: AnyRow) -> list[AnyRow]:
    return observations.on_page(case.connection, page.page_id, case.template.name, page.kind)


def _is_dropped(case: Case, page: AnyRow, rows: list[AnyRow]) -> bool:
    """Whether the rules were edited so that they no longer take this page, even as it was."""
    if rows[0].capture == page.capture:
        return True
    return case.witness.readings(rows[0].capture, page.url, page.kind) == {} and _still_holds(case, page, rows)


def _still_holds(case: Case, page: AnyRow, rows: list[AnyRow]) -> bool:
    return any(case.witness.share_shown(row.shown, page.capture, page.url) >= STILL_SHOWN for row in rows[:50])


def _disown(case: Case, pages: Sequence[AnyRow], connection: Connection) -> None:
    """A record that other pages still give does without these. The rest are for `rekeying` to judge."""
    for page in pages:
        ids = [row.record_id for row in observations.on_page(connection, page.page_id, case.template.name, page.kind)]
        given = list(observations.standing(connection, ids))
        kept = list(records.load(connection, given).values())
        for record in kept:
            if page.kind in record.sources and record.sources[page.kind].url == page.url:
                del record.sources[page.kind]
        records.save(connection, kept, reindex=False)
        observations.mark(connection, given, observations.FRESH)
    observations.forget_pages(connection, case.template.name, pages)


@dataclass
class _Tally:
    """What has become of one field, on the pages of one kind that changed."""

    had: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    example: str = ""
    before: set[str] = field(default_factory=set)
    after: Counter[str] = field(default_factory=Counter)
    arrived: int = 0
    arrived_empty: int = 0


def check_fields(case: Case) -> None:
    """Fields whose fill rate or shape has collapsed."""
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
    if fault := "emptied" if not after else "misshapen" if _is_misshapen(case, name, old, sighting) else None:
        tally.example = tally.example if tally.faults else sighting.source.url
        tally.faults[fault] += 1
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
    if len(tally.before) >= FEW and len(tally.after) == 1 and case.template.fields[name] == "text":
        faults["misshapen"] = tally.after.total()  # a label or a heading has taken the place of the values
    if (count := faults.total()) > tally.had / 2:
        total = records.count(case.connection, *case.key)
        if count >= max(min(FEW, total), 2, _SECTION * total):
            fault = "emptied" if faults["emptied"] >= faults["misshapen"] else "misshapen"
            case.hold(Drift(fault, count, tally.had, tally.example or sample[0].url, name, kind))  # type: ignore[arg-type]
    elif tally.arrived >= _ARRIVALS and tally.arrived_empty == tally.arrived:
        peers = [name in record.sources[kind].fields for record in sample if kind in record.sources]
        if len(peers) >= _ARRIVALS and sum(peers) >= 0.9 * len(peers):
            case.hold(Drift("emptied", tally.arrived, tally.arrived, tally.example, name, kind))
