"""Turn a site's observations into records. Each step commits what it has done, so all of it can be run again."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from webmine.history import absence, collapse, lapses, merging, redirects, rekeying
from webmine.history.case import FEW, Case
from webmine.history.differences import differences
from webmine.history.witness import Witness
from webmine.store import Connection, changes, evidence, observations, records, templates, twins, unindexed
from webmine.store.database import Database
from webmine.store.model import LIST
from webmine.store.observations import Observation
from webmine.workspace import Workspace

if TYPE_CHECKING:
    from webmine.sites import Site


def settle(
    workspace: Workspace, database: Database, site: "Site", run_id: int, confirmed: Collection[str] = ()
) -> None:
    """With the names of `confirmed` templates, only those are settled, and nothing of theirs is held."""
    with database.reading() as connection:
        passes = evidence.live_passes(connection, site.name)
        moves = redirects.destinations(connection, workspace.data, site.name, run_id)
        stored = {row.name: row for row in templates.stored(connection, site.name)}
        for template in map(site.template, confirmed) if confirmed else site.templates:
            row, witness = stored[template.name], Witness(workspace, site, template)
            is_edited = row.judged != site.rules_version
            news_since = row.sound_at if is_edited else row.news_since
            case = Case(database, connection, site, template, witness, run_id, passes, news_since, bool(confirmed))
            rekeying.follow_redirects(case, moves)
            _settle(case, was_held=bool(row.drift), is_edited=is_edited)
    twins.mark(database, site.name, run_id)


def _settle(case: Case, was_held: bool, is_edited: bool) -> None:
    if records.any_of(case.connection, *case.key, "all"):
        _review(case, rejudge=is_edited or was_held)
    waiting = _merge_all(case, wary=records.any_of(case.connection, *case.key, "current"))
    absence.mark_back(case)
    # A replay is no evidence of absence, but it may let through what a live pass had to hold back.
    absence.mark_gone(case, by_absence=was_held or case.is_live, waiting=waiting)
    if waiting and not case.drift:
        _merge_all(case, wary=False)
    case.database.write(partial(_close, case))


def _review(case: Case, rejudge: bool) -> None:
    """Hold the new observations against the stored records, before those are overwritten."""
    has_dropped_pages = lapses.check_pages(case)
    if rejudge or has_dropped_pages:
        rekeying.follow_edits(case)
    collapse.check_fields(case)
    case.database.write(lambda connection: records.touch(connection, case.template.name, case.run_id))


def _close(case: Case, connection: Connection) -> None:
    if case.confirmed:
        observations.forget_pages(connection, case.template.name, observations.lapsed_pages(connection, *case.key))
    templates.note_settled(connection, case.site, case.template.name, case.drift, case.news_since)


def _merge_all(case: Case, wary: bool) -> int:
    """If `wary`, new records that a broken rule could have made up are left waiting. Gives their number."""
    chunks = observations.unsettled(case.connection, *case.key)
    return sum(case.database.write(partial(_merge, case, ids, wary)) for ids in chunks)


def _merge(case: Case, ids: list[int], wary: bool, connection: Connection) -> int:
    records.restore(connection, ids)
    known, seen = records.load(connection, ids), observations.standing(connection, ids)
    waiting = {each for each in seen if wary and each not in known and _may_be_misread(seen[each])}
    merged = [merging.merge(case, known.get(each), seen[each]) for each in sorted(seen.keys() - waiting)]
    records.save(connection, [each.new for each in merged])
    unindexed.note_records(connection, [each.new.id for each in merged if each.has_new_text])
    events = [event for each in merged for event in differences(case, each.old, each.new)]
    changes.log(connection, case.run_id, events)
    observations.mark(connection, [each.new.id for each in merged if each.is_whole], observations.SETTLED)
    return len(waiting)


def _may_be_misread(seen: list[Observation]) -> bool:
    """A row with no link, whose identity is its values; or a page with one value of many, as an error page has."""
    first = seen[0]
    if any(each.url != each.page_url for each in seen):
        return False
    return first.kind == LIST or (len(first.shown) >= FEW and sum(map(bool, first.shown.values())) == 1)
