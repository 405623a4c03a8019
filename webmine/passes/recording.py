"""What a response adds to the batch, whether it came from the site or from an archive."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from webmine.archive.capture import Capture
from webmine.console import plain
from webmine.errors import PageError
from webmine.formats.errors import NotReadError, OtherFormatError
from webmine.page import Page
from webmine.passes.ledger import Ledger
from webmine.sites.api import is_named
from webmine.store.batch import UNFINISHED
from webmine.store.mined import Origin
from webmine.store.reports import NO_SUCH_ADDRESS
from webmine.tickets import GUESS, Known, Outcome, Ticket
from webmine.urls import host_of, without_session

logger = logging.getLogger(__name__)
OUTDATED = "older than the stored capture"


@dataclass(frozen=True)
class Miner:
    """The item pipelines. `mine` gives False if one of them dropped the page, and raises what one of them raised."""

    mine: Callable[[Ledger, Capture, Page, Origin], Awaitable[bool]]
    version: str
    wants_every_page: bool  # as a feed does
    progress: Counter[str]


class Recorder:
    def __init__(self, ledger: Ledger, miner: Miner) -> None:
        self._ledger, self._miner, self._site = ledger, miner, ledger.site
        self._reading = asyncio.Lock()

    def is_mined(self, known: Known) -> bool:
        """Whether mining this body again would give what is stored. Plain files are never mined."""
        is_current = known.mined_with == self._mined_with(known.digest) and not self._miner.wants_every_page
        return is_current or not known.is_page

    async def read(self, capture: Capture) -> Page | PageError | None:
        """The page, or why an attachment or JSON gives none, or None for any other file. Raises PageError for HTML."""
        if capture.format in ("html", None):
            return self._site.open(capture) if capture.format else None
        try:
            if capture.format == "json":
                return None if self._is_script(capture) else self._site.open(capture)
            # An attachment can take seconds, in which the crawl must go on committing and be seen to be alive.
            async with self._reading:
                return await asyncio.to_thread(self._site.open, capture)
        except OtherFormatError:
            return None
        except PageError as error:
            return error

    def _is_script(self, capture: Capture) -> bool:
        """Many a script, such as a search index or a table of translations, has the form of JSONP."""
        is_asked_for = "callback=" in capture.url.lower() or is_named(self._site.options.api, capture.url)
        return capture.name.endswith((".js", ".mjs")) and not is_asked_for

    async def store(
        self, ticket: Ticket, capture: Capture, page: Page | PageError | None, seen_at: datetime, first_seen: datetime
    ) -> bool:
        """Mine a page, or note a file. False if a pipeline dropped the page.

        Raises what a pipeline raised, or why the file could not be read.
        """
        if capture.format in ("attachment", "container") and ticket.via:
            self._row(ticket, linked_from=without_session(ticket.via))
        if not isinstance(page, Page):
            if not (page and capture.format == "json" and ticket.known):
                self._row(ticket, kind="file", capture=capture.location, content_type=capture.media_type or None)
            if page:
                raise page
            return True
        mined_with = self._mined_with(capture.digest)
        times = capture.time, seen_at, first_seen
        origin = Origin(ticket.key, page.url or "", capture.location, *times, mined_with + UNFINISHED)
        kept = await self._miner.mine(self._ledger, capture, page, origin)
        self._ledger.batch.complete(ticket.key, mined_with)
        return kept

    def remember(
        self, ticket: Ticket, capture: Capture, seen_at: datetime, first_seen: datetime, **columns: Any
    ) -> None:
        self._ledger.batch.urls[ticket.key] = {
            "capture": capture.location,
            "record_id": capture.record_id,
            "digest": capture.digest,
            "captured_at": capture.time,
            "seen_at": seen_at,
            "first_seen": first_seen,
            **_validators(capture),
            **columns,
        }

    def mine_again(self, ticket: Ticket) -> None:
        """In the next pass, even if it has not changed."""
        self._ledger.batch.urls.setdefault(ticket.key, {})["links"] = None

    def fetch_again(self, ticket: Ticket) -> None:
        """In the next pass, and archive it in full, even if it has not changed."""
        self._ledger.batch.urls.setdefault(ticket.key, {}).update(digest="", etag=None, modified=None)

    def confirm(self, ticket: Ticket, response: Capture) -> None:
        """An unchanged page carries its observations into this pass."""
        batch = self._ledger.batch
        batch.urls[ticket.key] = {"seen_at": response.time, **(_validators(response) if response.is_ok else {})}
        batch.confirmed[ticket.key] = response.time

    def note_outcome(self, ticket: Ticket, outcome: Outcome) -> None:
        """How the last request for a page went. What an earlier one brought stays."""
        self._row(ticket, **outcome._asdict())

    def note_capture(self, ticket: Ticket, time: datetime, capture: Capture | None, /, **columns: Any) -> None:
        """The row in `captures`."""
        role = "embed" if ticket.embed else "page"
        row = {
            "url": without_session(ticket.url),
            "host": host_of(ticket.url),
            "role": "guess" if ticket.hops.endswith(GUESS) else role,
            "fetched_at": time,
            "status": capture and capture.status,
            "content_type": (capture and capture.media_type) or None,
            "size": capture.size if capture else 0,
            "capture": capture and capture.location,
            "unchanged": False,
            "error": None,
            "advice": None,
        } | columns
        self._ledger.batch.captures[ticket.key] = row
        if row["role"] == "robots":
            return
        failed = bool(row["error"]) and not (row["role"] == "guess" and row["status"] in NO_SUCH_ADDRESS)
        self._miner.progress.update(("failed" if failed else "fetched",))
        if failed:
            logger.warning("%s: %s", plain(row["url"]), plain(row["error"]))

    def _row(self, ticket: Ticket, **columns: Any) -> None:
        self._ledger.batch.page(ticket.key, url=without_session(ticket.url), **columns)

    def _mined_with(self, digest: str) -> str:
        return f"{self._site.rules_version} {self._miner.version} {digest}"


def _validators(capture: Capture) -> dict[str, str | None]:
    return {"etag": capture.headers.get("etag"), "modified": capture.headers.get("last-modified")}


def notes(failure: Exception | None, advice: str | None = None) -> dict[str, str | None]:
    """For `captures`. A file that we only lack the means to read is no failure of the site."""
    if isinstance(failure, NotReadError):
        return {"error": None, "advice": str(failure)}
    return {"error": describe(failure) if failure else None, "advice": advice}


def describe(error: Exception) -> str:
    return str(error) if isinstance(error, PageError) else f"{type(error).__name__}: {str(error)[:200]}"
