"""robots.txt, by RFC 9309."""

import time
from dataclasses import dataclass, field

from protego import Protego

from webmine.archive.capture import Capture
from webmine.crawl.failures import FetchError
from webmine.errors import PageError

AGENT = "webmine"
MAX_REDIRECTS = 5
_MAX_BYTES = 512 * 1024
_LIFETIME = 24 * 3600
_FORBIDS = "RFC 9309 then forbids the whole host."


@dataclass
class Robots:
    """One origin's rules. With `failure`, they could not be read, and so nothing may be fetched."""

    rules: Protego | None = None
    failure: FetchError | None = None
    expires: float = field(default_factory=lambda: time.monotonic() + _LIFETIME)

    @classmethod
    def of(cls, capture: Capture) -> "Robots":
        if capture.is_transient:
            return cls(failure=FetchError(f"robots.txt answered {capture.status}", f"{_FORBIDS} Try again later."))
        if not capture.is_ok:
            return cls()
        try:
            return cls(Protego.parse(capture.content()[:_MAX_BYTES].decode("utf-8-sig", "replace")))
        except PageError:
            return cls(failure=FetchError("robots.txt is unreadable", _FORBIDS))

    @property
    def has_expired(self) -> bool:
        return self.expires < time.monotonic()

    def allows(self, url: str) -> bool:
        return self.rules is None or bool(self.rules.can_fetch(url, AGENT))

    @property
    def delay(self) -> float:
        return (self.rules and self.rules.crawl_delay(AGENT)) or 0.0

    @property
    def sitemaps(self) -> list[str]:
        return list(self.rules.sitemaps) if self.rules else []
