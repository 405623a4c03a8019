"""HTTP through libcurl, which shows the address before it connects and gives headers as they were sent."""

import os
import re
import socket
from dataclasses import dataclass, field
from datetime import UTC, datetime
from tempfile import SpooledTemporaryFile
from typing import Any

import certifi
import pycurl

from webmine.archive.capture import Capture
from webmine.archive.compression import MAX_CONTENT_BYTES
from webmine.crawl.addresses import Reach, reach_named, reach_needed
from webmine.errors import FetchError
from webmine.urls import hostname_of

_IN_MEMORY_BYTES = 2 * 1024 * 1024
_SLOWEST_BYTES_A_SECOND = 100
_LONGEST_TRANSFER = 40  # times the timeout, or a radio stream would hold its host for a day
_HTML_HEADER = re.compile(rb"\ncontent-type:\s*text/html", re.IGNORECASE)
_LENGTH_HEADER = re.compile(rb"\ncontent-length:\s*(\d{1,18})", re.IGNORECASE)
_CHUNKED_HEADER = re.compile(rb"\n(?=transfer-encoding:)", re.IGNORECASE)


@dataclass(slots=True)
class Call:
    """A request, with all that decides how it is sent."""

    url: str
    headers: dict[str, str]
    reach: Reach = Reach.PUBLIC
    proxy: str | None = None
    cookies: str | None = None  # the user's, sent beside those that the site sets
    verify: bool = True
    timeout: float = 30.0
    max_bytes: int = 1 << 30
    body: bytes | None = None  # makes it a POST
    secret_headers: frozenset[str] = field(default_factory=frozenset)


class Client:
    """One site's connections and cookies."""

    def __init__(self) -> None:
        # A pool for each reach, or a request could reuse a connection that it would not be allowed to open.
        self._pools: dict[Reach, pycurl.AsyncCurlMulti] = {}
        self._idle: list[pycurl.Curl] = []
        self._cookie_jar = pycurl.CurlShare()
        self._cookie_jar.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_COOKIE)

    async def fetch(self, call: Call) -> Capture:
        if call.proxy and reach_named(hostname_of(call.url)) > call.reach:
            raise _private()
        if call.reach not in self._pools:
            self._pools[call.reach] = pycurl.AsyncCurlMulti()
        curl = self._idle.pop() if self._idle else self._new_handle()
        transfer = _Transfer(call, curl)
        try:
            await self._pools[call.reach].add_handle(curl)
            capture = transfer.capture()
        except pycurl.error as error:
            transfer.body.close()
            curl.close()
            raise transfer.refusal or _explain(*error.args) from None
        self._idle.append(curl)
        return capture

    async def close(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()
        for curl in self._idle:
            curl.close()

    def _new_handle(self) -> pycurl.Curl:
        curl = pycurl.Curl()
        curl.setopt(pycurl.SHARE, self._cookie_jar)
        curl.setopt(pycurl.COOKIEFILE, "")
        curl.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
        curl.setopt(pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_1_1)  # what WARC records
        curl.setopt(pycurl.CAINFO, os.environ.get("SSL_CERT_FILE") or certifi.where())
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.NOPROXY, "")
        curl.setopt(pycurl.BUFFERSIZE, 256 * 1024)
        curl.setopt(pycurl.LOW_SPEED_LIMIT, _SLOWEST_BYTES_A_SECOND)
        return curl


