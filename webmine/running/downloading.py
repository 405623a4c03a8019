"""Our HTTP client as a Scrapy download handler, so that users' downloader middlewares see every request."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from io import BytesIO

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotSupported
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from webmine.archive.capture import Capture
from webmine.crawl.addresses import Reach
from webmine.crawl.calls import Call, trusted_origins
from webmine.crawl.client import Client
from webmine.crawl.failures import FetchError, LeftOutError
from webmine.errors import PageError
from webmine.passes.recording import describe
from webmine.passes.sources import Download


def downloader(crawler: Crawler, is_watched: bool) -> Download:
    """How to download. With no middleware or listener to see it, the trip through Scrapy would only cost time."""
    return partial(_through_scrapy, crawler) if is_watched else Client.fetch


async def _through_scrapy(crawler: Crawler, client: Client, call: Call) -> Capture:
    meta = {"verbatim_url": True, "proxy": call.proxy, "webmine_call": (client, call)}
    request = Request(call.url, method=call.method, body=call.body, meta=meta)
    request.headers.update(_as_bytes(call.headers))
    try:
        response = await crawler.engine.download_async(request)
    except IgnoreRequest:
        raise LeftOutError("ignored by a downloader middleware") from None
    except (FetchError, OSError):
        raise
    except Exception as error:  # one bad page never stops a crawl
        raise FetchError("a downloader middleware failed", describe(error)) from error
    return response.meta.get("webmine_capture") or _capture_of(response, call)


class Handler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        if "webmine_call" not in request.meta:
            raise NotSupported("this downloader takes only the crawl's requests. Use an HTTP client of your own.")
        client, call = request.meta["webmine_call"]
        capture = request.meta["webmine_capture"] = await client.fetch(_as_changed(call, request))
        body = b""
        with suppress(PageError):  # a middleware sees no body that is too large or damaged
            body = capture.content()
        headers = {name: value for name, value in capture.headers.items() if name != "content-encoding"}
        kind = responsetypes.from_content_type(capture.media_type)
        return kind(request.url, status=capture.status, headers=_as_bytes(headers), body=body)


def _as_changed(call: Call, request: Request) -> Call:
    """Whatever header a middleware added may be a secret."""
    headers = {name.decode(): b", ".join(values).decode("latin-1") for name, values in request.headers.items()}
    secret = call.secret_headers | (set(map(str.lower, headers)) - set(map(str.lower, call.headers)))
    changed = replace(call, url=request.url, headers=headers, proxy=request.meta.get("proxy"), secret_headers=secret)
    is_near = any(request.url.startswith(f"{origin}/") for origin in trusted_origins(call.url))
    return changed if is_near else _without_trust(changed, call)


def _without_trust(moved: Call, call: Call) -> Call:
    """A middleware, such as one that follows redirects, has sent the call to another host."""
    ours = {(name.lower(), value) for name, value in call.headers.items() if name.lower() in call.secret_headers}
    headers = {name: value for name, value in moved.headers.items() if (name.lower(), value) not in ours}
    return replace(moved, headers=headers, cookies=None, reach=min(call.reach, Reach.PRIVATE))


def _as_bytes(headers: dict[str, str]) -> dict[str, bytes]:
    return {name: value.encode("latin-1") for name, value in headers.items()}


def _capture_of(response: Response, call: Call) -> Capture:
    """For a response that a middleware made up, such as one from a cache."""
    lines = filter(None, (f"HTTP/1.1 {response.status} ".encode(), response.headers.to_string()))
    head = b"\r\n".join(lines) + b"\r\n\r\n"
    return Capture(call.url, datetime.now(UTC), head, BytesIO(response.body), len(response.body), call.head)
