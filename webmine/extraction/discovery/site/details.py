"""Proposals from a site's detail pages: one for each layout, or for layouts that have the same labels."""

from collections import Counter

from webmine.extraction.discovery.columns.column import records_of
from webmine.extraction.discovery.details.fields import detail_columns
from webmine.extraction.discovery.details.labelled import usual_labels
from webmine.extraction.discovery.details.layouts import Outline, layouts_of
from webmine.extraction.discovery.lists.tables import Table
from webmine.extraction.discovery.naming import named
from webmine.extraction.discovery.site.lists import Mains, own_size_of
from webmine.extraction.discovery.site.proposal import Proposal


def detail_proposals(outlines: list[Outline], mains: Mains, frame: set[str]) -> list[Proposal]:
    """Takes the pages that prove to be detail pages out of `mains`: their lists are asides."""
    layouts = (layout for layout in _joined(layouts_of(outlines)) if len(layout) > 1 or len(outlines) <= 3)
    return [proposal for layout in layouts if (proposal := _of_layout(layout, mains, frame))]


def _of_layout(layout: list[Outline], mains: Mains, frame: set[str]) -> Proposal | None:
    plain = _without_lists(layout, mains, frame)
    if len(plain) < min(2, len(layout)):
        # A page of tables may be about one thing all the same, such as a player.
        detail = _proposal(layout, frame) if len(layout) > 2 else None
        return detail if detail and len(detail.fields) > 5 and "title" in detail.fields else None
    if not (detail := _proposal(plain, frame)):
        return None
    is_thin = len(detail.fields) < 4 or len(plain) < 3
    if is_thin and sum(outline in mains for outline in plain) >= len(plain) / 2:
        return None
    for outline in plain:
        mains.pop(outline, None)
    return detail


def _proposal(layout: list[Outline], frame: set[str]) -> Proposal | None:
    types, columns = named(detail_columns(layout, frame))
    # A title and a body alone are in the table of pages already.
    if len(types.keys() - {"title", "body"}) < (1 if len(layout) > 1 else 2):
        return None
    found = [(each.page, records_of(columns, range(n, n + 1), None)) for n, each in enumerate(layout)]
    return Proposal(types, details=[(page, records) for page, records in found if records])


def _without_lists(layout: list[Outline], mains: Mains, frame: set[str]) -> list[Outline]:
    """A page that is mostly a list is a list page, unless most pages at such URLs are not."""
    lists = {each for each in layout if each in mains and _is_mostly(each, mains[each], frame)}
    votes: Counter[str] = Counter()
    for outline in layout:
        votes[outline.url_shape] += 1 if outline in lists else -1
    return [outline for outline in layout if outline not in lists or votes[outline.url_shape] < 0]


def _is_mostly(outline: Outline, table: Table, frame: set[str]) -> bool:
    return own_size_of(outline, table, frame) > 0.6 * outline.own_size([outline.root], frame)


def _joined(layouts: list[list[Outline]]) -> list[list[Outline]]:
    """Layouts with the same labels, other than those of the whole site, hold one kind of record."""
    labels = [usual_labels(layout) for layout in layouts]
    everywhere = set.intersection(*labels) if len(layouts) > 2 else set()
    kinds: list[tuple[set[str], list[Outline]]] = []
    for layout, found in zip(layouts, labels, strict=True):
        own = found - everywhere
        same = (outlines for theirs, outlines in kinds if len(own & theirs) >= max(3, 0.5 * len(own | theirs)))
        if kind := next(same, None):
            kind += layout
        else:
            kinds.append((own, list(layout)))
    return [outlines for _, outlines in kinds]
