"""One request on a libcurl handle, held to its limits of address, size and time."""

import re
import socket
from datetime import UTC, datetime
from typing import Any

import pycurl

from webmine.archive.capture import Capture, new_body
from webmine.archive.compression import MAX_CONTENT_BYTES
from webmine.crawl.addresses import reach_needed
from webmine.crawl.calls import Call
from webmine.crawl.failures import FetchError, PrivateAddressError, TooLargeError

_LONGEST_TRANSFER = 40  # times the timeout, or a radio stream would hold its host for a day
_HTML_HEADER = re.compile(rb"\ncontent-type:\s*text/html", re.IGNORECASE)
_LENGTH_HEADER = re.compile(rb"\ncontent-length:\s*(\d{1,18})", re.IGNORECASE)
_CHUNKED_HEADER = re.compile(rb"\n(?=transfer-encoding:)", re.IGNORECASE)


class Transfer:
    """libcurl swallows what a callback raises, so the reason for giving up is left in `refusal`."""

    def __init__(self, call: Call, curl: pycurl.Curl) -> None:
        self._call, self._curl = call, curl
        self._time = datetime.now(UTC)
        self._lines: list[bytes] = []
        self._size = self._limit = 0
        self.body = new_body()
        self.refusal: Exception | None = None
        for option, value in self._options().items():
            curl.setopt(option, value)

    def capture(self) -> Capture:
        call, curl = self._call, self._curl
        head = _CHUNKED_HEADER.sub(b"\nX-Archive-Orig-", self._head())
        address = None if call.proxy else curl.getinfo(pycurl.PRIMARY_IP)
        seconds = curl.getinfo(pycurl.TOTAL_TIME)
        return Capture(call.url, self._time, head, self.body, self._size, call.head, call.body or b"", address, seconds)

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
            self.refusal = PrivateAddressError()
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
        head, most = self._head(), self._call.max_bytes
        self._limit = min(most, MAX_CONTENT_BYTES) if _HTML_HEADER.search(head) else most
        if length := _LENGTH_HEADER.search(head):
            self._check(int(length[1]))

    def _check(self, size: int) -> None:
        if size > self._limit:
            is_the_users = self._limit == self._call.max_bytes
            advice = "Raise max_file_size to take it." if is_the_users else "That is the limit for a page."
            raise TooLargeError(f"larger than {self._limit / 2**20:.4g} MB", advice)

    def _head(self) -> bytes:
        """The last response's head: interim ones may come before it, and trailers after."""
        start = max((index for index, line in enumerate(self._lines) if line.startswith(b"HTTP/")), default=0)
        lines = [line.rstrip(b"\r\n") for line in self._lines[start:]]
        return b"\r\n".join(filter(None, lines)) + b"\r\n\r\n"
