"""Keep a record's history when its identity changes: with the rules that read it, or because its page has moved."""

from functools import partial

from webmine.history.case import FEW, Case
from webmine.store import Connection, evidence, observations, records
from webmine.store.model import KINDS, LIST, PAGE, Drift, Record, Shown
from webmine.store.sameness.identity import record_id
from webmine.store.statements import chunks
from webmine.urls import page_key, without_session


def follow_redirects(case: Case, destinations: dict[int, str]) -> None:
    """`destinations` are the addresses at which redirects end, by the page that they start from."""
    targets = {record_id(*case.key, page_id): url for page_id, url in destinations.items()}
    for ids in chunks(sorted(targets)):
        if moved := {each: targets[each] for each in observations.standing(case.connection, ids)}:
            case.database.write(partial(_redirect, case, moved))


def _redirect(case: Case, targets: dict[int, str], connection: Connection) -> None:
    heirs = {each: record_id(*case.key, page_key(case.site.name, url)) for each, url in targets.items()}
    given, known = observations.standing(connection, list(heirs.values())), records.load(connection, list(heirs))
    for old_id, new_id in heirs.items():
        own = [each.shown for each in given[new_id] if each.kind == PAGE]
        if old_id == new_id or not own or (old_id in known and not _is_same(known[old_id], own[0])):
            continue
        observations.redirect(connection, old_id, new_id, without_session(targets[old_id]))
        if old_id in known:
            records.rekey(connection, known[old_id], new_id)


def _is_same(record: Record, shown: Shown) -> bool:
    """A closed posting may well redirect to another one."""
    values = record.supplied_by(PAGE)
    return sum(shown.get(name) == text for name, text in values.items()) >= 0.6 * len(values)


def follow_edits(case: Case) -> None:
    """What the present rules have not yielded has another identity now, was never really there, or is just absent."""
    if any(each.kind == "dropped" for each in case.drift):
        return
    lost: dict[int, str] = {}
    for ids in chunks(records.in_doubt(case.connection, *case.key, case.template.version, case.site.rules_version)):
        some = sorted(records.load(case.connection, ids).values(), key=lambda record: record.capture or "")
        fates = [(record, _successor(case, record)) for record in some]
        lost |= {record.id: record.url for record, heir in fates if heir is None}
        case.database.write(partial(_pass_on, case, [(record, heir) for record, heir in fates if heir]))
    if not lost:
        return
    total = records.count(case.connection, *case.key)
    is_mass = len(lost) >= FEW and len(lost) > total / 2 and not _has_replacements(case, len(lost))
    if not (is_mass and case.hold(Drift("dropped", len(lost), total, next(iter(lost.values()))))):
        case.database.write(lambda connection: records.withdraw(connection, list(lost)))


def _has_replacements(case: Case, count: int) -> bool:
    fresh = observations.unsettled(case.connection, *case.key)
    return sum(len(ids) - len(records.load(case.connection, ids)) for ids in fresh) >= count / 2


def _successor(case: Case, record: Record) -> int | None:
    """The id that the present rules give it, or None if they see no such record."""
    kinds = [kind for kind in KINDS if kind in record.sources]
    for kind in kinds:
        if reading := case.witness.reread(record, kind):
            return reading.record_id
    return None if not record.gone_at and all(_is_refuted(case, record, kind) for kind in kinds) else record.id


def _is_refuted(case: Case, record: Record, kind: str) -> bool:
    """Rules that cannot read a layout of the past say nothing about what it held."""
    source = record.sources[kind]
    present = evidence.capture_of(case.connection, page_key(case.site.name, source.url))
    if source.capture and present == source.capture:
        return True
    rows = case.witness.readings(source.capture, source.url, kind)
    if rows is None or (rows and kind == LIST):
        return bool(rows)
    return case.witness.share_shown(record.supplied_by(kind), present, source.url) == 1


def _pass_on(case: Case, heirs: list[tuple[Record, int]], connection: Connection) -> None:
    for record, heir in heirs:
        if heir != record.id:
            records.rekey(connection, record, heir)
    records.note_version(connection, [heir for _, heir in heirs], case.template.version)
