"""What a site offers: its lists and its detail pages, joined where a list links to them."""

import re
from collections import Counter
from collections.abc import Iterable

from webmine.extraction.discovery.declared import declared_lists, types_of
from webmine.extraction.discovery.details.layouts import Outline, frame_of
from webmine.extraction.discovery.site.details import detail_proposals
from webmine.extraction.discovery.site.joining import merged
from webmine.extraction.discovery.site.lists import list_proposals, main_table
from webmine.extraction.discovery.site.proposal import Proposal
from webmine.extraction.discovery.site.worth import is_worthwhile
from webmine.extraction.names import template_name
from webmine.extraction.shapes import split
from webmine.formats.views import fullest
from webmine.page import Page

_PLAIN_WORDS = re.compile(
    r"lists?|index|views?|show|details?|info|html?|s?html|php|aspx?|jsp|pages?|content|docs?|id|www"
)


def propose(pages: Iterable[Page]) -> list[Proposal]:
    """The richest first."""
    given = {fullest(page): page for page in pages}
    proposals = sorted(_worthwhile(given), key=lambda each: -each.size * len(each.fields) ** 0.5)
    for proposal in proposals:
        for found in (proposal.lists, proposal.details):
            found[:] = [(given[page], records) for page, records in found]
        proposal.name = _name(proposal, frozenset(each.name for each in proposals))
    return proposals


def _worthwhile(pages: Iterable[Page]) -> list[Proposal]:
    declared, pages = _declared(pages)
    outlines = list(map(Outline, pages))
    frame = frame_of(outlines)
    mains = {outline: table for outline in outlines if (table := main_table(outline, frame))}
    details = detail_proposals(outlines, mains, frame)
    offered = merged(declared + list_proposals(mains), details)
    return [each for each in offered if each in declared or is_worthwhile(each, len(outlines))]


def _declared(pages: Iterable[Page]) -> tuple[list[Proposal], list[Page]]:
    """A proposal for each kind of list in JSON and attachments, and the pages that have none."""
    proposals: list[Proposal] = []
    rest = []
    for page in pages:
        lists = declared_lists(page.root, page.base_url)
        if not lists or page.kind == "content":
            rest.append(page)
            continue
        names = lists[0][0].keys()
        same = (each for each in proposals if 3 * len(names & each.fields) > 2 * len(names | each.fields))
        if not (proposal := next(same, None)):
            proposals.append(proposal := Proposal(types_of(lists[0])))
        proposal.lists.append((page, [{name: record.get(name) for name in proposal.fields} for record in lists[0]]))
        links = [each.get("href") for each in page.root.iterfind(".//li/a[@class='detail']")]
        proposal.links.append(links if len(links) == len(lists[0]) else [None] * len(lists[0]))
    return proposals, rest


def _name(proposal: Proposal, taken: frozenset[str]) -> str:
    """The last word that most of the URLs share and that says something, with the one before it if need be."""
    paths = [split(page.url or "")[1].lower() for page, _ in proposal.details or proposal.lists]
    counts = Counter(word for path in paths for word in dict.fromkeys(re.findall(r"[^\W\d_]{2,}", path)))
    words = [word for word, count in counts.items() if count > 0.6 * len(paths) and not _PLAIN_WORDS.fullmatch(word)]
    words = words or ["items"]
    return template_name("_".join(words[-2:]) if words[-1] in taken else words[-1], taken)
