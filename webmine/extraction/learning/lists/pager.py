"""The further pages of a list, whose URLs its rule should know."""

import re
from collections.abc import Sequence
from itertools import islice

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Element, shown

_PAGER = re.compile(r"\d{1,4}|.?下一?页.?|next(?: page)?\W*|older\b.*|[>›»]+", re.IGNORECASE)


def next_pages(tree: PageTree, start: Element, peers: Sequence[Element], spans: bool) -> list[str | None]:
    """Where the pager nearest to a list leads."""
    records = set(peers)
    for block in lineage(common_ancestor(start, peers[-1]))[:5] if tree.url else ():
        links = (link for link in block.iter("a") if _is_pager(link, spans) and records.isdisjoint(lineage(link)))
        if hrefs := [link.get("href", "") for link in islice(links, 8)]:
            return [resolve(href, tree.page.base_url) for href in hrefs if re.search(r"\d", href)]
    return []


def _is_pager(link: Element, spans: bool) -> bool:
    """Where records are several siblings, a number may be inside one of them. A pager has more in a row."""
    if len(link) > 2 or not _PAGER.fullmatch(text := shown(link)):
        return False
    return not (spans and text.isdigit()) or len(lineage(link)[1]) > 3
