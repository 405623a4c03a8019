"""Fetch a URL politely: robots.txt first, one turn at a time, and again after a passing failure."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from webmine.archive.capture import Capture
from webmine.archive.compression import CutOffError
from webmine.crawl import robots
from webmine.crawl.calls import Caller
from webmine.crawl.client import Call
from webmine.crawl.links import PREREQUISITE
from webmine.crawl.politeness import DEFAULT_DELAY, MAX_RETRY_AFTER, Pace, retry_after
from webmine.crawl.robots import Robots
from webmine.crawl.scope import Scope
from webmine.errors import FetchError, PageError
from webmine.options import Options
from webmine.tickets import Ticket
from webmine.urls import bare, host_of, origin_of

TRIES = 4
FIRST_BACKOFF = 0.5
DOWN_AFTER = 10  # URLs in a row that got no answer at all, in all their tries
FORBIDDEN = "forbidden by robots.txt"
_NO_CONNECTION = ("connection refused", "unknown host", "proxy failed")


class LeftOutError(Exception):
    """Raised for a URL that is not to be fetched after all. The message is the reason."""


class Hooks(NamedTuple):
    download: Callable[[Call], Awaitable[Capture]]
    # Sees each answer that is not the final one for a URL: those of robots.txt, and those that are tried again.
    aside: Callable[[Ticket, Capture | FetchError], None] = lambda ticket, answer: None
    # Called before each request; may raise LeftOutError.
    permit: Callable[[], None] = lambda: None
    sitemaps: Callable[[Ticket, list[str]], None] = lambda ticket, urls: None


@dataclass
class Fetcher:
    options: Options
    scope: Scope
    caller: Caller
    paces: dict[str, Pace]
    hooks: Hooks
    _robots: dict[str, Robots] = field(default_factory=dict)
    _reading_robots: dict[str, asyncio.Lock] = field(default_factory=dict)
    _delays: dict[str, float] = field(default_factory=dict)
    _unanswered: Counter[str] = field(default_factory=Counter)
    _down: dict[str, FetchError] = field(default_factory=dict)

    async def fetch(self, ticket: Ticket) -> Capture:
        """The final response, whatever its status. Raises FetchError or LeftOutError if there is none."""
        rules = await self._rules(ticket)
        if rules.failure:
            raise rules.failure.with_traceback(None)
        if not rules.allows(bare(ticket.url)):
            raise LeftOutError(FORBIDDEN)
        return await self._persist(ticket)

    def delay(self, host: str) -> float:
        if host not in self._delays:
            # delay=0 speaks for the user's own server, not for other people's that it embeds from.
            own = self.options.delay or self.scope.owns(f"http://{host}/") or self.scope.holds(f"http://{host}/")
            self._delays[host] = self.options.delay if own else DEFAULT_DELAY
        return self._delays[host]

    def is_unhurried(self, host: str) -> bool:
        """Whether the host may be owed a delay, which is so until its robots.txt has been read."""
        return bool(self.delay(host)) or not any(f"{scheme}://{host}" in self._robots for scheme in ("http", "https"))

    def pace(self, host: str) -> Pace:
        if host not in self.paces:
            self.paces[host] = Pace()
        return self.paces[host]

    async def _rules(self, ticket: Ticket) -> Robots:
        origin = origin_of(ticket.url)
        if origin not in self._robots or self._robots[origin].expires < time.monotonic():
            async with self._reading_robots.setdefault(origin, asyncio.Lock()):
                if origin not in self._robots or self._robots[origin].expires < time.monotonic():
                    self._robots[origin] = await self._read_robots(ticket)
        return self._robots[origin]

    async def _read_robots(self, page: Ticket) -> Robots:
        hops = (page.hops + PREREQUISITE)[-50:]
        ticket = Ticket(
            0, f"{origin_of(page.url)}/robots.txt", hops=hops, depth=page.depth + 1, via=page.url, reach=page.reach
        )
        try:
            rules = await self._follow_to_robots(ticket)
        except PageError:
            rules = Robots(failure=FetchError("robots.txt is unreadable", "RFC 9309 then forbids the whole host."))
        except FetchError as error:
            self.hooks.aside(ticket, error)
            if error.cause == "private address" and host_of(ticket.url) == host_of(page.url):
                raise  # which is about the link, not about the host
            rules = Robots(failure=error)
        host = host_of(page.url)
        self._delays[host] = max(self.delay(host), rules.delay)
        self.pace(host).rest(rules.delay)
        self.hooks.sitemaps(ticket, rules.sitemaps)
        return rules

    async def _follow_to_robots(self, ticket: Ticket) -> Robots:
        for _ in range(robots.MAX_REDIRECTS + 1):
            capture = await self._persist(ticket)
            self.hooks.aside(ticket, capture)
            ticket.reach = self.caller.note(capture)
            if not (target := capture.redirect):
                break
            ticket.url, ticket.tries = target, 0
        return Robots.of(capture)

    async def _persist(self, ticket: Ticket) -> Capture:
        host = host_of(ticket.url)
        while True:
            ticket.tries += 1
            answer = await self._attempt(ticket, host)
            passing = answer.is_transient if isinstance(answer, Capture) else answer.transient
            if not passing or ticket.tries >= TRIES or host in self._down:
                return self._conclude(host, answer)
            self.hooks.aside(ticket, answer)
            await asyncio.sleep(FIRST_BACKOFF * 2 ** (ticket.tries - 1))

    def _conclude(self, host: str, answer: Capture | FetchError) -> Capture:
        if isinstance(answer, Capture):
            return answer
        if answer.cause in (*_NO_CONNECTION, "timed out"):
            self._unanswered[host] += 1
            if self._unanswered[host] >= DOWN_AFTER:
                self._down[host] = answer
        raise answer.with_traceback(None)

    async def _attempt(self, ticket: Ticket, host: str) -> Capture | FetchError:
        pace, delay = self.pace(host), self.delay(host)
        async with pace.turn(delay):
            self.hooks.permit()
            if host in self._down:
                return self._down[host]
            await pace.wait()
            start = time.monotonic()
            answer = await self._ask(ticket)
            if isinstance(answer, Capture):
                self._unanswered.pop(host, None)
                self._honour_retry_after(host, answer)
                pace.rest_after(answer.seconds, delay)
            elif answer.cause not in _NO_CONNECTION:
                pace.rest_after(time.monotonic() - start, delay)
            return answer

    async def _ask(self, ticket: Ticket) -> Capture | FetchError:
        try:
            capture = await self.hooks.download(self.caller.call(ticket))
        except FetchError as error:
            return error
        if ticket.sent or bare(ticket.url) != ticket.url:
            capture.url = ticket.url
        with suppress(PageError):  # too large to read is not too large to archive
            try:
                if capture.is_ok and "content-encoding" in capture.headers:
                    capture.content()
            except CutOffError:
                return FetchError("body cut off", transient=True, code=-3)
        return capture

    def _honour_retry_after(self, host: str, capture: Capture) -> None:
        if not capture.is_transient or "retry-after" not in capture.headers:
            return
        if (seconds := retry_after(capture.headers["retry-after"])) <= MAX_RETRY_AFTER:
            self.pace(host).rest(seconds)
        else:
            self._down[host] = FetchError(
                "the host asks for a long pause", f"Crawl it again in {seconds / 60:.0f} minutes."
            )
