"""Joining a list with the detail pages that it links to."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from statistics import fmean

from webmine.extraction.discovery.site.proposal import Proposal
from webmine.extraction.names import field_name
from webmine.extraction.shapes import url_shape
from webmine.extraction.template import Record


def merged(lists: list[Proposal], details: list[Proposal]) -> Iterator[Proposal]:
    for listing in lists:
        shares = [_share_linked(listing, detail) for detail in details]
        if max(shares, default=0) > 0.5:
            _join(listing, details[shares.index(max(shares))])
        else:
            yield listing
    yield from details


def _share_linked(listing: Proposal, detail: Proposal) -> float:
    """Whether the list leads to these pages: by the links to pages that were seen, or else by the shape of the rest."""
    links = list(chain.from_iterable(listing.links))
    urls = {page.url for page, _ in detail.details if page.url}
    shapes = set(map(url_shape, urls)) - {""}
    tie_break = len(urls.intersection(links)) / 1e6
    return fmean(link in urls or url_shape(link) in shapes for link in links or [None]) + tie_break


def _join(listing: Proposal, detail: Proposal) -> None:
    """A list's column is the detail page's field where they show the same, else where they have the same name."""
    own = {page.url: records[0] for page, records in detail.details}
    rows = (record for _, records in listing.lists for record in records)
    linked = zip(rows, chain.from_iterable(listing.links), strict=True)
    pairs = [(row, own[link]) for row, link in linked if link and link in own]
    names: dict[str, str] = {}
    for name, type in listing.fields.items():
        same = _showing_the_same(name, pairs)
        if detail.fields.get(name) == type and len(pairs) < 3 and not re.match("text|number", name):
            same.append(name)
        free = (each for each in same if each not in names.values())
        names[name] = next(free, "") or field_name(name, type, detail.fields)
        detail.fields.setdefault(names[name], type)
    for page, records in listing.lists:
        detail.lists.append((page, [{names[name]: value for name, value in each.items()} for each in records]))


def _showing_the_same(name: str, pairs: list[tuple[Record, Record]]) -> list[str]:
    """The fields of the detail pages that mostly agree with one of their list's."""
    agreed = Counter(other for row, record in pairs for other in record if _agree(row.get(name), record[other]))
    shown = sum(bool(row.get(name)) for row, _ in pairs)
    return [other for other, count in agreed.most_common() if count > 0.6 * shown]


def _agree(listed: str | None, full: str | None) -> bool:
    """A list may cut a title short, or leave the year off a date."""
    listed, full = (re.sub(r"[\W_]", "", text or "") for text in (listed, full))
    return bool(listed) and listed in full and len(full) <= 2.2 * len(listed) + 2
