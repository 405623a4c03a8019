"""Take in the answer to a request: archive it, mine it, follow its links, and note how it went."""

from collections.abc import Iterator

from webmine.archive.capture import AID, Capture
from webmine.crawl import outlinks
from webmine.crawl.failures import FetchError, TooLargeError
from webmine.crawl.fetcher import Answer
from webmine.crawl.paging import Paging
from webmine.errors import PageError
from webmine.page import Page
from webmine.passes.ledger import Ledger
from webmine.passes.live.advice import on_emptiness, on_refusal
from webmine.passes.live.queueing import LinkQueue
from webmine.passes.recording import Recorder, describe, notes
from webmine.store.columns import now
from webmine.tickets import Known, Outcome, Ticket
from webmine.urls import page_key


class Intake:
    def __init__(self, ledger: Ledger, recorder: Recorder, queue: LinkQueue) -> None:
        self._ledger, self._recorder, self._queue = ledger, recorder, queue
        self._paging = Paging(ledger.site.options.api)

    async def take(self, ticket: Ticket, response: Capture, advice: str | None = None) -> None:
        unchanged = self._ledger.archive(ticket, response, ticket.known)
        if unchanged or response.is_ok:
            await self._succeed(ticket, response, ticket.known if unchanged else None, advice)
        elif (target := response.redirect) and not response.request_head.startswith(b"POST"):
            error = "redirect loop" if self._queue.redirect(ticket, response, target) else None
            self._note(ticket, Outcome(response.time, response.status, error, target), response)
        else:
            self.refuse(ticket, response)

    def refuse(self, ticket: Ticket, response: Capture) -> None:
        outcome = Outcome(response.time, response.status, f"HTTP {response.status}")
        self._note(ticket, outcome, response, on_refusal(response))
        if response.is_transient:
            self._queue.carry_over(ticket)

    def fail(self, ticket: Ticket, error: FetchError) -> None:
        self.set_aside(ticket, error)
        self._note(ticket, Outcome(now(), None, error.cause), None, error.advice or None)
        if ticket.tries and (error.is_transient or isinstance(error, TooLargeError)):
            self._queue.carry_over(ticket)

    def fail_to_render(self, ticket: Ticket, source: Capture, error: PageError) -> None:
        self._note(ticket, Outcome(source.time, source.status, str(error)), source)
        self._queue.carry_over(ticket)

    def set_aside(self, ticket: Ticket, answer: Answer) -> None:
        """Only the archive and the crawl log get this answer."""
        if isinstance(answer, FetchError):
            self._ledger.log.add(ticket, answer.log_code, note=answer.cause)
        else:
            self._ledger.archive(ticket, answer, None)

    def archive_as_aid(self, ticket: Ticket, capture: Capture) -> None:
        """A replay will not mine it either."""
        capture.role = AID
        self.set_aside(ticket, capture)

    def note_robots(self, ticket: Ticket, answer: Answer) -> None:
        if isinstance(answer, FetchError):
            self.set_aside(ticket, answer)
            return
        self.archive_as_aid(ticket, answer)  # robots.txt may redirect to any page
        key = page_key(self._ledger.site.name, f"{ticket.url}#robots")  # a page may link to it as well
        self._recorder.note_capture(Ticket(key, ticket.url), answer.time, answer, role="robots")

    def _note(self, ticket: Ticket, outcome: Outcome, response: Capture | None, advice: str | None = None) -> None:
        self._recorder.note_outcome(ticket, outcome)
        self._recorder.note_capture(ticket, outcome.fetched_at, response, error=outcome.error, advice=advice)

    async def _succeed(self, ticket: Ticket, response: Capture, same: Known | None, advice: str | None) -> None:
        """`same` is the earlier capture that the response repeats."""
        failure, kept = None, True
        try:
            if same and same.links is not None and self._recorder.is_mined(same):
                await self._confirm(ticket, response, same)
            else:
                page, kept = await self._mine(ticket, response, same)
                if page and (emptiness := on_emptiness(page, response)):
                    advice = emptiness
                    self._recorder.mine_again(ticket)  # so that every pass gives the advice
        except Exception as error:  # one bad page never stops a crawl
            failure = error
        if kept:
            status = 200 if response.status == 304 else response.status
            self._recorder.note_outcome(ticket, Outcome(response.time, status, describe(failure) if failure else None))
        self._recorder.note_capture(ticket, response.time, response, unchanged=bool(same), **notes(failure, advice))

    async def _confirm(self, ticket: Ticket, response: Capture, same: Known) -> None:
        """An unchanged page is read again only if what comes after it is judged by what it holds."""
        self._recorder.confirm(ticket, response)
        links = outlinks.unpack(same.links)
        if same.barren or self._paging.covers(ticket):
            _, page = await self._read(ticket, response, same)
            if isinstance(page, Page):
                links |= self._paging.onward(ticket, page)
                if same.barren:
                    self._queue.follower.recall(ticket.url, page.lines)
        self._queue.follow(ticket, response, links)

    async def _mine(self, ticket: Ticket, response: Capture, same: Known | None) -> tuple[Page | None, bool]:
        """Gives the page, if it is one, and whether the pipelines kept it."""
        capture, found = await self._read(ticket, response, same)
        page = found if isinstance(found, Page) else None
        if isinstance(found, PageError) and ticket.known:
            links = outlinks.unpack(ticket.known.links)
        else:
            links = outlinks.of(ticket, capture, page)
        onward = self._paging.onward(ticket, page) if page else {}
        links |= onward
        texts = _lazy_lines(page) if page and capture.format in ("html", "json") and not onward else None
        barren = self._queue.follow(ticket, response, links, texts)
        times = response.time, ticket.known.first_seen if ticket.known else response.time
        self._recorder.remember(ticket, capture, *times, links=outlinks.pack(links), barren=barren, is_page=bool(found))
        return page, await self._recorder.store(ticket, capture, found, *times)

    async def _read(
        self, ticket: Ticket, response: Capture, same: Known | None
    ) -> tuple[Capture, Page | PageError | None]:
        """The capture that holds the response's body, and what it reads as."""
        try:
            capture = self._load(ticket, same) if same else response
            return capture, await self._recorder.read(capture)
        except Exception:
            self._queue.carry_over(ticket)
            raise

    def _load(self, ticket: Ticket, same: Known) -> Capture:
        try:
            return self._ledger.load(same.capture)
        except PageError:
            self._recorder.fetch_again(ticket)
            raise


def _lazy_lines(page: Page) -> Iterator[str]:
    yield from page.lines
