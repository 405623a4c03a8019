"""Notice that a template has stopped matching its pages: they gave records, and now give none."""

from functools import partial

from webmine.history.case import FEW, Case
from webmine.store import Connection, observations, records
from webmine.store.model import KINDS, LIST, Drift
from webmine.store.observations import LapsedPage
from webmine.store.statements import chunks

_STILL_SHOWN = 0.6  # of a record's values, on a page that still holds it
_PAGES_EXAMINED = _ROWS_EXAMINED = 50


def check_pages(case: Case) -> bool:
    """Has the layout changed, the rule, or only the content? True if pages were let go because the rule has."""
    lapsed, has_dropped = observations.lapsed_pages(case.connection, *case.key), False
    for kind in KINDS:
        if pages := [page for page in lapsed if page.kind == kind]:
            has_dropped |= _check_kind(case, kind, pages)
    return has_dropped


def _check_kind(case: Case, kind: str, pages: list[LapsedPage]) -> bool:
    matching = observations.matching_pages(case.connection, *case.key, kind)
    total = matching + len(pages)
    dropped = {page: None for page in pages if _is_dropped(case, page)}
    matches_nothing = not matching and bool(case.selected_on(kind))
    is_let_go = bool(dropped) and not (
        matches_nothing and case.hold(Drift("dropped", len(dropped), total, pages[0].url))
    )
    if is_let_go:
        case.database.write(partial(_let_go, case, list(dropped)))
    _check_layout(case, kind, [page for page in pages if page not in dropped], matching, total)
    return is_let_go


def _check_layout(case: Case, kind: str, pages: list[LapsedPage], matching: int, total: int) -> None:
    broken = next((page for page in pages[:_PAGES_EXAMINED] if _still_shows(case, page)), None)
    if broken or (kind != LIST and len(pages) >= FEW and len(pages) > matching):
        case.hold(Drift("unmatched", len(pages), total, (broken or pages[0]).url, source=kind))


def _is_dropped(case: Case, page: LapsedPage) -> bool:
    """Whether the rules were edited so that they no longer take this page, even as it was."""
    if page.version == case.template.version:
        return False
    old_capture = observations.on_page(case.connection, case.template.name, page)[0].capture
    if old_capture == page.capture:
        return True
    return case.witness.readings(old_capture, page.url, page.kind) == {} and _still_shows(case, page)


def _still_shows(case: Case, page: LapsedPage) -> bool:
    rows = observations.on_page(case.connection, case.template.name, page)[:_ROWS_EXAMINED]
    return any(case.witness.share_shown(row.shown, page.capture, page.url) >= _STILL_SHOWN for row in rows)


def _let_go(case: Case, pages: list[LapsedPage], connection: Connection) -> None:
    """A record that other pages still give does without these. The rest are for `rekeying` to judge."""
    for page in pages:
        for ids in chunks([row.record_id for row in observations.on_page(connection, case.template.name, page)]):
            given = list(observations.standing(connection, ids))
            kept = list(records.load(connection, given).values())
            for record in kept:
                if page.kind in record.sources and record.sources[page.kind].url == page.url:
                    del record.sources[page.kind]
            records.save(connection, kept)
            observations.mark(connection, given, observations.FRESH)
    observations.forget_pages(connection, case.template.name, pages)
