"""Visit a URL on the live site."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from webmine.archive import reader
from webmine.archive.capture import Capture
from webmine.crawl import outlinks
from webmine.crawl.calls import Caller
from webmine.crawl.client import Call
from webmine.crawl.fetcher import FORBIDDEN, Fetcher, Hooks, LeftOutError
from webmine.crawl.following import Follower
from webmine.crawl.links import REDIRECT, SITEMAP, Links
from webmine.crawl.politeness import Pace
from webmine.crawl.scope import Scope
from webmine.errors import FetchError, PageError
from webmine.page import Page
from webmine.passes.dispatch import Quota
from webmine.passes.ledger import Ledger
from webmine.passes.recording import Miner, Recorder, describe
from webmine.store.columns import now
from webmine.store.frontier import MAX_BOUNCES
from webmine.store.runs import Run
from webmine.tickets import Known, Outcome, Ticket
from webmine.urls import page_key, resolve

_FORBIDDEN_CODE = -9998  # Heritrix's


class LiveVisitor:
    def __init__(
        self, ledger: Ledger, miner: Miner, quota: Quota, caller: Caller, download: Callable[[Call], Awaitable[Capture]]
    ) -> None:
        self._ledger, self._site, self._caller = ledger, (site := ledger.site), caller
        self._recorder = Recorder(ledger, miner)
        self._scope = Scope(site.seeds, site.options)
        self._follower = Follower(site.name, self._scope, lambda url: any(each.wants(url) for each in site.templates))
        hooks = Hooks(download, self._set_aside, quota.permit, self._follow_sitemaps)
        self._fetcher = Fetcher(site.options, self._scope, caller, ledger.worker.paces, hooks)
        self._joined = 0
        ledger.batch.moves.offered |= {
            seed.key: seed for seed in (Ticket(page_key(site.name, url), url) for url in site.seeds.urls)
        }

    def pace_of(self, lane: str) -> tuple[Pace, float] | None:
        return (self._fetcher.pace(lane), self._fetcher.delay(lane)) if self._fetcher.is_unhurried(lane) else None

    def catch_up(self, run: Run) -> None:
        if len(run.joined) != self._joined:
            self._scope.widen(*run.joined)
            self._joined = len(run.joined)

    async def close(self) -> None:
        pass

    async def visit(self, ticket: Ticket) -> None:
        if ticket.known and not self._is_archived(ticket.known):
            ticket.known = None
        try:
            capture = await self._fetcher.fetch(ticket)
        except FetchError as error:
            return self._fail(ticket, error)
        except LeftOutError as refusal:
            if str(refusal) == FORBIDDEN:
                self._ledger.log.add(self._site.name, ticket, _FORBIDDEN_CODE)
            raise
        with capture.body:
            unchanged = self._archive(ticket, capture, ticket.known)
            if unchanged or capture.is_ok:
                return await self._succeed(ticket, capture, unchanged)
            return (
                self._redirect(ticket, capture, target)
                if (target := capture.redirect)
                else self._refuse(ticket, capture)
            )

    def _is_archived(self, known: Known) -> bool:
        """A revisit record is worth nothing once the file that it refers to is lost, or if that is someone else's."""
        name = known.capture.rpartition("#")[0]
        return name.startswith("warc/") and (self._ledger.worker.workspace.data / name).exists()

    def _archive(self, ticket: Ticket, capture: Capture, known: Known | None) -> bool:
        unchanged = self._ledger.warc.write(capture, known)
        self._ledger.log.add(
            self._site.name, ticket, capture.status, capture, "duplicate:digest" if unchanged else None
        )
        self._ledger.batch.bytes += capture.size
        return unchanged

    async def _succeed(self, ticket: Ticket, response: Capture, unchanged: bool) -> None:
        known, error, kept = ticket.known, None, True
        try:
            if known and unchanged and self._recorder.is_mined(ticket, known.digest) and known.links is not None:
                self._recorder.confirm(ticket, response.time)
                self._follow(ticket, outlinks.unpack(known.links), self._caller.note(response))
            else:
                kept = await self._mine(ticket, response, known if unchanged else None)
        except Exception as failure:  # one bad page never stops a crawl
            error = describe(failure)
        if kept:
            self._recorder.outcome(
                ticket, Outcome(response.time, 200 if response.status == 304 else response.status, error)
            )
        self._recorder.count(ticket, response.time, response, unchanged=unchanged, error=error)

    async def _mine(self, ticket: Ticket, response: Capture, same: Known | None) -> bool:
        capture = reader.load(self._ledger.worker.workspace.data, same.capture) if same else response
        first_seen = ticket.known.first_seen if ticket.known else response.time
        page, links = self._recorder.read(capture), {}
        with suppress(*([] if page else [PageError])):  # a file too large to search for links is still archived
            links = outlinks.of(ticket, capture, page)
        barren = self._follow(ticket, links, self._caller.note(response), _texts(page) if page else None)
        self._recorder.remember(
            ticket, capture, response.time, first_seen, links=outlinks.pack(links), barren=barren, is_page=bool(page)
        )
        return await self._recorder.store(ticket, capture, page, response.time, first_seen)

    def _redirect(self, ticket: Ticket, capture: Capture, target: str) -> None:
        moves, key = self._ledger.batch.moves, page_key(self._site.name, target)
        moves.refunded += not ticket.embed
        # A site that sets a cookie often redirects to the same page, at once or by way of another.
        loops = key == ticket.key or (
            ticket.hops.endswith(REDIRECT) and key == page_key(self._site.name, ticket.via or "")
        )
        if loops:
            moves.bounced[key] = target
        else:
            self._follow(ticket, {target: REDIRECT}, self._caller.note(capture))
        error = "redirect loop" if ticket.bounces >= (MAX_BOUNCES if key == ticket.key else 1) else None
        self._recorder.outcome(ticket, Outcome(capture.time, capture.status, error, redirect=target))
        self._recorder.count(ticket, capture.time, capture, error=error)

    def _refuse(self, ticket: Ticket, capture: Capture) -> None:
        error = f"HTTP {capture.status}"
        self._recorder.outcome(ticket, Outcome(capture.time, capture.status, error))
        self._recorder.count(ticket, capture.time, capture, error=error, advice=_ADVICE.get(capture.status))
        if capture.is_transient:
            self._carry_links(ticket)

    def _fail(self, ticket: Ticket, error: FetchError) -> None:
        self._ledger.log.add(self._site.name, ticket, error.code, note=error.cause)
        self._recorder.outcome(ticket, Outcome(now(), None, error.cause))
        self._recorder.count(ticket, now(), None, error=error.cause, advice=error.advice or None)
        if ticket.tries and error.transient:
            self._carry_links(ticket)

    def _carry_links(self, ticket: Ticket) -> None:
        """One failing list must not hide the pages behind it."""
        if ticket.known:
            self._follow(ticket, outlinks.unpack(ticket.known.links), ticket.reach)

    def _follow(self, ticket: Ticket, links: Links, reach: int, texts: Iterable[str] | None = None) -> bool:
        if not ticket.hops.strip(REDIRECT) and ticket.depth == len(ticket.hops):
            self._join([url for url, hop in links.items() if hop == REDIRECT])
        verdicts, moves = self._follower.follow(ticket, links, reach, texts), self._ledger.batch.moves
        for link in verdicts.accepted:
            moves.offered.setdefault(link.key, link)
        moves.refused |= {page_key(self._site.name, url): (url, reason) for url, reason in verdicts.refused.items()}
        return verdicts.barren

    def _join(self, targets: list[str]) -> None:
        """Where a seed redirects to is a seed too."""
        if targets:
            self._scope.widen(*targets)
            self._ledger.joined += targets

    def _follow_sitemaps(self, robots: Ticket, sitemaps: list[str]) -> None:
        if self._scope.holds(robots.via or ""):
            self._follow(
                robots, {url: SITEMAP for each in sitemaps if (url := resolve(robots.url, each))}, robots.reach
            )

    def _set_aside(self, ticket: Ticket, answer: Capture | FetchError) -> None:
        if isinstance(answer, FetchError):
            return self._ledger.log.add(self._site.name, ticket, answer.code, note=answer.cause)
        self._archive(ticket, answer, None)
        if not ticket.key:
            self._recorder.count(
                Ticket(page_key(self._site.name, f"{ticket.url}#robots"), ticket.url),
                answer.time,
                answer,
                role="robots",
            )
        return None


def _texts(page: Page) -> Iterable[str]:
    yield from (block.text for block in page.blocks)


_ADVICE = {
    401: "The site wants a login: set the auth or cookies option.",
    403: "The site refuses us. If it needs a login, set the cookies option.",
    429: "The site finds us too fast: raise the delay option.",
}
