"""Fetch a URL politely: robots.txt first, one turn at a time, and again after a passing failure."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from webmine.archive.capture import Capture
from webmine.crawl import robots
from webmine.crawl.calls import Call, CallBuilder
from webmine.crawl.failures import BrokenConnectionError, FetchError, ForbiddenError, LeftOutError, PrivateAddressError
from webmine.crawl.hosts import Host
from webmine.crawl.politeness import Pace
from webmine.crawl.robots import Robots
from webmine.crawl.scope import Scope
from webmine.sites.options import DEFAULT_DELAY, Options
from webmine.tickets import PREREQUISITE, Ticket
from webmine.urls import bare, host_of, origin_of

TRIES = 4
FIRST_BACKOFF = 0.5
Answer = Capture | FetchError


class Hooks(NamedTuple):
    download: Callable[[Call], Awaitable[Capture]]
    before_request: Callable[[], None] = lambda: None  # may raise LeftOutError
    on_retry: Callable[[Ticket, Answer], None] = lambda ticket, answer: None
    on_robots: Callable[[Ticket, Answer], None] = lambda ticket, answer: None
    on_sitemaps: Callable[[Ticket, list[str]], None] = lambda ticket, urls: None


class Fetcher:
    """`paces` is shared by all the sites of a process."""

    def __init__(
        self, options: Options, scope: Scope, calls: CallBuilder, paces: defaultdict[str, Pace], hooks: Hooks
    ) -> None:
        self.options, self.scope, self.calls = options, scope, calls
        self._paces, self._hooks = paces, hooks
        self._hosts: dict[str, Host] = {}
        self._robots: dict[str, Robots] = {}
        self._reading_robots: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def fetch(self, ticket: Ticket) -> Capture:
        """The final response, whatever its status. Raises FetchError or LeftOutError if there is none."""
        rules = await self._rules(ticket)
        if rules.failure:
            raise rules.failure.with_traceback(None)
        if not rules.allows(bare(ticket.url)):
            raise ForbiddenError
        return await self._persist(ticket)

    async def fetch_for_page(self, ticket: Ticket) -> Capture:
        """The same for what a rendered page asks for, whose scope has yet to be checked."""
        if reason := self.scope.request_objection(ticket.url):
            raise LeftOutError(reason)
        return await self.fetch(ticket)

    def host(self, name: str) -> Host:
        if name not in self._hosts:
            # delay=0 speaks for the user's own server, not for other people's that it embeds from.
            root = f"http://{name}/"
            applies = self.options.delay or self.scope.owns(root) or self.scope.holds(root)
            self._hosts[name] = Host(self._paces[name], self.options.delay if applies else DEFAULT_DELAY)
        return self._hosts[name]

    async def _rules(self, ticket: Ticket) -> Robots:
        origin = origin_of(ticket.url)
        async with self._reading_robots[origin]:
            if origin not in self._robots or self._robots[origin].has_expired:
                self._robots[origin] = await self._read_robots(ticket)
        return self._robots[origin]

    async def _read_robots(self, page: Ticket) -> Robots:
        ticket = page.step(0, f"{origin_of(page.url)}/robots.txt", PREREQUISITE, page.reach)
        try:
            rules = Robots.of(await self._follow_to_robots(ticket))
        except FetchError as error:
            self._hooks.on_robots(ticket, error)
            if isinstance(error, PrivateAddressError) and host_of(ticket.url) == host_of(page.url):
                raise  # which is about the link, not about the host
            rules = Robots(failure=error)
        self.host(host_of(page.url)).note_robots(rules.delay)
        self._hooks.on_sitemaps(ticket, rules.sitemaps)
        return rules

    async def _follow_to_robots(self, ticket: Ticket) -> Capture:
        for _ in range(robots.MAX_REDIRECTS + 1):
            capture = await self._persist(ticket)
            self._hooks.on_robots(ticket, capture)
            ticket.reach = self.calls.note(capture)
            if not (target := capture.redirect):
                break
            ticket.url, ticket.tries = target, 0
        return capture

    async def _persist(self, ticket: Ticket) -> Capture:
        host = self.host(host_of(ticket.url))
        while (answer := await self._try(ticket, host)).is_transient and ticket.tries < TRIES and not host.failure:
            self._hooks.on_retry(ticket, answer)
            await asyncio.sleep(FIRST_BACKOFF * 2 ** (ticket.tries - 1))
        if isinstance(answer, FetchError):
            host.note_failed_url(answer)
            raise answer.with_traceback(None)
        return answer

    async def _try(self, ticket: Ticket, host: Host) -> Answer:
        ticket.tries += 1
        async with host.pace.turn(host.delay):
            self._hooks.before_request()
            if host.failure:
                return host.failure
            await host.pace.wait()
            start = time.monotonic()
            try:
                capture = await self._download(ticket)
            except FetchError as error:
                host.note_failed_try(error, time.monotonic() - start)
                return error
            host.note_response(capture)
            return capture

    async def _download(self, ticket: Ticket) -> Capture:
        capture = await self._hooks.download(self.calls.call(ticket))
        if ticket.sent or bare(ticket.url) != ticket.url:
            capture.url = ticket.url
        if capture.is_ok and capture.is_cut_off:
            raise BrokenConnectionError("body cut off")
        return capture
