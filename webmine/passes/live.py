"""Visit a URL on the live site."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from webmine import convoy
from webmine.archive import reader
from webmine.archive.capture import Capture
from webmine.crawl import outlinks
from webmine.crawl.calls import Caller
from webmine.crawl.client import Call
from webmine.crawl.fetcher import FORBIDDEN, Fetcher, Hooks, LeftOutError
from webmine.crawl.following import Follower
from webmine.crawl.links import REDIRECT, SITEMAP, Links
from webmine.crawl.politeness import Pace
from webmine.crawl.scope import Scope, is_attachment
from webmine.errors import FetchError, PageError
from webmine.page import Page
from webmine.passes.advice import on_emptiness, on_refusal
from webmine.passes.dispatch import Quota
from webmine.passes.ledger import Ledger
from webmine.passes.recording import Miner, Recorder, describe, notes
from webmine.store.columns import now
from webmine.store.frontier import MAX_BOUNCES
from webmine.store.runs import Run
from webmine.tickets import Known, Outcome, Ticket
from webmine.urls import page_key, resolve

if TYPE_CHECKING:
    from webmine.crawl.paging import Paging
    from webmine.passes.rendered import RenderedVisits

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
        self._paging, self._rendered = self._make_paging(), self._make_rendered()
        self._joined = 0
        ledger.batch.moves.offered |= {
            seed.key: seed for seed in (Ticket(page_key(site.name, url), url) for url in site.seeds.urls)
        }

    def _make_paging(self) -> "Paging | None":
        if not self._site.options.api:
            return None
        from webmine.crawl.paging import Paging

        return Paging(self._site.options.api)

    def _make_rendered(self) -> "RenderedVisits | None":
        if not self._site.options.render:
            return None
        from webmine.passes.rendered import Account, RenderedVisits

        account = Account(self._take, self._archive, self._follow, self._note_failure)
        return RenderedVisits(self._ledger, self._fetcher, account)

    def pace_of(self, lane: str) -> tuple[Pace, float] | None:
        return (self._fetcher.pace(lane), self._fetcher.delay(lane)) if self._fetcher.is_unhurried(lane) else None

    def catch_up(self, run: Run) -> None:
        if len(run.joined) != self._joined:
            self._scope.widen(*run.joined)
            self._joined = len(run.joined)

    async def close(self) -> None:
        if self._rendered:
            await self._rendered.close()

    async def visit(self, ticket: Ticket) -> None:
        rendered = self._rendered if not ticket.embed and self._site.options.renders(ticket.url) else None
        if ticket.known and not self._is_archived(ticket.known):
            ticket.known = None
        elif ticket.known and rendered and not is_attachment(ticket.url):  # the same page may show other data
            ticket.known = replace(ticket.known, etag=None, modified=None)
        try:
            capture = await self._fetcher.fetch(ticket)
        except FetchError as error:
            return self._fail(ticket, error)
        except LeftOutError as refusal:
            if str(refusal) == FORBIDDEN:
                self._ledger.log.add(self._site.name, ticket, _FORBIDDEN_CODE)
            raise
        with capture.body:
            if not (rendered and capture.is_ok and capture.is_html):
                await convoy.join(capture)  # before it is archived, or a kill here would archive it twice
                return await self._take(ticket, capture)
            try:
                return await rendered.visit(ticket, capture)
            except PageError as error:
                self._recorder.outcome(ticket, Outcome(capture.time, capture.status, str(error)))
                self._recorder.count(ticket, capture.time, capture, error=str(error))
                return self._carry_links(ticket)

    async def _take(self, ticket: Ticket, capture: Capture, advice: str | None = None) -> None:
        known = ticket.known if ticket.known and self._is_archived(ticket.known) else None
        unchanged = self._archive(ticket, capture, known)
        if unchanged or capture.is_ok:
            await self._succeed(ticket, capture, unchanged, advice)
        elif (target := capture.redirect) and not capture.request_head.startswith(b"POST"):
            self._redirect(ticket, capture, target)
        else:
            self._refuse(ticket, capture)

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

    async def _succeed(self, ticket: Ticket, response: Capture, unchanged: bool, advice: str | None) -> None:
        known, failure, kept = ticket.known, None, True
        try:
            if known and unchanged and self._recorder.is_mined(ticket, known.digest) and known.links is not None:
                await self._confirm(ticket, response, known)
            else:
                page, kept = await self._mine(ticket, response, known if unchanged else None)
                if page and (empty := on_emptiness(page, response)):
                    advice = empty
                    self._recorder.mine_again(ticket)  # so that every pass gives the advice
        except Exception as error:  # one bad page never stops a crawl
            failure = error
        if kept:
            status = 200 if response.status == 304 else response.status
            self._recorder.outcome(ticket, Outcome(response.time, status, describe(failure) if failure else None))
        self._recorder.count(ticket, response.time, response, unchanged=unchanged, **notes(failure, advice))

    async def _confirm(self, ticket: Ticket, response: Capture, known: Known) -> None:
        """An unchanged page is read again only if what comes after it is judged by what it holds."""
        self._recorder.confirm(ticket, response.time)
        links = outlinks.unpack(known.links)
        if known.barren or (self._paging and self._paging.covers(ticket)):
            page = await self._recorder.read(reader.load(self._ledger.worker.workspace.data, known.capture))
            if isinstance(page, Page):
                links |= self._paging.onward(ticket, page) if self._paging else {}
                if known.barren:
                    self._follower.recall(ticket.url, _texts(page))
        self._follow(ticket, links, self._caller.note(response))

    async def _mine(self, ticket: Ticket, response: Capture, same: Known | None) -> tuple[Page | None, bool]:
        capture = reader.load(self._ledger.worker.workspace.data, same.capture) if same else response
        first_seen = ticket.known.first_seen if ticket.known else response.time
        found, links = await self._recorder.read(capture), {}
        page = found if isinstance(found, Page) else None
        with suppress(*([] if page else [PageError])):  # a file too large to search for links is still archived
            links = outlinks.of(ticket, capture, page)
        onward = self._paging.onward(ticket, page) if self._paging and page else {}
        if isinstance(found, PageError) and ticket.known:
            links = outlinks.unpack(ticket.known.links)
        texts = _texts(page) if page and capture.format in ("html", "json") and not onward else None
        barren = self._follow(ticket, links := links | onward, self._caller.note(response), texts)
        self._recorder.remember(
            ticket, capture, response.time, first_seen, links=outlinks.pack(links), barren=barren, is_page=bool(found)
        )
        return page, await self._recorder.store(ticket, capture, found, response.time, first_seen)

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
        self._recorder.count(ticket, capture.time, capture, error=error, advice=on_refusal(capture))
        if capture.is_transient:
            self._carry_links(ticket)

    def _fail(self, ticket: Ticket, error: FetchError) -> None:
        self._ledger.log.add(self._site.name, ticket, error.code, note=error.cause)
        self._recorder.outcome(ticket, Outcome(now(), None, error.cause))
        self._recorder.count(ticket, now(), None, error=error.cause, advice=error.advice or None)
        if ticket.tries and error.transient:
            self._carry_links(ticket)

    def _note_failure(self, ticket: Ticket, answer: Capture | FetchError) -> None:
        return self._fail(ticket, answer) if isinstance(answer, FetchError) else self._refuse(ticket, answer)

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
    yield from page.lines
