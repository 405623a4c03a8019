"""Put the links that a live pass finds on its frontier."""

from collections.abc import Iterable

from webmine.crawl import outlinks
from webmine.crawl.following import Follower
from webmine.crawl.links import REDIRECT, SITEMAP, Links
from webmine.crawl.scope import Scope
from webmine.passes.ledger import Ledger
from webmine.store.frontier import MAX_BOUNCES
from webmine.tickets import Ticket
from webmine.urls import page_key, resolve


class Leads:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, site = ledger, ledger.site
        self.scope = Scope(site.seeds, site.options)
        self.follower = Follower(site.name, self.scope, lambda url: any(each.wants(url) for each in site.templates))
        self._joined = 0
        self._offer(Ticket(self._key(url), url) for url in site.seeds.urls)

    def follow(self, page: Ticket, links: Links, reach: int, texts: Iterable[str] | None = None) -> bool:
        """Gives whether the page is barren."""
        if not page.hops.strip(REDIRECT) and page.depth == len(page.hops):
            self._join([url for url, hop in links.items() if hop == REDIRECT])
        verdicts = self.follower.follow(page, links, reach, texts)
        self._offer(verdicts.accepted)
        self._ledger.batch.moves.refused |= {self._key(url): (url, why) for url, why in verdicts.refused.items()}
        return verdicts.barren

    def redirect(self, page: Ticket, target: str, reach: int) -> bool:
        """Gives whether the redirects go round without end."""
        moves, key = self._ledger.batch.moves, self._key(target)
        moves.refunded += not page.embed
        # A site that sets a cookie often redirects to the same page, at once or by way of another.
        if key == page.key or (page.hops.endswith(REDIRECT) and key == self._key(page.via or "")):
            moves.bounced[key] = target
        else:
            self.follow(page, {target: REDIRECT}, reach)
        return page.bounces >= (MAX_BOUNCES if key == page.key else 1)

    def carry_over(self, page: Ticket) -> None:
        """One failing list must not hide the pages behind it."""
        if page.known:
            self.follow(page, outlinks.unpack(page.known.links), page.reach)

    def follow_sitemaps(self, robots: Ticket, sitemaps: list[str]) -> None:
        if self.scope.holds(robots.via or ""):
            self.follow(robots, {url: SITEMAP for each in sitemaps if (url := resolve(robots.url, each))}, robots.reach)

    def catch_up(self, joined: list[str]) -> None:
        if len(joined) != self._joined:
            self.scope.widen(*joined)
            self._joined = len(joined)

    def _join(self, targets: list[str]) -> None:
        """Where a seed redirects to is a seed too."""
        if targets:
            self.scope.widen(*targets)
            self._ledger.joined += targets

    def _offer(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            self._ledger.batch.moves.offered.setdefault(ticket.key, ticket)

    def _key(self, url: str) -> int:
        return page_key(self._ledger.site.name, url)
