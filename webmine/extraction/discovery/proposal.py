"""A template that could be made, and the joining of a list with the pages that it links to."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from webmine.extraction.names import field_name
from webmine.extraction.shapes import split, url_shape
from webmine.extraction.template import Record
from webmine.extraction.values import FieldType

if TYPE_CHECKING:
    from webmine.page import Page

Found = list[tuple["Page", list[Record]]]


@dataclass
class Proposal:
    """A template that could be made, with the records that it would give on the pages seen."""

    fields: dict[str, FieldType]
    lists: Found = field(default_factory=list)
    details: Found = field(default_factory=list)
    links: list[list[str | None]] = field(default_factory=list)
    """Where each record of each list leads."""
    name: str = ""

    @property
    def size(self) -> int:
        return max(len(self.details), sum(len(records) for _, records in self.lists))

    @property
    def list_shapes(self) -> list[str]:
        return _shapes(self.lists)

    @property
    def detail_shapes(self) -> list[str]:
        return _shapes(self.details)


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
    links = [link for links in listing.links for link in links]
    urls = {page.url for page, _ in detail.details if page.url}
    shapes = set(map(url_shape, urls)) - {""}
    return (
        sum(link in urls or url_shape(link) in shapes for link in links) / len(links)
        + len(urls.intersection(links)) / 1e6
    )


def _join(listing: Proposal, detail: Proposal) -> None:
    """A list's column is the detail page's field where they show the same, else where they have the same name."""
    own = {page.url: records[0] for page, records in detail.details}
    rows = zip(
        (r for _, records in listing.lists for r in records), (u for links in listing.links for u in links), strict=True
    )
    pairs = [(record, own[link]) for record, link in rows if link and link in own]
    names: dict[str, str] = {}
    for name, type in listing.fields.items():
        agreed = Counter(other for row, record in pairs for other in record if _agree(row.get(name), record[other]))
        same = [
            other for other, count in agreed.most_common() if count > 0.6 * sum(bool(row.get(name)) for row, _ in pairs)
        ]
        same += (
            [name] if detail.fields.get(name) == type and len(pairs) < 3 and not re.match("text|number", name) else []
        )
        names[name] = next((each for each in same if each not in names.values()), "") or field_name(
            name, type, detail.fields
        )
        detail.fields.setdefault(names[name], type)
    detail.lists += [
        (page, [{names[name]: value for name, value in record.items()} for record in records])
        for page, records in listing.lists
    ]


def _agree(listed: str | None, full: str | None) -> bool:
    """A list may cut a title short, or leave the year off a date."""
    listed, full = (re.sub(r"[\W_]", "", text or "") for text in (listed, full))
    return bool(listed) and listed in full and len(full) <= 2.2 * len(listed) + 2


def _shapes(found: Found) -> list[str]:
    """The commonest first. A page with none like it stands for itself."""
    paths: dict[str, list[str]] = {}
    for page, _ in found:
        paths.setdefault(url_shape(page.url), []).append(split(page.url or "")[1])
    groups = sorted(paths.items(), key=lambda group: -len(group[1]))
    return [shape if len(each) > 1 or "?" in shape else each[0] for shape, each in groups if shape]
