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
from webmine.crawl.politeness import Pace
from webmine.crawl.scope import is_attachment
from webmine.errors import FetchError, PageError
from webmine.page import Page
from webmine.passes.advice import on_emptiness, on_refusal
from webmine.passes.dispatch import Quota
from webmine.passes.leads import Leads
from webmine.passes.ledger import Ledger
from webmine.passes.recording import Miner, Recorder, describe, notes
from webmine.store.columns import now
from webmine.store.runs import Run
from webmine.tickets import Known, Outcome, Ticket
from webmine.urls import page_key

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
        self._leads = Leads(ledger)
        hooks = Hooks(download, self._set_aside, quota.permit, self._leads.follow_sitemaps)
        self._fetcher = Fetcher(site.options, self._leads.scope, caller, ledger.worker.paces, hooks)
        self._paging, self._rendered = self._make_paging(), self._make_rendered()

    def _make_paging(self) -> "Paging | None":
        if not self._site.options.api:
            return None
        from webmine.crawl.paging import Paging

        return Paging(self._site.options.api)

    def _make_rendered(self) -> "RenderedVisits | None":
        if not self._site.options.render:
            return None
        from webmine.passes.rendered import Account, RenderedVisits

        account = Account(self._take, self._ledger.archive, self._leads.follow, self._note_failure)
        return RenderedVisits(self._ledger, self._fetcher, account)

    def pace_of(self, lane: str) -> tuple[Pace, float] | None:
        return (self._fetcher.pace(lane), self._fetcher.delay(lane)) if self._fetcher.is_unhurried(lane) else None

    def catch_up(self, run: Run) -> None:
        self._leads.catch_up(run.joined)

    async def close(self) -> None:
        if self._rendered:
            await self._rendered.close()

    async def visit(self, ticket: Ticket) -> None:
        rendered = self._rendered if not ticket.embed and self._site.options.renders(ticket.url) else None
        if ticket.known and not self._ledger.holds(ticket.known):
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
                return self._leads.carry_over(ticket)

    async def _take(self, ticket: Ticket, capture: Capture, advice: str | None = None) -> None:
        known = ticket.known if ticket.known and self._ledger.holds(ticket.known) else None
        unchanged = self._ledger.archive(ticket, capture, known)
        if unchanged or capture.is_ok:
            await self._succeed(ticket, capture, unchanged, advice)
        elif (target := capture.redirect) and not capture.request_head.startswith(b"POST"):
            self._redirect(ticket, capture, target)
        else:
            self._refuse(ticket, capture)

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
                    self._leads.follower.recall(ticket.url, _texts(page))
        self._leads.follow(ticket, links, self._caller.note(response))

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
        barren = self._leads.follow(ticket, links := links | onward, self._caller.note(response), texts)
        self._recorder.remember(
            ticket, capture, response.time, first_seen, links=outlinks.pack(links), barren=barren, is_page=bool(found)
        )
        return page, await self._recorder.store(ticket, capture, found, response.time, first_seen)

    def _redirect(self, ticket: Ticket, capture: Capture, target: str) -> None:
        error = "redirect loop" if self._leads.redirect(ticket, target, self._caller.note(capture)) else None
        self._recorder.outcome(ticket, Outcome(capture.time, capture.status, error, redirect=target))
        self._recorder.count(ticket, capture.time, capture, error=error)

    def _refuse(self, ticket: Ticket, capture: Capture) -> None:
        error = f"HTTP {capture.status}"
        self._recorder.outcome(ticket, Outcome(capture.time, capture.status, error))
        self._recorder.count(ticket, capture.time, capture, error=error, advice=on_refusal(capture))
        if capture.is_transient:
            self._leads.carry_over(ticket)

    def _fail(self, ticket: Ticket, error: FetchError) -> None:
        self._ledger.log.add(self._site.name, ticket, error.code, note=error.cause)
        self._recorder.outcome(ticket, Outcome(now(), None, error.cause))
        self._recorder.count(ticket, now(), None, error=error.cause, advice=error.advice or None)
        if ticket.tries and error.transient:
            self._leads.carry_over(ticket)

    def _note_failure(self, ticket: Ticket, answer: Capture | FetchError) -> None:
        return self._fail(ticket, answer) if isinstance(answer, FetchError) else self._refuse(ticket, answer)

    def _set_aside(self, ticket: Ticket, answer: Capture | FetchError) -> None:
        if isinstance(answer, FetchError):
            return self._ledger.log.add(self._site.name, ticket, answer.code, note=answer.cause)
        self._ledger.archive(ticket, answer, None)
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
