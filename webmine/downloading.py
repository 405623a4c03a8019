"""Our HTTP client as a Scrapy download handler, so that users' downloader middlewares see every request."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from webmine.archive.capture import Capture
from webmine.archive.compression import MAX_CONTENT_BYTES
from webmine.crawl.client import Call, Client, request_head
from webmine.crawl.fetcher import LeftOutError


def downloader(crawler: Crawler) -> Callable[[Client, Call], Awaitable[Capture]]:
    """How to download. With no middleware or listener to see it, the trip through Scrapy would only cost time."""
    settings = crawler.settings

    async def through_scrapy(client: Client, call: Call) -> Capture:
        meta = {"verbatim_url": True, "proxy": call.proxy, "webmine_call": (client, call)}
        request = Request(call.url, method="GET" if call.body is None else "POST", body=call.body, meta=meta)
        request.headers.update({name: value.encode("latin-1") for name, value in call.headers.items()})
        try:
            response = await crawler.engine.download_async(request)
        except IgnoreRequest:
            raise LeftOutError("ignored by a downloader middleware") from None
        return response.meta.get("webmine_capture") or _capture_of(response, call)

    watched = settings.getdict("DOWNLOADER_MIDDLEWARES") or any(
        order is not None for order in settings.getdict("EXTENSIONS").values()
    )
    return through_scrapy if watched or settings.getint("CLOSESPIDER_PAGECOUNT") else Client.fetch


class Handler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        client, call = request.meta["webmine_call"]
        headers = {name.decode(): b", ".join(values).decode("latin-1") for name, values in request.headers.items()}
        # Whatever a middleware added may be a secret.
        secret = call.secret_headers | (set(map(str.lower, headers)) - set(map(str.lower, call.headers)))
        call = replace(call, url=request.url, headers=headers, proxy=request.meta.get("proxy"), secret_headers=secret)
        capture = request.meta["webmine_capture"] = await client.fetch(call)
        body = b"".join(capture.chunks()) if capture.size <= MAX_CONTENT_BYTES else b""
        kind = responsetypes.from_content_type(capture.media_type, capture.headers.get("content-encoding", "").encode())
        received = {name: value.encode("latin-1") for name, value in capture.headers.items()}
        return kind(request.url, status=capture.status, headers=received, body=body)


def _capture_of(response: Response, call: Call) -> Capture:
    """For a response that a middleware made up, such as one from a cache."""
    head = (
        b"\r\n".join(filter(None, (f"HTTP/1.1 {response.status} ".encode(), response.headers.to_string())))
        + b"\r\n\r\n"
    )
    return Capture(call.url, datetime.now(UTC), head, BytesIO(response.body), len(response.body), request_head(call))
