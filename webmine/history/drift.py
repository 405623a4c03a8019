"""Notice that a template has stopped matching its pages."""

from collections.abc import Sequence
from functools import partial

from webmine.history.case import FEW, Case
from webmine.store import Connection, observations, records
from webmine.store.model import KINDS, LIST, Drift
from webmine.store.statements import AnyRow

STILL_SHOWN = 0.6  # of a record's values, on a page that still holds it
_PAGES_EXAMINED = 50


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
        case.has_dropped_pages = True
        case.database.write(partial(_disown, case, [page for page in pages if page in dropped]))
    pages = [page for page in pages if page not in dropped]
    examined = pages[:_PAGES_EXAMINED]
    broken = [page for page in examined if _still_holds(case, page, rows(page))]
    if broken:
        case.hold(Drift("unmatched", len(pages), total, broken[0].url, source=kind))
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
