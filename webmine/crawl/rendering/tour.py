"""Load a page, then scroll and press "next" or "load more" until nothing new comes."""

import asyncio
import time
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from playwright.async_api import Error, Page

from webmine.archive.compression import MAX_CONTENT_BYTES, too_large
from webmine.crawl.rendering.traffic import Traffic
from webmine.sites.options import Options

_POLL = 0.1
_QUIET_POLLS = 5  # with no request under way and no change in the text
_PATIENT_POLLS = 30  # for an empty page to fill, or a click to take effect
_RESTLESS_POLLS = 50  # after which a text that keeps changing is taken as it is
_MOST_DUDS = 3
_TO_THE_END, _ONE_SCREEN = 1e6, 0.8
_LEAST_TEXT = 40


class State(NamedTuple):
    html: str
    lines: frozenset[str]

    def holds(self, earlier: "State") -> bool:
        """Whether the page has only grown, but for a counter or a button's label."""
        lost = earlier.lines - self.lines
        return not lost or (len(lost) <= 2 and len(self.lines) > len(earlier.lines) and max(map(len, lost)) < 40)


class Tour:
    """`states` are what the page showed: one for a page that grows, and one more each time it replaces its content."""

    def __init__(self, tab: Page, traffic: Traffic, options: Options) -> None:
        self._tab, self._traffic, self._options = tab, traffic, options
        self._url, self._text, self._stride, self._duds = "", "", _TO_THE_END, 0
        self.states: list[State] = []
        self.is_cut_short = False

    @property
    def is_empty(self) -> bool:
        return len(self._text.encode()) < _LEAST_TEXT

    async def take(self, url: str) -> None:
        self._url = url.partition("#")[0]
        await self._tab.goto(url, wait_until="commit", timeout=self._options.timeout * 1000)
        await self._settle()
        if self.is_empty and not self._traffic.departures:
            await self._settle(unlike=self._text)
        await self._note()
        for _ in range(self._options.render_steps):
            self._traffic.next_step()
            if not (await self._scroll() or await self._click()):
                return
        self.is_cut_short = bool(self._options.render_steps)

    async def _scroll(self) -> bool:
        if not await self._do("scroll", self._stride):
            return False
        await self._settle()
        count, is_new = len(self.states), await self._note()
        if len(self.states) > count and self._stride == _TO_THE_END:
            # The list keeps only the rows in sight, so the leap has missed some.
            self._stride = _ONE_SCREEN
            await self._do("scroll", -_TO_THE_END)
        return is_new or self._stride == _ONE_SCREEN

    async def _click(self) -> bool:
        departures = len(self._traffic.departures)
        if self._duds >= _MOST_DUDS or not await self._do("click", self._options.render_click):
            return False
        await self._settle(unlike=self._text)
        if not await self._note() or len(self._traffic.departures) > departures:
            self._duds += 1
            await self._do("retire")
        return True

    async def _note(self) -> bool:
        """Whether the page shows anything that it had not."""
        html, lines = await self._do("snapshot", self._url)
        if len(html) > MAX_CONTENT_BYTES:
            raise too_large()
        state = State(html, frozenset(lines))
        if any(state.lines <= earlier.lines for earlier in self.states):
            return False
        if self.states and state.holds(self.states[-1]):
            self.states.pop()
        self.states.append(state)
        return True

    async def _settle(self, unlike: str | None = None) -> None:
        """Wait for the page to come to rest. Time spent waiting for the site is not counted."""
        quiet = idle = 0
        deadline = time.monotonic() + 20 * self._options.timeout
        while idle < _RESTLESS_POLLS and quiet < (_PATIENT_POLLS if self._text == unlike else _QUIET_POLLS):
            await asyncio.sleep(_POLL)
            text, is_busy = await self._do("text"), self._traffic.is_busy
            quiet = 0 if is_busy or text != self._text else quiet + 1
            idle += not is_busy or time.monotonic() > deadline
            self._text = text

    async def _do(self, action: str, argument: object = None) -> Any:
        async with asyncio.timeout(self._options.timeout):
            while True:
                try:
                    return await self._tab.evaluate(_script(), [action, argument])
                except Error as error:
                    if "context was destroyed" not in error.message:  # as it is when the tab reloads
                        raise


@cache
def _script() -> str:
    return (files(__package__) / "reader.js").read_text("utf-8")
