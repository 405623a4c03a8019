"""Tell of a job's end: on the terminal, in the log file, in the database and by webhook."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO

from webmine import sites
from webmine.console import complain, say
from webmine.errors import WebmineError
from webmine.passes.lifecycle import Result
from webmine.passes.worker import Worker
from webmine.reporting import summary, webhook
from webmine.running.invocation import Invocation
from webmine.store import runs
from webmine.store.database import Database

logger = logging.getLogger(__name__)


async def tell_results(invocation: Invocation, database: Database, results: list[Result]) -> None:
    workspace = invocation.workspace
    if invocation.settings.getdict("FEEDS"):
        _warn_of_partial_feed(database, results)
    with suppress(BrokenPipeError), _logged_too(invocation):
        summary.report(workspace, database, results)
    if workspace.webhook:
        await asyncio.to_thread(webhook.send, workspace.webhook, summary.news(database, results))


def tell_failure_to_start(invocation: Invocation, error: Exception) -> None:
    with _logged_too(invocation):
        complain(error)
    if invocation.is_unattended:  # nobody is watching, and scrapyd will call the job "finished"
        with suppress(WebmineError, OSError):
            _record_failure(invocation, str(error))
        with suppress(WebmineError):
            webhook.send(invocation.workspace.webhook, [webhook.failure(invocation.arguments.get("site"), str(error))])


def _warn_of_partial_feed(database: Database, results: list[Result]) -> None:
    with database.reading() as connection:
        resumed = [each.site.name for each in results if each.run_id and runs.get(connection, each.run_id).resumed]
    for site in resumed:
        logger.warning("%s was resumed, so the feed got only the remaining pages. The next pass gives it all.", site)


def _record_failure(invocation: Invocation, problem: str) -> None:
    workspace, arguments = invocation.workspace, invocation.arguments
    is_for_all = not {"site", "url", "seeds", "source"} & arguments.keys()
    with closing(Worker(workspace)) as worker, worker.database.writing() as connection:
        for site in sites.folders(workspace):
            if is_for_all or site == arguments.get("site"):
                runs.record_failure(connection, site, "live" if invocation.is_live else "archive", problem)


@contextmanager
def _logged_too(invocation: Invocation) -> Iterator[None]:
    """A log file, such as a scrapyd job's, gets what is printed as well."""
    if not invocation.settings.get("LOG_FILE"):
        yield
        return
    with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
        yield
    logger.info("%s", printed.getvalue())
    say(printed.getvalue().rstrip())
