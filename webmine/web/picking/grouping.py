"""Which picks belong to one record.

A field that is picked twice on a page makes it a list. A rule learned from those two picks alone shows where each
record starts, so the other fields may be picked in any record and in any order.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from webmine.extraction import Template, learn
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.teaching.examples import Example
from webmine.web.picking.cache import SiteCache
from webmine.web.picking.draft import Draft, Pick
from webmine.web.picking.marks import Found, Mark, locate


def examples_of(cache: SiteCache, draft: Draft, base: Template | None) -> Iterator[Example]:
    guides = [base] if base else []
    for url, picks in by_page(draft).items():
        page = cache.archived(url)
        rows = _known_rows(cache, page, guides, picks)
        if not rows and (pair := repeated(picks)):
            guides.append(_guide(page, *pair))
            rows = _rows(cache, page, guides[-1])
            rows = _with_strays(rows, [pick for pick in picks if pick.field == pair[0].field])
        # To the learner, a page on which every value is absent holds no record.
        if rows or any(pick.text for pick in picks) or len(picks) == len(draft.fields):
            yield Example(url, _listed(rows, picks) if rows else [{pick.field: pick.text for pick in picks}])
    yield from (Example(cache.archived(url).url or url, []) for url in draft.refused)


def by_page(draft: Draft) -> dict[str, list[Pick]]:
    pages = defaultdict(list)
    for pick in draft.picks:
        if pick.page not in draft.refused:
            pages[pick.page].append(pick)
    return pages


def repeated(picks: list[Pick]) -> tuple[Pick, Pick] | None:
    """The first two picks of one field, in the page's order."""
    first: dict[str, Pick] = {}
    for pick in picks:
        if pick.text and (other := first.setdefault(pick.field, pick)).node != pick.node:
            return (other, pick) if (other.node or 0) < (pick.node or 0) else (pick, other)
    return None


@lru_cache(8)
def _guide(page: Page, first: Pick, second: Pick) -> Template:
    return learn([(page, [{first.field: first.text}, {second.field: second.text}])])


def _rows(cache: SiteCache, page: Page, guide: Template) -> list[Found]:
    rows = (found for found in locate(guide, page, cache.numbering(page)) if found.nodes)
    return sorted(rows, key=lambda row: row.nodes[0])


def _known_rows(cache: SiteCache, page: Page, guides: list[Template], picks: list[Pick]) -> list[Found]:
    """The records of a list that is known already, if the picks are among them."""
    for guide in guides:
        rows = _rows(cache, page, guide)
        if len(rows) > 1 and any(rows[0].nodes[0] <= (pick.node or 0) <= rows[-1].last for pick in picks):
            return _with_strays(rows, [pick for pick in picks if pick.field == _anchor(rows)])
    return []


def _with_strays(rows: list[Found], picks: list[Pick]) -> list[Found]:
    """A pick that is in no known record shows one that the rule has missed."""
    strays = [
        Found([Mark(pick.field, pick.node, pick.text)], [pick.node], pick.node)
        for pick in picks
        if pick.text and pick.node is not None and not any(row.holds(pick.node) for row in rows)
    ]
    return sorted(rows + strays, key=lambda row: row.nodes[0])


def _anchor(rows: list[Found]) -> str:
    """The field that best tells the records apart."""
    names = dict.fromkeys(mark.field for row in rows for mark in row.marks if not mark.is_attribute)
    return max(names, key=lambda name: len({row.text_of(name) for row in rows[:50]}), default=rows[0].marks[0].field)


def _listed(rows: list[Found], picks: list[Pick]) -> list[Record]:
    """Two records or more, each with the anchor's value, by which the learner finds it again."""
    starts, anchor = [row.nodes[0] for row in rows], _anchor(rows)
    picked: dict[int, Record] = defaultdict(dict)
    for pick in picks:
        picked[max(0, bisect_right(starts, pick.node or 0) - 1)][pick.field] = pick.text
    if len(picked) == 1 and len(rows) > 1:
        picked[abs(next(iter(picked)) - 1)] = {}
    return [{anchor: rows[number].text_of(anchor)} | record for number, record in sorted(picked.items())]
