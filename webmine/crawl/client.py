"""HTTP through libcurl, which shows the address before it connects and gives headers as they were sent."""

import os

import certifi
import pycurl

from webmine.archive.capture import Capture
from webmine.crawl.addresses import Reach, reach_named
from webmine.crawl.calls import Call
from webmine.crawl.failures import (
    BrokenConnectionError,
    FetchError,
    NoConnectionError,
    PrivateAddressError,
    TimedOutError,
    UnknownHostError,
)
from webmine.crawl.transfer import Transfer
from webmine.urls import hostname_of

_SLOWEST_BYTES_A_SECOND = 100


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
            raise PrivateAddressError
        if call.reach not in self._pools:
            self._pools[call.reach] = pycurl.AsyncCurlMulti()
        curl = self._idle.pop() if self._idle else self._new_handle()
        transfer = Transfer(call, curl)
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


def _explain(code: int, detail: str) -> FetchError:
    match code:
        case pycurl.E_COULDNT_RESOLVE_HOST:
            return UnknownHostError("unknown host", "Check the address and the network.")
        case pycurl.E_COULDNT_CONNECT:
            return NoConnectionError("connection refused", "Check the address, the port and any proxy.")
        case pycurl.E_COULDNT_RESOLVE_PROXY:
            return NoConnectionError("proxy failed", "Check the proxy option.")
        case pycurl.E_OPERATION_TIMEDOUT:
            return TimedOutError("timed out", "Raise the timeout option if the site is just slow.")
        case pycurl.E_PEER_FAILED_VERIFICATION:
            return FetchError("bad certificate", f"{detail}. To accept it for this site, set verify_certificate=false.")
        case pycurl.E_PARTIAL_FILE:
            return BrokenConnectionError("body cut off")
    return BrokenConnectionError("connection failed", detail)