class _Transfer:
    def __init__(self, call: Call, curl: pycurl.Curl) -> None:
        self._call, self._curl = call, curl
        self._time = datetime.now(UTC)
        self._lines: list[bytes] = []
        self._size = self._limit = 0
        self.body = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 - the capture takes it over
        self.refusal: BaseException | None = None
        for option, value in self._options().items():
            curl.setopt(option, value)

    def _options(self) -> dict[int, Any]:
        call = self._call
        return {
            pycurl.URL: call.url,
            pycurl.HTTPHEADER: [f"{name}: {value}".encode("latin-1") for name, value in call.headers.items()],
            pycurl.COOKIE: call.cookies and call.cookies.encode(),
            pycurl.PROXY: call.proxy or "",
            pycurl.SSL_VERIFYPEER: call.verify,
            pycurl.SSL_VERIFYHOST: 2 if call.verify else 0,
            pycurl.CONNECTTIMEOUT_MS: int(call.timeout * 1000),
            pycurl.TIMEOUT_MS: min(int(_LONGEST_TRANSFER * call.timeout * 1000), 2**31 - 1),
            pycurl.LOW_SPEED_TIME: max(1, round(call.timeout)),
            pycurl.OPENSOCKETFUNCTION: self._open_socket,
            pycurl.HEADERFUNCTION: self._lines.append,
            pycurl.WRITEFUNCTION: self._write,
            **({pycurl.HTTPGET: True} if call.body is None else {pycurl.POSTFIELDS: call.body}),
        }

    def _open_socket(self, _purpose: int, target: Any) -> socket.socket | int:
        if not self._call.proxy and reach_needed(target.addr[0]) > self._call.reach:
            self.refusal = _private()
            return pycurl.SOCKET_BAD
        return socket.socket(target.family, target.socktype, target.protocol)

    def _write(self, chunk: bytes) -> int | None:
        try:
            if not self._size:
                self._set_limit()
            self._size += len(chunk)
            self._check(self._size)
            self.body.write(chunk)
        except (FetchError, OSError) as error:
            self.refusal = error
            return 0
        return None

    def _set_limit(self) -> None:
        head = self._head()
        self._limit = (
            min(self._call.max_bytes, MAX_CONTENT_BYTES) if _HTML_HEADER.search(head) else self._call.max_bytes
        )
        if length := _LENGTH_HEADER.search(head):
            self._check(int(length[1]))

    def _check(self, size: int) -> None:
        if size > self._limit:
            advice = (
                "Raise max_file_size to take it."
                if self._limit == self._call.max_bytes
                else "That is the limit for a page."
            )
            raise FetchError(f"larger than {self._limit / 2**20:.3g} MB", advice, code=-4)

    def _head(self) -> bytes:
        """The last response's head: interim ones may come before it, and trailers after."""
        start = max((index for index, line in enumerate(self._lines) if line.startswith(b"HTTP/")), default=0)
        lines = [line.rstrip(b"\r\n") for line in self._lines[start:]]
        return b"\r\n".join(filter(None, lines)) + b"\r\n\r\n"

    def capture(self) -> Capture:
        call, curl = self._call, self._curl
        head = _CHUNKED_HEADER.sub(b"\nX-Archive-Orig-", self._head())
        address = None if call.proxy else curl.getinfo(pycurl.PRIMARY_IP)
        seconds = curl.getinfo(pycurl.TOTAL_TIME)
        return Capture(
            call.url, self._time, head, self.body, self._size, request_head(call), call.body or b"", address, seconds
        )


def request_head(call: Call) -> bytes:
    """The request as the archive records it, which is without its secrets."""
    _, _, host, target = call.url.split("/", 3)
    lines = [f"{'GET' if call.body is None else 'POST'} /{target} HTTP/1.1", f"Host: {host}"]
    lines += [f"{name}: {value}" for name, value in call.headers.items() if name.lower() not in call.secret_headers]
    return ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")


def _private() -> FetchError:
    return FetchError(
        "private address", "A public site may not lead there. To crawl it, give it as a seed.", code=-5000
    )


def _explain(code: int, detail: str) -> FetchError:
    match code:
        case pycurl.E_COULDNT_RESOLVE_HOST:
            return FetchError("unknown host", "Check the address and the network.", transient=True, code=-1)
        case pycurl.E_COULDNT_CONNECT:
            return FetchError("connection refused", "Check the address, the port and any proxy.", transient=True)
        case pycurl.E_COULDNT_RESOLVE_PROXY:
            return FetchError("proxy failed", "Check the proxy option.", transient=True)
        case pycurl.E_OPERATION_TIMEDOUT:
            return FetchError(
                "timed out", "Raise the timeout option if the site is just slow.", transient=True, code=-4
            )
        case pycurl.E_PEER_FAILED_VERIFICATION:
            return FetchError("bad certificate", f"{detail}. To accept it for this site, set verify_certificate=false.")
        case pycurl.E_PARTIAL_FILE:
            return FetchError("body cut off", transient=True, code=-3)
    return FetchError("connection failed", detail, transient=True, code=-3)
