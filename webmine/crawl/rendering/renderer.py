"""From a page's response to what the browser makes of it."""

from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple

from webmine.archive.capture import RENDERED, Capture
from webmine.errors import PageError, WebmineError
from webmine.page.markup.decoding import decoded
from webmine.sites.options import Options
from webmine.tickets import Ticket
from webmine.urls import VIEW, as_browsed, marked

try:
    from playwright.async_api import Error
except ModuleNotFoundError:
    raise WebmineError("render needs Playwright. Install webmine[render].") from None

from webmine.crawl.rendering.browser import Chromium
from webmine.crawl.rendering.tour import Tour
from webmine.crawl.rendering.traffic import Answer, Ask, Shared, Traffic

_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"


class Rendering(NamedTuple):
    views: list[Capture]  # the first has the page's own address
    departures: list[str]
    is_cut_short: bool
    is_empty: bool


class Renderer:
    def __init__(self, options: Options, browser: str | None, user_agent: str, ask: Ask) -> None:
        self._options, self._shared = options, Shared(ask)
        self._chromium = Chromium(browser, user_agent)

    async def render(self, ticket: Ticket, source: Capture) -> Rendering:
        """Raises PageError if this page fails, and WebmineError if there is no browser."""
        traffic = Traffic(self._shared, ticket, self._document(source))
        try:
            async with self._chromium.tab() as tab:
                await tab.route("**/*", traffic.handle)
                tour = Tour(tab, traffic, self._options)
                await tour.take(as_browsed(ticket.url))
        except TimeoutError:
            raise PageError("not rendered: its scripts never yield") from None
        except Error as error:
            cause = error.message.partition("\n")[0].partition(" at ")[0]
            raise PageError(f"not rendered: {cause[:200]}") from None
        finally:
            traffic.stop()
        views = [_view(source, number, state.html) for number, state in enumerate(tour.states, 1)]
        return Rendering(views, traffic.departures, tour.is_cut_short, tour.is_empty)

    async def close(self) -> None:
        await self._chromium.close()

    def _document(self, source: Capture) -> Answer:
        """The browser is told the encoding that we would read the page in, or it would guess its own."""
        answer, declared = self._shared.answer(source), self._options.encoding
        codec, _ = decoded(answer.body, source.content_type, declared, source.url)
        if label := declared or {"gb18030": "gbk", "big5hkscs": "big5", "utf-8": "utf-8"}.get(codec):
            answer.headers["content-type"] = f"text/html; charset={label}"
        answer.headers.pop("content-disposition", None)
        return answer


def _view(source: Capture, number: int, html: str) -> Capture:
    body = html.encode("utf-8-sig", "replace")  # the mark outranks the page's <meta> and the site's encoding option
    url = source.url if number == 1 else marked(source.url, VIEW, str(number))
    view = Capture(url, datetime.now(UTC), _HEAD, BytesIO(body), len(body), address=source.address)
    view.role, view.made_from = RENDERED, source.record_id
    return view
