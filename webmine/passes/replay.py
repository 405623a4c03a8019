"""Visit a URL in an archive, with no network."""

import logging
from datetime import datetime

import msgspec

from webmine.archive.capture import Capture
from webmine.archive.catalogue import Catalogue, Entry
from webmine.console import plain
from webmine.crawl.failures import LeftOutError
from webmine.passes import lockstep
from webmine.passes.dispatch import Visitor
from webmine.passes.ledger import Ledger
from webmine.passes.quota import Quota
from webmine.passes.recording import OUTDATED, Miner, Recorder, describe, notes
from webmine.store.statements import chunks
from webmine.tickets import Outcome, Ticket
from webmine.urls import hash64, page_key

logger = logging.getLogger(__name__)
_URLS_A_COMMIT = 20_000
_decode = msgspec.json.Decoder(Entry).decode


def enqueue(ledger: Ledger, catalogue: Catalogue) -> None:
    for problem in catalogue.problems:
        logger.warning("%s", plain(problem))
        ledger.batch.captures[hash64(problem)] = {"url": problem, "role": "page", "error": "damaged archive file"}
    for some in chunks(list(catalogue.entries.values())):
        tickets = (
            Ticket(page_key(ledger.site.name, each.url), each.url, source=msgspec.json.encode(each).decode())
            for each in some
        )
        ledger.batch.moves.offered |= {ticket.key: ticket for ticket in tickets}
        if len(ledger.batch) >= _URLS_A_COMMIT:
            ledger.commit()


class ReplayVisitor(Visitor):
    def __init__(self, ledger: Ledger, miner: Miner, quota: Quota) -> None:
        self._recorder, self._quota = Recorder(ledger, miner), quota
        self._ledger = ledger

    async def visit(self, ticket: Ticket) -> None:
        self._quota.check()
        entry, known = _decode(ticket.source or ""), ticket.known
        if known and known.seen_at > (entry.seen_at or entry.time):
            raise LeftOutError(OUTDATED)
        error = f"HTTP {entry.status}" if entry.status >= 400 else None
        outcome, noted = Outcome(entry.time, entry.status, error, entry.redirect), {"error": error}
        kept, size = True, 0
        try:
            if entry.location and entry.seen_at and entry.first_seen:
                capture = self._ledger.load(entry.location, ticket.url)
                size = capture.size
                kept = await self._mine(ticket, capture, entry.seen_at, entry.first_seen)
        except Exception as failure:  # one bad page never stops a replay
            outcome, noted = outcome._replace(error=describe(failure)), notes(failure)
        if kept:
            self._recorder.note_outcome(ticket, max(outcome, ticket.last or outcome, key=lambda each: each.fetched_at))
        columns = {"status": entry.status, "capture": entry.location, "content_type": entry.media_type, "size": size}
        self._recorder.note_capture(ticket, entry.time, None, **noted, **columns)

    async def _mine(self, ticket: Ticket, capture: Capture, seen_at: datetime, first_seen: datetime) -> bool:
        known = ticket.known
        with capture.body:
            capture.url = ticket.url  # a revisit may stand for the body of another URL
            await lockstep.join(capture)
            self._ledger.batch.bytes += capture.size
            first_seen = min(first_seen, known.first_seen) if known else first_seen
            page = await self._recorder.read(capture)
            # Links are not read here, so those of another body must not be kept for the next crawl.
            stale = {} if known and known.digest == capture.digest else {"links": None, "barren": False}
            self._recorder.remember(ticket, capture, seen_at, first_seen, is_page=bool(page), **stale)
            return await self._recorder.store(ticket, capture, page, seen_at, first_seen)
