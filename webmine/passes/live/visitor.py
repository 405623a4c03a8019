"""Visit a URL on the live site."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from webmine.archive.capture import Capture
from webmine.crawl.calls import Call, CallBuilder
from webmine.crawl.failures import FetchError, ForbiddenError, LeftOutError
from webmine.crawl.fetcher import Fetcher, Hooks
from webmine.crawl.hosts import Host
from webmine.crawl.scope import EXCLUDED, is_attachment
from webmine.errors import WebmineError
from webmine.passes import lockstep
from webmine.passes.dispatch import Visitor
from webmine.passes.ledger import Ledger
from webmine.passes.live.intake import Intake
from webmine.passes.live.queueing import LinkQueue
from webmine.passes.live.rendered import RenderedVisits
from webmine.passes.quota import Quota
from webmine.passes.recording import Miner, Recorder, describe
from webmine.store.runs import Run
from webmine.tickets import Ticket
from webmine.urls import without_session

logger = logging.getLogger(__name__)


class LiveVisitor(Visitor):
    def __init__(
        self,
        ledger: Ledger,
        miner: Miner,
        quota: Quota,
        calls: CallBuilder,
        download: Callable[[Call], Awaitable[Capture]],
    ) -> None:
        self._ledger, self._options = ledger, ledger.site.options
        self._queue = queue = LinkQueue(ledger, calls)
        self._intake = intake = Intake(ledger, Recorder(ledger, miner), queue)
        hooks = Hooks(download, quota.check, intake.set_aside, intake.note_robots, queue.follow_sitemaps)
        self._fetcher = Fetcher(self._options, queue.scope, calls, ledger.worker.paces, hooks)
        self._rendered = RenderedVisits(ledger, self._fetcher, intake, queue) if self._options.render else None
        self._is_resumed = False

    async def visit(self, ticket: Ticket) -> None:
        try:
            await self._visit(ticket)
        except FetchError as error:
            self._intake.fail(ticket, error)
        except ForbiddenError as refusal:
            self._ledger.log.add(ticket, refusal.log_code)
            raise
        except (LeftOutError, WebmineError, OSError):  # the last two end the pass, as every URL would meet them
            raise
        except Exception as error:  # one bad page never stops a crawl
            logger.exception("Unexpected error at %s", without_session(ticket.url))
            self._intake.fail(ticket, FetchError(describe(error)))

    def polite_host(self, lane: str) -> Host | None:
        host = self._fetcher.host(lane)
        return host if host.may_be_owed_a_delay else None

    def catch_up(self, run: Run) -> None:
        self._queue.catch_up(run.joined)
        self._is_resumed = bool(run.resumed)

    async def close(self) -> None:
        if self._rendered:
            await self._rendered.close()

    async def _visit(self, ticket: Ticket) -> None:
        if self._is_resumed and ticket.depth and self._queue.scope.excludes(ticket.url):  # queued under other options
            raise LeftOutError(EXCLUDED)
        rendered = self._rendered if not ticket.embed and self._options.renders(ticket.url) else None
        ticket.known = self._ledger.if_archived(ticket.known)
        if ticket.known and rendered and not is_attachment(ticket.url):  # the same page may show other data
            ticket.known = replace(ticket.known, etag=None, modified=None)
        capture = await self._fetcher.fetch(ticket)
        with capture.body:
            if rendered and capture.is_ok and capture.is_html:
                return await rendered.visit(ticket, capture)
            await lockstep.join(capture)  # before it is archived, or a kill here would archive it twice
            return await self._intake.take(ticket, capture)
