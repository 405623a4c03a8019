"""Decide what becomes of each link on a page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from webmine.crawl import traps
from webmine.crawl.links import Links
from webmine.crawl.recent import Recent
from webmine.crawl.scope import Scope, is_attachment, is_embed
from webmine.tickets import EMBED, FRAME, REDIRECT, Priority, Ticket
from webmine.urls import page_key

MAX_LINKS = 200_000  # on one page
BARREN = "trap: yields nothing new"


@dataclass
class Verdicts:
    accepted: list[Ticket] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # URL -> reason
    barren: bool = False


class Follower:
    def __init__(self, site: str, scope: Scope, is_wanted: Callable[[str], bool]) -> None:
        self._site, self._scope, self._is_wanted = site, scope, is_wanted
        self._chains = traps.Chains()
        # These only save work: the frontier itself has each URL once.
        self._accepted: Recent[str] = Recent(100_000)
        self._refused: Recent[str] = Recent(50_000)

    def follow(self, page: Ticket, links: Links, reach: int, texts: Iterable[str] | None = None) -> Verdicts:
        """`texts` are a page's blocks. An unchanged page has none, and is as barren as it was."""
        verdicts = Verdicts()
        for url in self._accepted.missing(links):
            self._judge(url, links[url], page, reach, verdicts)
        if texts is not None:
            verdicts.barren = self._chains.is_barren(page, texts, [ticket.url for ticket in verdicts.accepted])
        else:
            verdicts.barren = bool(page.known and page.known.barren)
        self._mind_the_chain(page, verdicts, was_read=texts is not None or page.known is not None)
        verdicts.refused = {url: verdicts.refused[url] for url in self._refused.missing(verdicts.refused)}
        self._accepted.update(ticket.url for ticket in verdicts.accepted)
        self._refused.update(verdicts.refused)
        return verdicts

    def recall(self, url: str, texts: Iterable[str]) -> None:
        self._chains.recall(url, texts)

    def _judge(self, url: str, hop: str, page: Ticket, reach: int, verdicts: Verdicts) -> None:
        growth = traps.growth_of(url, page)
        reason = self._scope.objection(url, hop, page) or traps.by_form(url, growth)
        if reason or len(verdicts.accepted) >= MAX_LINKS:
            verdicts.refused[url] = reason or f"past {MAX_LINKS:,} links on one page"
            return
        ticket = page.step(page_key(self._site, url), url, EMBED if hop == FRAME else hop, reach)
        ticket.embed, ticket.growth = is_embed(url, hop, page), growth
        if hop == REDIRECT:
            ticket.priority, ticket.chain = page.priority, page.chain
        else:
            ticket.priority = Priority.EMBED if ticket.embed else self._priority(url)
        verdicts.accepted.append(ticket)

    def _priority(self, url: str) -> Priority:
        return Priority.WANTED if traps.is_paging(url) or self._is_wanted(url) else Priority.LINK

    def _mind_the_chain(self, page: Ticket, verdicts: Verdicts, was_read: bool) -> None:
        if not verdicts.barren:
            if was_read and page.chain is not None:
                verdicts.accepted += self._chains.acquit(page.chain)
            return
        suspects = [ticket for ticket in verdicts.accepted if not (ticket.embed or is_attachment(ticket.url))]
        for ticket in suspects:
            ticket.priority = Priority.SUSPECT
        if not self._chains.follow(page, suspects):
            verdicts.refused |= dict.fromkeys((ticket.url for ticket in suspects), BARREN)
            verdicts.accepted = [ticket for ticket in verdicts.accepted if ticket.url not in verdicts.refused]
