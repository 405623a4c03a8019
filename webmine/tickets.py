"""A URL on the frontier, and what earlier passes left behind about it."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

# Heritrix's letters for the steps of a hop path.
LINK, EMBED, GUESS, REDIRECT, SITEMAP, PREREQUISITE = "LEXRMP"
FRAME = "F"  # an embed in a hop path, but scope treats it as a page
UNFOLLOWED = "N"  # a link on a page whose robots meta tag says nofollow
_HOPS_KEPT = 50


class Priority(IntEnum):
    SEED = 0
    WANTED = 1  # pagination, and pages that a template is for
    LINK = 2
    EMBED = 3
    SUSPECT = 4


@dataclass(slots=True)
class Known:
    """The last good capture of a URL, which lets an unchanged page skip the download and the mining."""

    capture: str  # where its body is in the archive
    record_id: str
    digest: str
    captured_at: datetime  # when that body was fetched
    seen_at: datetime  # when the site last served it
    first_seen: datetime
    etag: str | None
    modified: str | None
    links: bytes | None
    barren: bool
    is_page: bool
    mined_with: str | None = None


class Outcome(NamedTuple):
    """How a request for a page went."""

    fetched_at: datetime
    status: int | None
    error: str | None = None
    redirect: str | None = None


class Sent(NamedTuple):
    """A request as a rendered page made it."""

    url: str
    headers: dict[str, str]
    body: bytes | None


@dataclass(slots=True)
class Ticket:
    key: int
    url: str
    priority: int = Priority.SEED
    hops: str = ""  # the last steps from the seed, in Heritrix's letters
    depth: int = 0
    via: str | None = None
    embed: bool = False
    reach: int = 0  # how private the address of the linking page was
    chain: int | None = None  # the suspected trap that led here
    growth: int = 0  # how many steps in a row have made the query longer
    bounces: int = 0  # how often a redirect has led back here
    source: str | None = None  # for a replay, where the capture is
    known: Known | None = None
    last: Outcome | None = None  # for a replay, the stored one, which may be later than the archive's
    tries: int = 0
    sent: Sent | None = None

    @property
    def is_seed(self) -> bool:
        """Where a seed redirects to is a seed too."""
        return self.hops == REDIRECT * self.depth

    def step(self, key: int, url: str, hop: str, reach: int) -> "Ticket":
        """The ticket of a URL that this one leads to."""
        hops = (self.hops + hop)[-_HOPS_KEPT:]
        return Ticket(key, url, hops=hops, depth=self.depth + 1, via=self.url, reach=reach)
