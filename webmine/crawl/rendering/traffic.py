"""Answer the requests of one tab, through the fetcher: so scope, robots.txt, politeness and the guard all hold."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from playwright.async_api import Error, Request, Route

from webmine.archive.capture import Capture
from webmine.crawl.scope import MAX_REDIRECTS
from webmine.errors import PageError
from webmine.tickets import EMBED, Sent, Ticket
from webmine.urls import POST, absolute, bare, hash64, marked, origin_of, with_route

MAX_REQUESTS = 300  # for the load, and for each step
_CACHE_BYTES = 64 << 20
_STATIC = ("script", "stylesheet")
_NEEDED = (*_STATIC, "document", "xhr", "fetch")  # pictures and fonts are left to the crawl, as a page's embeds
_NOT_SENT = re.compile(
    r"host|connection|content-length|accept-encoding|user-agent|referer|cookie|range|(?:if|sec|proxy)-.*|:.*"
)
_NOT_PASSED = ("content-encoding", "content-length", "transfer-encoding", "set-cookie", "alt-svc", "link", "refresh")
_SET_COOKIE = re.compile(rb"\nset-cookie:[ \t]*([^\r\n]+)", re.IGNORECASE)
_CACHE_BUSTER = re.compile(r"(?<=[?&])_t?=\d{10,}(?:&|$)")

Ask = Callable[[Ticket], Awaitable[Capture | None]]
"""Gives None for a request that is refused or fails."""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


@dataclass
class Shared:
    """What a site's tabs have in common."""

    ask: Ask
    files: dict[str, Answer] = field(default_factory=dict)  # scripts and styles, fetched once a pass
    served_cookies: set[str] = field(default_factory=set)  # the client's jar sends these itself

    def answer(self, capture: Capture) -> Answer:
        headers = {name: value for name, value in capture.headers.items() if name not in _NOT_PASSED}
        # Where this header is missing, Playwright would add one that lets any origin read the response.
        headers.setdefault("access-control-allow-origin", origin_of(capture.url))
        if cookies := [each.decode("latin-1") for each in _SET_COOKIE.findall(capture.head)]:
            headers["set-cookie"] = "\n".join(cookies)
            self.served_cookies.update(each.partition("=")[0].strip() for each in cookies)
        return Answer(capture.status, headers, capture.content())

    def keep(self, url: str, answer: Answer) -> None:
        self.files[url] = answer
        while sum(len(each.body) for each in self.files.values()) > _CACHE_BYTES:
            del self.files[next(iter(self.files))]


class Traffic:
    def __init__(self, shared: Shared, page: Ticket, document: Answer) -> None:
        self._shared, self._page = shared, page
        self._document: Answer | None = document
        self._answers: dict[str, Answer | None] = {}  # of this step: a page that polls must still come to rest
        self._tasks: set[asyncio.Task[Answer | None]] = set()
        self.departures: list[str] = []  # where scripts tried to take the tab

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def next_step(self) -> None:
        self._answers.clear()

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def handle(self, route: Route) -> None:
        task = asyncio.create_task(self._answer(route.request))
        self._tasks.add(task)
        try:
            await asyncio.wait([task])
            answer = None if task.cancelled() or isinstance(task.exception(), Error | PageError) else task.result()
            with suppress(Error):  # the tab may have closed
                if answer:
                    await route.fulfill(status=answer.status, headers=answer.headers, body=answer.body)
                else:
                    await route.abort()
        finally:
            self._tasks.discard(task)

    async def _answer(self, request: Request) -> Answer | None:
        url = absolute(request.url)
        if not url or request.resource_type not in _NEEDED or request.method not in ("GET", "POST"):
            return None
        is_the_tabs = request.is_navigation_request() and not request.frame.parent_frame
        if is_the_tabs and (own := self._navigation(request, url)):
            return own
        body = (request.post_data_buffer or b"") if request.method == "POST" else None
        name = _name(url, body)
        if name in self._answers or name in self._shared.files or len(self._answers) >= MAX_REQUESTS:
            return self._answers.get(name) or self._shared.files.get(name)
        answer = self._answers[name] = await self._fetch(Sent(url, self._headers(await request.all_headers()), body))
        if answer and answer.status == 200 and request.resource_type in _STATIC:
            self._shared.keep(name, answer)
        return answer

    def _navigation(self, request: Request, url: str) -> Answer | None:
        """The tab may reload, or post a form, as some pagers do. Any other page is left to the crawl."""
        if self._document:
            document, self._document = self._document, None
            return document
        if request.method == "POST" or url == bare(self._page.url):
            return None
        self.departures.append(with_route(url, request.url))
        return Answer(204, {}, b"")

    def _headers(self, headers: dict[str, str]) -> dict[str, str]:
        kept = {name.title(): value for name, value in headers.items() if not _NOT_SENT.fullmatch(name)}
        pairs = (each.strip() for each in headers.get("cookie", "").split(";"))
        if cookies := [each for each in pairs if each and each.partition("=")[0] not in self._shared.served_cookies]:
            kept["Cookie"] = "; ".join(cookies)
        return {name: value.encode(errors="replace").decode("latin-1") for name, value in kept.items()}

    async def _fetch(self, sent: Sent) -> Answer | None:
        """Redirects are followed here, since the browser would follow them past our interception."""
        page = self._page
        for _ in range(MAX_REDIRECTS):
            ticket = page.step(0, _name(sent.url, sent.body), EMBED, page.reach)
            ticket.embed, ticket.sent = True, sent
            if not (capture := await self._shared.ask(ticket)):
                return None
            with capture.body:
                if not (target := capture.redirect):
                    return self._shared.answer(capture)
            sent = _redirected(sent, target, capture.status)
        return None


def _name(url: str, body: bytes | None) -> str:
    """The address under which a response is stored."""
    url = _CACHE_BUSTER.sub("", url).rstrip("?&") if _CACHE_BUSTER.search(url) else url
    return url if body is None else marked(url, POST, f"{hash64(body.decode('latin-1')) % 2**64:016x}")


def _redirected(sent: Sent, target: str, status: int) -> Sent:
    body = sent.body if status in (307, 308) else None
    is_near = origin_of(target) == origin_of(sent.url)
    headers = {name: value for name, value in sent.headers.items() if is_near or name in ("Accept", "Content-Type")}
    return Sent(target, {name: value for name, value in headers.items() if body or name != "Content-Type"}, body)
