"""Whether a proposal holds records, or only the regularities that any prose has: paragraphs, figures, contents."""

import re
from statistics import fmean

from webmine.extraction.discovery.site.proposal import Found, Proposal

_UNNAMED = re.compile(r"(?:title|body|text|summary|number|image|full_title)(?:_\d+)?")
_MANY = 20  # Among this many pages, a kind of record shows more than once or twice.


def is_worthwhile(proposal: Proposal, pages: int) -> bool:
    return _has_details(proposal, pages) or _has_list(proposal, pages)


def _has_details(proposal: Proposal, pages: int) -> bool:
    """A title and a body alone are in the table of pages already."""
    fields = _usual(proposal.details)
    is_rich = any(not _UNNAMED.fullmatch(name) for name in fields) or len(fields) > 4
    return is_rich and (pages < _MANY or len(proposal.details) > 2)


def _has_list(proposal: Proposal, pages: int) -> bool:
    fields = _usual(proposal.lists)
    if not fields or pages == 1:
        return bool(fields)
    records = [record for _, found in proposal.lists for record in found]
    if len(fields) == 1 or len(fields) < 0.5 * len({name for record in records for name in record}):
        return False
    if any(proposal.fields[name] in ("date", "money") for name in fields):
        return True
    # Paragraphs are alike too, but neither lead anywhere nor start with a short name.
    links = [link for links in proposal.links for link in links]
    is_linked = fmean(bool(link) and "#" not in (link or "") for link in links or [None]) > 0.7
    is_terse = fmean(len((record.get(fields[0]) or "").encode()) for record in records) < 60
    return (is_linked or is_terse) and (pages < _MANY or len(proposal.lists) > 1 or len(records) >= 10)


def _usual(found: Found) -> list[str]:
    """The fields that most records have."""
    records = [record for _, each in found for record in each]
    names = dict.fromkeys(name for record in records for name in record)
    return [name for name in names if fmean(bool(record.get(name)) for record in records) >= 0.6]
