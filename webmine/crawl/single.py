"""Fetch one page outside a crawl, as politely and as safely as within one."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from webmine.archive.capture import Capture
from webmine.crawl.calls import CallBuilder
from webmine.crawl.client import Client
from webmine.crawl.failures import FetchError, LeftOutError
from webmine.crawl.fetcher import Fetcher, Hooks
from webmine.crawl.politeness import Pace
from webmine.crawl.scope import MAX_REDIRECTS, Scope
from webmine.errors import WebmineError
from webmine.sites.options import Options
from webmine.sites.seeds import Seeds
from webmine.tickets import Ticket


async def fetch_one(url: str, seeds: Seeds, options: Options, browser: str | None = None) -> Capture:
    """Follows redirects, and renders if the options say so. The site's secrets go only to its own seeds' hosts."""
    client, calls = Client(), CallBuilder(seeds, options)
    calls.allow_anywhere(url)
    scope = Scope(replace(seeds, urls=[*seeds.urls, url]), options)
    fetcher = Fetcher(options, scope, calls, defaultdict(Pace), Hooks(client.fetch))
    try:
        capture = await _follow(fetcher, Ticket(0, url))
        if options.renders(capture.url) and capture.is_html:
            return await _rendered(fetcher, capture, browser)
        return capture
    except (FetchError, LeftOutError) as error:
        raise WebmineError(f"Could not fetch {url}: {error}") from None
    finally:
        await client.close()


async def _rendered(fetcher: Fetcher, source: Capture, browser: str | None) -> Capture:
    from webmine.crawl.rendering.renderer import Renderer

    async def ask(ticket: Ticket) -> Capture | None:
        with suppress(FetchError, LeftOutError):
            return await fetcher.fetch_for_page(ticket)
        return None

    renderer = Renderer(fetcher.options.model_copy(update={"render_steps": 2}), browser, fetcher.calls.agent, ask)
    try:
        return (await renderer.render(Ticket(0, source.url, reach=fetcher.calls.note(source)), source)).views[0]
    finally:
        await renderer.close()


async def _follow(fetcher: Fetcher, ticket: Ticket) -> Capture:
    for _ in range(MAX_REDIRECTS):
        capture = await fetcher.fetch(ticket)
        if capture.is_ok:
            return capture
        if not (target := capture.redirect):
            raise FetchError(f"HTTP {capture.status}", "Check the address.")
        ticket = Ticket(0, target, via=ticket.url, reach=fetcher.calls.note(capture))
    raise FetchError("too many redirects")
