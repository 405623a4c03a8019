"""Find, start and stop Chromium."""

import asyncio
import logging
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from webmine.errors import WebmineError

logger = logging.getLogger(__name__)
TABS = 3
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
# What interception does not see, such as WebSockets, prefetching and WebRTC, has nowhere to go: no name or address
# resolves, every connection needs a proxy that does not exist, and UDP may not go round it.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
)


def find_browser(setting: str | None) -> str | None:
    """None leaves it to Playwright, which may have installed one of its own."""
    if setting:
        if found := shutil.which(str(Path(setting).expanduser())):
            return found
        raise WebmineError(f"WEBMINE_BROWSER is {setting!r}, which is no program. Give the path of Chromium or Chrome.")
    return next(filter(None, map(shutil.which, (*_NAMES, *map(os.path.expandvars, _PLACES)))), None)


class Chromium:
    """One site's browser, started for its first page, and again if it crashes."""

    def __init__(self, setting: str | None, user_agent: str) -> None:
        self._path, self._user_agent = find_browser(setting), user_agent
        self._starting, self._tabs = asyncio.Lock(), asyncio.Semaphore(TABS)
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None

    @asynccontextmanager
    async def tab(self) -> AsyncIterator[Page]:
        async with self._tabs:
            page = await (await self._context()).new_page()
            page.on("popup", lambda popup: popup.close())
            try:
                yield page
            finally:
                with suppress(Error):
                    await page.close()

    async def close(self) -> None:
        with suppress(Exception):  # Ctrl-C reaches the browser's processes too
            if self._browser:
                await self._browser.close()
        with suppress(Exception):
            if self._playwright:
                await self._playwright.stop()

    async def _context(self) -> BrowserContext:
        async with self._starting:
            if not (self._browser and self._browser.is_connected()):
                self._browser = await self._launch()
                context = await self._browser.new_context(
                    user_agent=self._user_agent, service_workers="block", accept_downloads=False
                )
                await context.route("**/*", lambda route: route.abort())  # a tab's own route comes first
            return self._browser.contexts[0]

    async def _launch(self) -> Browser:
        self._playwright = self._playwright or await async_playwright().start()
        chromium = self._playwright.chromium
        if not Path(path := self._path or chromium.executable_path).exists():
            raise WebmineError(
                "render needs a browser. Install Chromium or Chrome, or set WEBMINE_BROWSER to its path."
            )
        with suppress(Error):
            return await chromium.launch(executable_path=path, args=_NO_NETWORK, chromium_sandbox=True)
        try:
            browser = await chromium.launch(executable_path=path, args=_NO_NETWORK, chromium_sandbox=False)
        except Error as error:
            raise WebmineError(
                f"{path} does not start ({error.message.splitlines()[0]}). Check WEBMINE_BROWSER."
            ) from None
        logger.warning("Chromium runs without its sandbox, which it cannot have as root or in most containers.")
        return browser
