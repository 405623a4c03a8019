"""A quick word on what a site's pages hold, for the end of a first crawl."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from webmine.extraction.discovery import Proposal, propose

if TYPE_CHECKING:
    from webmine.page import Page

_ELEMENTS = 2000  # In all, which bounds the time. `discover` looks further.
_LINES = 4
_FIELDS = 6


def glance(pages: "list[Page]") -> list[str]:
    """One short line for each thing that could be extracted."""
    return [describe(proposal) for proposal in propose(_affordable(pages))[:_LINES]]


def describe(proposal: Proposal) -> str:
    """`job: title, employer, salary (lists at /jobs?page=*, pages at /job/*.html)`"""
    names = list(proposal.fields)
    more = f" and {len(names) - _FIELDS} more" if len(names) > _FIELDS else ""
    places = (("lists", proposal.list_shapes), ("pages", proposal.detail_shapes))
    where = ", ".join(f"{kind} at {shapes[0]}" for kind, shapes in places if shapes)
    return f"{proposal.name}: {', '.join(names[:_FIELDS])}{more}" + (f" ({where})" if where else "")


def _affordable(pages: "list[Page]") -> Iterator["Page"]:
    left = _ELEMENTS
    for page in pages:
        if (size := sum(1 for _ in page.root.iter())) <= left:
            left -= size
            yield page
