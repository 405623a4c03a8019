"""Mark records as gone, on evidence only, and as back."""

from collections import defaultdict
from functools import partial
from itertools import chain
from operator import attrgetter

from msgspec import structs

from webmine.history.case import FEW, Case
from webmine.history.reach import Reach, reach_of
from webmine.store import Connection, changes, evidence, observations, records
from webmine.store.model import LIST, Change, Drift, Record
from webmine.store.sameness.noise import steady
from webmine.store.statements import chunks
from webmine.urls import page_key

_EXAMINED = 100


def mark_back(case: Case) -> None:
    for ids in chunks(evidence.returned(case.connection, *case.key, case.run_id)):
        case.database.write(partial(_save_back, case, list(ids)))


def _save_back(case: Case, ids: list[int], connection: Connection) -> None:
    seen, events = observations.standing(connection, ids), []
    for record in records.load(connection, ids).values():
        last = max(seen[record.id], key=attrgetter("seen_at"))
        record.gone_at, record.last_seen, record.run_id = None, last.seen_at, case.run_id
        events.append(Change(record, "back", last.seen_at, last.capture))
    records.save(connection, [event.record for event in events])
    changes.log(connection, case.run_id, events)


def mark_gone(case: Case, by_absence: bool, waiting: int) -> None:
    """`by_absence` asks the last live pass, too, about the records that it did not see. `waiting` more are new."""
    run_ids = {case.run_id, *(run.id for run in case.passes[-1:] if by_absence)}
    answers = chain(*(evidence.not_found(case.connection, case.template.name, run_id) for run_id in sorted(run_ids)))
    gone = {record.id: Change(record, "gone", answer.fetched_at, answer.capture) for record, answer in answers}
    unlisted = _unlisted(case) if by_absence and case.passes and not case.drift else {}
    if _is_mass(case, list((unlisted | gone).values()), waiting):
        unlisted = _without_moves(case, unlisted)
    events = list((unlisted | gone).values())
    if _is_mass(case, events, waiting) and _hold(case, events, events[0].record.url):
        return
    if unlisted and not case.confirmed:
        events = list((_credible(case, unlisted) | gone).values())
    for some in chunks(events):
        case.database.write(partial(_save_gone, case, list(some)))


def _unlisted(case: Case) -> dict[int, Change]:
    reach = reach_of(case.passes[-1])
    if not (reach and reach.is_whole and reach.until):
        return {}
    unseen = evidence.unseen(case.connection, *case.key, case.passes[-1])
    return {each.id: Change(each, "gone", reach.until, None) for each in unseen if _is_in_reach(case, each, reach)}


def _is_in_reach(case: Case, record: Record, reach: Reach) -> bool:
    """Whether this pass could see all that the last pass to see the record could."""
    number = case.pass_number(record.last_seen)
    if number and record.last_seen <= case.passes[number - 1].active_at:
        return reach.covers(reach_of(case.passes[number - 1]) or reach)
    # Our own archive was crawled from these seeds. Nothing says that someone else's was.
    return (record.capture or "").startswith("warc/")


def _before(case: Case) -> int:
    """How many records there were before the last live pass."""
    since = case.passes[-1].started_at if case.passes else None
    return records.count(case.connection, *case.key, before=since)


def _hold(case: Case, events: list[Change], example: str, source: str | None = None) -> bool:
    return case.hold(Drift("vanished", len(events), _before(case), example, source=source))


def _is_mass(case: Case, events: list[Change], waiting: int) -> bool:
    """Half of a list may roll off in a week, but then about as many records arrive."""
    # The first replay of an archive finds all that the site has ever dropped.
    lost = sum(case.is_news(event.seen_at) for event in events) if case.passes else 0
    if not lost:
        return False
    before = _before(case)
    arrived = records.count(case.connection, *case.key) - before + waiting
    if lost < FEW:
        return lost >= before and not arrived and not any(event.capture for event in events)
    return lost > before / 2 and (arrived < lost / 2 or lost >= 0.9 * before)


def _without_moves(case: Case, unlisted: dict[int, Change]) -> dict[int, Change]:
    """Where a site changes its addresses, a record is known again by its values."""
    if not unlisted:
        return unlisted
    alike: defaultdict[tuple[str | None, ...], tuple[list[Record], list[int]]] = defaultdict(lambda: ([], []))
    for event in unlisted.values():
        alike[_values(case, event.record)][0].append(event.record)
    for record in evidence.arrivals(case.connection, *case.key, case.passes[-1].started_at):
        alike[_values(case, record)][1].append(record.id)
    moves = [(old[0], new[0]) for old, new in alike.values() if len(old) == len(new) == 1]
    for some in chunks(moves):
        case.database.write(partial(_move, list(some)))
    moved = {record.id for record, _ in moves}
    return {key: event for key, event in unlisted.items() if key not in moved}


def _values(case: Case, record: Record) -> tuple[str | None, ...]:
    return tuple(steady(name, record.shown.get(name)) for name, kind in case.template.fields.items() if kind != "url")


def _move(moves: list[tuple[Record, int]], connection: Connection) -> None:
    for record, heir in moves:
        observations.forget_records(connection, [record.id])
        records.rekey(connection, record, heir)


def _credible(case: Case, unlisted: dict[int, Change]) -> dict[int, Change]:
    """A list that has just gone blank may be out of order. Then a record must be missing from two passes."""
    if _is_misread(case, list(unlisted.values())):
        return {}
    earlier = [run for run in case.passes[:-1] if (reach := reach_of(run)) and reach.is_whole]
    since = (earlier or case.passes[:1])[-1].started_at
    if not evidence.list_went_blank(case.connection, *case.key, since):
        return unlisted
    return {key: event for key, event in unlisted.items() if event.record.last_seen < since}


def _is_misread(case: Case, events: list[Change]) -> bool:
    """Whether the lists still show most of these in full, so that the rule has merely stopped finding them."""
    listed = [each.record for each in events if len(each.record.supplied_by(LIST)) > 1][:_EXAMINED]
    shown = [record for record in sorted(listed, key=lambda each: each.sources[LIST].url) if _is_shown(case, record)]
    if len(shown) < FEW or len(shown) <= len(listed) / 2:
        return False
    return _hold(case, events, shown[0].sources[LIST].url, LIST)


def _is_shown(case: Case, record: Record) -> bool:
    url = record.sources[LIST].url
    capture = evidence.capture_of(case.connection, page_key(case.site.name, url), case.passes[-1].started_at)
    return case.witness.share_shown(record.supplied_by(LIST), capture, url) == 1


def _save_gone(case: Case, events: list[Change], connection: Connection) -> None:
    gone = [structs.replace(each.record, gone_at=each.seen_at, run_id=case.run_id) for each in events]
    records.save(connection, gone)
    observations.forget_lapsed(connection, [record.id for record in gone])
    changes.log(connection, case.run_id, [each for each in events if case.is_news(each.seen_at)])
