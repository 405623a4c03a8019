"""Visit a page with the browser, and keep account of what it asks for."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from webmine.archive.capture import AID, Capture
from webmine.crawl.fetcher import Fetcher, LeftOutError
from webmine.crawl.links import LINK, REDIRECT, Links
from webmine.crawl.rendering.renderer import Renderer
from webmine.errors import FetchError
from webmine.passes.advice import CUT_SHORT, STILL_EMPTY
from webmine.passes.ledger import Ledger
from webmine.store import frontier
from webmine.tickets import Known, Ticket
from webmine.urls import page_key


@dataclass
class Account:
    """The live visitor's own steps."""

    take: Callable[[Ticket, Capture, str | None], Awaitable[None]]  # archive, mine and follow
    archive: Callable[[Ticket, Capture, Known | None], bool]
    follow: Callable[[Ticket, Links, int], object]
    note_failure: Callable[[Ticket, Capture | FetchError], None]


class RenderedVisits:
    def __init__(self, ledger: Ledger, fetcher: Fetcher, account: Account) -> None:
        self._ledger, self._site, self._fetcher, self._account = ledger, ledger.site, fetcher, account
        self._renderer = Renderer(self._site.options, ledger.worker.workspace.browser, fetcher.caller.agent, self._ask)

    async def visit(self, ticket: Ticket, source: Capture) -> None:
        """Raises PageError if the page cannot be rendered."""
        source.role = AID
        self._account.archive(ticket, source, None)
        reach = self._fetcher.caller.note(source)
        rendering = await self._renderer.render(replace(ticket, reach=reach), source)
        is_blank = rendering.is_empty and not rendering.departures and len(rendering.views) == 1
        advice = CUT_SHORT if rendering.is_cut_short else STILL_EMPTY if is_blank else None
        for view in rendering.views:
            own = ticket if view.url == ticket.url else self._with_past(replace(ticket, url=view.url))
            await self._account.take(own, view, advice if own is ticket else None)
        hop = REDIRECT if rendering.is_empty else LINK
        self._account.follow(ticket, dict.fromkeys(rendering.departures, hop), reach)

    async def close(self) -> None:
        await self._renderer.close()

    async def _ask(self, ticket: Ticket) -> Capture | None:
        ticket.key = page_key(self._site.name, ticket.url)
        try:
            if reason := self._fetcher.scope.request_objection(ticket.url):
                raise LeftOutError(reason)
            capture = await self._fetcher.fetch(ticket)
        except LeftOutError as refusal:
            self._ledger.batch.moves.refused[ticket.key] = (ticket.url, str(refusal))
            return None
        except FetchError as error:
            self._account.note_failure(ticket, error)
            return None
        await self._keep(ticket, capture)
        return capture

    async def _keep(self, ticket: Ticket, capture: Capture) -> None:
        """Data is mined like any other JSON. The rest only helped to build the page."""
        if capture.is_ok and capture.format == "json":
            return await self._account.take(self._with_past(ticket), capture, None)
        capture.role = AID
        self._account.archive(ticket, capture, None)
        if capture.status >= 400:
            self._account.note_failure(ticket, capture)
        return None

    def _with_past(self, ticket: Ticket) -> Ticket:
        key = page_key(self._site.name, ticket.url)
        with self._ledger.database.reading() as connection:
            return replace(ticket, key=key, known=frontier.known_of(connection, [key]).get(key))
