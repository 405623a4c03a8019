"""A quick word on what a site's pages hold, for the end of a first crawl."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from webmine.extraction.discovery import Proposal
    from webmine.page import Page

_ELEMENTS = 2000  # In all, which bounds the time. `discover` looks further.
_LINES = 4
_FIELDS = 6


def glance(pages: Iterable["Page"]) -> list[str]:
    """One short line for each thing that could be extracted."""
    if not (affordable := list(_affordable(pages))):
        return []
    from webmine.extraction.discovery import propose

    return list(map(_described, propose(affordable)[:_LINES]))


def _described(proposal: "Proposal") -> str:
    """`job: title, employer, salary (lists at /jobs?page=*, pages at /job/*.html)`"""
    names = list(proposal.fields)
    more = f" and {len(names) - _FIELDS} more" if len(names) > _FIELDS else ""
    places = (("lists", proposal.list_shapes), ("pages", proposal.detail_shapes))
    where = ", ".join(f"{kind} at {shapes[0]}" for kind, shapes in places if shapes)
    return f"{proposal.name}: {', '.join(names[:_FIELDS])}{more}" + (f" ({where})" if where else "")


def _affordable(pages: Iterable["Page"]) -> Iterator["Page"]:
    left = _ELEMENTS
    for page in pages:
        if (size := int(page.root.xpath("count(//*)"))) <= left:
            left -= size
            yield page
