"""Build a site's requests: who we say we are, and which secrets go where."""

from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

from webmine.archive.capture import Capture
from webmine.crawl.addresses import Reach, reach_named, reach_needed
from webmine.errors import InputError
from webmine.sites.api import is_named
from webmine.sites.options import Options, reveal
from webmine.sites.seeds import Seeds
from webmine.tickets import Sent, Ticket
from webmine.urls import FORM, JSON, bare, host_of, hostname_of, marks_of, origin_of, without_session

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_API_ACCEPT = "application/json, text/plain, */*"
_BODY_TYPES = {JSON: "application/json", FORM: "application/x-www-form-urlencoded; charset=UTF-8"}


@dataclass(slots=True)
class Call:
    """A request, with all that decides how it is sent."""

    url: str
    headers: dict[str, str]
    reach: Reach
    proxy: str | None
    verify: bool
    timeout: float
    max_bytes: int
    cookies: str | None = None  # the user's, sent beside those that the site sets
    body: bytes | None = None  # makes it a POST
    secret_headers: frozenset[str] = frozenset()

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    @property
    def head(self) -> bytes:
        """The request as the archive records it, which is without its secrets."""
        _, _, host, target = self.url.split("/", 3)
        lines = [f"{self.method} /{target} HTTP/1.1", f"Host: {host}"]
        lines += [f"{name}: {value}" for name, value in self.headers.items() if name.lower() not in self.secret_headers]
        return ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")


class CallBuilder:
    def __init__(self, seeds: Seeds, options: Options) -> None:
        self._options = options
        self.agent = _revealed("user_agent", options.user_agent)
        self._headers = {
            "User-Agent": _header_value("user_agent", options.user_agent),
            "Accept": _ACCEPT,
            "Accept-Encoding": "gzip",
        }
        self._cookies = options.cookie_line and _revealed(
            "cookies" if options.cookies else "headers", options.cookie_line
        )
        self.proxy = options.proxy and _revealed("proxy", options.proxy)
        self._secrets = {
            origin: _secret_headers(options, seeds.login_at(origin))
            for url in seeds.urls
            for origin in trusted_origins(url)
        }
        # The user named the seeds, so they may be anywhere. Once one has answered, its DNS cannot move it inwards.
        self._seed_reach: dict[str, Reach | None] = dict.fromkeys(map(host_of, seeds.urls))

    def call(self, ticket: Ticket) -> Call:
        options, url = self._options, ticket.sent.url if ticket.sent else bare(ticket.url)
        proxy = self.proxy or _system_proxy(origin_of(url))
        limits = options.verify_certificate, options.timeout, options.max_file_size
        call = Call(url, self._headers.copy(), self._reach(ticket), proxy, *limits)
        if ticket.via and _may_refer(ticket.via, url):
            call.headers["Referer"] = without_session(bare(ticket.via))
        if options.api and not ticket.sent and is_named(options.api, ticket.url):
            _as_api(call, marks_of(ticket.url))
        if (known := ticket.known) and call.body is None:
            validators = {"If-None-Match": known.etag, "If-Modified-Since": None if known.etag else known.modified}
            call.headers |= {name: value for name, value in validators.items() if value}
        if (secrets := self._secrets.get(origin_of(url))) is not None:
            call.headers |= secrets
            call.cookies, call.secret_headers = self._cookies, frozenset(map(str.lower, secrets))
        if ticket.sent:
            _as_sent(call, ticket.sent)
        return call

    def allow_anywhere(self, url: str) -> None:
        """For another URL that the user named."""
        self._seed_reach.setdefault(host_of(url), None)

    def note(self, capture: Capture) -> Reach:
        """How far inwards the links of this response may lead."""
        found = _reach_of(capture.address, hostname_of(capture.url))
        if self._seed_reach.get(host := host_of(capture.url), found) is None:
            self._seed_reach[host] = found
        return min(found, Reach.PRIVATE)

    def _reach(self, ticket: Ticket) -> Reach:
        reach = self._seed_reach.get(host_of(ticket.url), Reach(ticket.reach))
        return Reach.ANY if reach is None else reach


def trusted_origins(url: str) -> tuple[str, str]:
    """A URL's secrets may move up to https, but never down to http or across to another host."""
    return origin_of(url), f"https://{host_of(url)}"


def _secret_headers(options: Options, login: str | None) -> dict[str, str]:
    headers = {name.title(): _header_value("headers", value) for name, value in options.headers.items()}
    headers.pop("Cookie", None)  # it joins the site's own cookies, as a request may have only one such header
    if auth := options.auth or login:
        headers["Authorization"] = "Basic " + b64encode(_revealed("auth", auth).encode()).decode()
    return headers


def _may_refer(page: str, url: str) -> bool:
    return host_of(page) == host_of(url) and (page.startswith("http:") or url.startswith("https:"))


def _as_api(call: Call, marks: dict[str, str]) -> None:
    call.headers["Accept"] = _API_ACCEPT
    for kind in marks.keys() & _BODY_TYPES:
        call.body, call.headers["Content-Type"] = marks[kind].encode(), _BODY_TYPES[kind]


def _as_sent(call: Call, sent: Sent) -> None:
    """The user's headers outrank the page's, and any of the page's may hold a token."""
    headers = {name: value for name, value in sent.headers.items() if name.lower() not in call.secret_headers}
    call.cookies = "; ".join(filter(None, (call.cookies, headers.pop("Cookie", None)))) or None
    call.headers |= headers
    call.secret_headers |= set(map(str.lower, headers)) - {"accept", "content-type", "origin"}
    call.body = sent.body


@lru_cache(maxsize=1000)
def _reach_of(address: str | None, hostname: str) -> Reach:
    return reach_needed(address) if address else reach_named(hostname)


@lru_cache(maxsize=1000)
def _system_proxy(origin: str) -> str | None:
    from urllib.request import getproxies, proxy_bypass

    proxy = getproxies().get(origin.partition(":")[0])
    name = hostname_of(origin)
    return proxy if proxy and reach_named(name) == Reach.PUBLIC and not proxy_bypass(name) else None


def _revealed(option: str, value: str) -> str:
    try:
        revealed = reveal(value)
    except KeyError as error:
        raise InputError(f"The option {option} needs the environment variable {error.args[0]}. Set it.") from None
    if not revealed.isprintable():
        raise InputError(f"The option {option} holds a line break or a control character. Write it on one line.")
    return revealed


def _header_value(option: str, value: str) -> str:
    return _revealed(option, value).encode().decode("latin-1")
