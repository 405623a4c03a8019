"""Turn a site's observations into records. Each step commits what it has done, so all of it can be run again."""

from functools import partial
from typing import TYPE_CHECKING

from webmine.history import absence, collapse, drift, merging, rekeying
from webmine.history.case import FEW, Case
from webmine.history.witness import Witness
from webmine.store import Connection, changes, evidence, observations, records, templates, unindexed
from webmine.store.database import Database
from webmine.store.model import LIST
from webmine.store.sameness import duplicates
from webmine.store.statements import AnyRow
from webmine.workspace import Workspace

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.sites import Site


def settle(
    workspace: Workspace, database: Database, site: "Site", run_id: int, confirmed: "list[Template] | None" = None
) -> None:
    """With `confirmed`, only those templates are settled, and nothing of theirs is held."""
    with database.reading() as connection:
        passes = evidence.live_passes(connection, site.name)
        known = {row.name: row for row in templates.stored(connection, site.name)}
        for template in confirmed or site.templates:
            row, witness = known[template.name], Witness(workspace, site, template)
            case = Case(database, connection, site, template, witness, run_id, passes, row.news_since, bool(confirmed))
            _settle(case, was_held=bool(row.drift), is_edited=row.judged != template.version)
        if any(row.site != site.name for row in templates.stored(connection)):
            _mark_duplicates(database, connection, site.name, run_id)


def _settle(case: Case, was_held: bool, is_edited: bool) -> None:
    write = case.database.write
    rekeying.follow_redirects(case)
    drift.check_pages(case)
    if is_edited or was_held or case.has_dropped_pages:
        rekeying.follow_edits(case)
    collapse.check_fields(case)
    write(lambda connection: records.touch(connection, case.template.name, case.run_id))
    waiting = _merge_all(case, wary=bool(records.sample(case.connection, *case.key)))
    absence.welcome_back(case)
    # A replay is no evidence of absence, but it may let through what a live pass had to hold back.
    absence.mark_gone(case, by_absence=was_held or case.is_live, waiting=waiting)
    if waiting and not case.drift:
        _merge_all(case, wary=False)
    if case.confirmed:
        lapsed = observations.lapsed_pages(case.connection, *case.key)
        write(lambda connection: observations.forget_pages(connection, case.template.name, lapsed))
    write(lambda connection: templates.note_settled(connection, case.site.name, case.template, case.drift))


def _merge_all(case: Case, wary: bool) -> int:
    """If `wary`, new records that a broken rule could have made up are left waiting. Gives their number."""
    chunks = observations.unsettled(case.connection, *case.key)
    return sum(case.database.write(partial(_merge, case, ids, wary)) for ids in chunks)


def _merge(case: Case, ids: list[int], wary: bool, connection: Connection) -> int:
    records.restore(connection, ids)
    known, seen = records.load(connection, ids), observations.standing(connection, ids)
    waiting = {each for each in seen if wary and each not in known and _may_be_misread(seen[each])}
    merged = {each: merging.merged(case, known.get(each), seen[each]) for each in sorted(seen.keys() - waiting)}
    events = [event for each, (new, _) in merged.items() for event in merging.changes(case, known.get(each), new)]
    reworded = {each for each, (new, _) in merged.items() if each not in known or known[each].shown != new.shown}
    records.save(connection, [new for new, _ in merged.values()], reindex=False)
    unindexed.note_records(connection, sorted(reworded))
    changes.log(connection, case.run_id, events)
    observations.mark(connection, [each for each, (_, is_whole) in merged.items() if is_whole], observations.SETTLED)
    return len(waiting)


def _may_be_misread(seen: list[AnyRow]) -> bool:
    """A row with no link, whose identity is its values; or a page with one value of many, as an error page has."""
    first = seen[0]
    if any(each.url != each.page_url for each in seen):
        return False
    return first.kind == LIST or (len(first.shown) >= FEW and sum(map(bool, first.shown.values())) == 1)


def _mark_duplicates(database: Database, connection: Connection, site: str, run_id: int) -> None:
    for twins in records.twins(connection, site, run_id):
        database.write(partial(records.mark_duplicates, originals=duplicates.originals(twins)))
    database.write(records.release_duplicates)
