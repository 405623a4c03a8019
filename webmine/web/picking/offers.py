"""What discovery finds on the page on show, ready to be taken with one click."""

from dataclasses import dataclass, field

from msgspec import Struct

from webmine.errors import InputError
from webmine.extraction import Template, discover
from webmine.extraction.discovery import Proposal, propose, types_of
from webmine.extraction.matching import fold
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.teaching.proposals import Survey, accept
from webmine.web.picking.cache import DraftMaterial, SiteCache, within

_LISTS = 3
_SPREAD, _ELEMENTS = 40, 8000  # what is looked at, of the page's neighbours and of the rest of the site


class Offer(Struct):
    name: str
    fields: list[str]
    records: list[Record]  # on the page
    follows_links: bool


@dataclass
class Offers:
    survey: Survey
    records: dict[str, list[Record]]
    """What each proposal finds on the page itself."""
    templates: dict[str, Template] = field(default_factory=dict)


def offers_for(cache: SiteCache, url: str) -> Offers:
    if url not in cache.offers:
        cache.offers = dict(list(cache.offers.items())[-8:]) | {url: _look(cache, cache.archived(url))}
    return cache.offers[url]


def described(cache: SiteCache, url: str) -> list[Offer]:
    found = offers_for(cache, url)
    return [
        Offer(each.name, list(each.fields), found.records[each.name], bool(each.lists and each.details))
        for each in found.survey.proposals
    ]


def template_of(cache: SiteCache, url: str, name: str) -> Template:
    offers = offers_for(cache, url)
    if name not in offers.records:
        raise InputError("The site has been crawled again, and this suggestion is gone. Undo, and choose another.")
    if name not in offers.templates:
        material = DraftMaterial(cache, None)
        offers.templates[name] = accept(
            material, offers.survey, offers.survey.proposal(name), name, save=False
        ).template
    return offers.templates[name]


def _look(cache: SiteCache, page: Page) -> Offers:
    near = within(_ELEMENTS, cache.neighbours(page.url or ""))
    pages = {each.url or "": each for each in (page, *near, *within(_ELEMENTS, cache.others([], _SPREAD).values()))}
    pages[page.url or ""] = page
    of_site = [proposal for proposal in propose(pages.values()) if _records_on(page, proposal)]
    seen = {fold(value or "") for each in of_site for record in _records_on(page, each) for value in record.values()}
    lists = [records for records in discover(page)[:_LISTS] if not _is_among(records, seen)]
    proposals = of_site + [_list_proposal(page, records, number) for number, records in enumerate(lists, 1)]
    return Offers(Survey(pages, proposals), {each.name: _records_on(page, each) for each in proposals})


def _records_on(page: Page, proposal: Proposal) -> list[Record]:
    return next((records for each, records in (*proposal.lists, *proposal.details) if each is page), [])


def _is_among(records: list[Record], seen: set[str]) -> bool:
    texts = [fold(value) for record in records for value in record.values() if value and "://" not in value]
    return sum(text in seen for text in texts) > 0.7 * len(texts)


def _list_proposal(page: Page, records: list[Record], number: int) -> Proposal:
    return Proposal(types_of(records), lists=[(page, records)], name=f"list_{number}")
