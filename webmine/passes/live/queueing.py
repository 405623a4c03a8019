"""Put the links that a live pass finds on its frontier."""

from collections.abc import Iterable

from webmine.archive.capture import Capture
from webmine.crawl import outlinks
from webmine.crawl.calls import CallBuilder
from webmine.crawl.following import Follower
from webmine.crawl.links import Links
from webmine.crawl.scope import Scope
from webmine.passes.ledger import Ledger
from webmine.store.frontier import MAX_BOUNCES
from webmine.tickets import REDIRECT, SITEMAP, Ticket
from webmine.urls import page_key, resolve


class LinkQueue:
    def __init__(self, ledger: Ledger, calls: CallBuilder) -> None:
        self._ledger, self._calls, site = ledger, calls, ledger.site
        self.scope = Scope(site.seeds, site.options)
        self.follower = Follower(site.name, self.scope, lambda url: any(each.wants(url) for each in site.templates))
        self._joined = 0
        self._offer(Ticket(self._key(url), url) for url in site.seeds.urls)

    def follow(self, page: Ticket, response: Capture, links: Links, texts: Iterable[str] | None = None) -> bool:
        """Gives whether the page is barren."""
        return self._follow(page, links, self._calls.note(response), texts)

    def redirect(self, page: Ticket, response: Capture, target: str) -> bool:
        """Gives whether the redirects go round without end."""
        moves, key, reach = self._ledger.batch.moves, self._key(target), self._calls.note(response)
        moves.refunded += not page.embed
        # A site that sets a cookie often redirects to the same page, at once or by way of another.
        if key == page.key or (page.hops.endswith(REDIRECT) and key == self._key(page.via or "")):
            moves.bounced[key] = target
        else:
            self._follow(page, {target: REDIRECT}, reach)
        return page.bounces >= (MAX_BOUNCES if key == page.key else 1)

    def carry_over(self, page: Ticket) -> None:
        """Follow the links that the page last had: one failing list must not hide the pages behind it."""
        if page.known:
            self._follow(page, outlinks.unpack(page.known.links), page.reach)

    def follow_sitemaps(self, robots: Ticket, sitemaps: list[str]) -> None:
        if self.scope.holds(robots.via or ""):
            links = {url: SITEMAP for each in sitemaps if (url := resolve(robots.url, each))}
            self._follow(robots, links, robots.reach)

    def catch_up(self, joined: list[str]) -> None:
        """Widen the scope by where the seeds redirected other processes to."""
        if len(joined) != self._joined:
            self.scope.widen(*joined)
            self._joined = len(joined)

    def _follow(self, page: Ticket, links: Links, reach: int, texts: Iterable[str] | None = None) -> bool:
        if page.is_seed and (targets := [url for url, hop in links.items() if hop == REDIRECT]):
            self.scope.widen(*targets)
            self._ledger.joined += targets
        verdicts = self.follower.follow(page, links, reach, texts)
        self._offer(verdicts.accepted)
        self._ledger.batch.moves.refused |= {self._key(url): (url, why) for url, why in verdicts.refused.items()}
        return verdicts.barren

    def _offer(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            self._ledger.batch.moves.offered.setdefault(ticket.key, ticket)

    def _key(self, url: str) -> int:
        return page_key(self._ledger.site.name, url)
