"""Visit a page with the browser, and keep account of what it asks for."""

from dataclasses import replace

from webmine.archive.capture import Capture
from webmine.crawl.failures import FetchError, LeftOutError
from webmine.crawl.fetcher import Fetcher
from webmine.errors import PageError
from webmine.passes.ledger import Ledger
from webmine.passes.live.advice import CUT_SHORT, STILL_EMPTY
from webmine.passes.live.intake import Intake
from webmine.passes.live.queueing import LinkQueue
from webmine.store import frontier
from webmine.tickets import LINK, REDIRECT, Ticket
from webmine.urls import page_key


class RenderedVisits:
    def __init__(self, ledger: Ledger, fetcher: Fetcher, intake: Intake, queue: LinkQueue) -> None:
        from webmine.crawl.rendering.renderer import Renderer

        self._ledger, self._fetcher, self._intake, self._queue = ledger, fetcher, intake, queue
        self._renderer = Renderer(fetcher.options, ledger.worker.workspace.browser, fetcher.calls.agent, self._ask)

    async def visit(self, ticket: Ticket, source: Capture) -> None:
        self._intake.archive_as_aid(ticket, source)
        try:
            rendering = await self._renderer.render(replace(ticket, reach=self._fetcher.calls.note(source)), source)
        except PageError as error:
            self._intake.fail_to_render(ticket, source, error)
            return
        is_blank = rendering.is_empty and not rendering.departures and len(rendering.views) == 1
        advice = CUT_SHORT if rendering.is_cut_short else STILL_EMPTY if is_blank else None
        for view in rendering.views:
            if view.url == ticket.url:
                await self._intake.take(ticket, view, advice)
            else:
                await self._intake.take(self._with_past(replace(ticket, url=view.url)), view)
        self._queue.follow(
            ticket, source, dict.fromkeys(rendering.departures, REDIRECT if rendering.is_empty else LINK)
        )

    async def close(self) -> None:
        await self._renderer.close()

    async def _ask(self, ticket: Ticket) -> Capture | None:
        ticket.key = page_key(self._ledger.site.name, ticket.url)
        try:
            capture = await self._fetcher.fetch_for_page(ticket)
        except LeftOutError as refusal:
            self._ledger.batch.moves.refused[ticket.key] = (ticket.url, str(refusal))
            return None
        except FetchError as error:
            self._intake.fail(ticket, error)
            return None
        await self._keep(ticket, capture)
        return capture

    async def _keep(self, ticket: Ticket, capture: Capture) -> None:
        """Data is mined like any other JSON. The rest only helped to build the page."""
        if capture.is_ok and capture.format == "json":
            await self._intake.take(self._with_past(ticket), capture)
            return
        self._intake.archive_as_aid(ticket, capture)
        if capture.status >= 400:
            self._intake.refuse(ticket, capture)

    def _with_past(self, ticket: Ticket) -> Ticket:
        key = page_key(self._ledger.site.name, ticket.url)
        with self._ledger.database.reading() as connection:
            known = frontier.known_of(connection, [key]).get(key)
        return replace(ticket, key=key, known=self._ledger.if_archived(known))
