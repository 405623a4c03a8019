"""One run of a spider, from its arguments to its exit status."""

import asyncio
import gc
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO
from typing import TYPE_CHECKING

from webmine import sites
from webmine.console import complain, say
from webmine.errors import InputError, WebmineError
from webmine.passes.job import Job, Result, Source
from webmine.passes.worker import Worker
from webmine.reporting import closing as summary
from webmine.reporting import progress, webhook
from webmine.running.crew import Crew, report_to_parent
from webmine.running.piping import Piping
from webmine.store import runs

if TYPE_CHECKING:
    from webmine.spiders.base import PassSpider

logger = logging.getLogger(__name__)


class Session:
    def __init__(self, spider: "PassSpider") -> None:
        self._spider, self._context = spider, spider.context
        self._piping = Piping(spider.crawler)
        self._webhook = webhook.address(spider.settings)
        self._job: Job | None = None
        self._stopped = False

    async def main(self) -> int:
        try:
            sources = self._sources()
            with closing(Worker(self._spider.workspace, self._context.get("_team"))) as worker:
                gc.freeze()  # what start-up made is here to stay, and need not be searched for garbage again
                gc.set_threshold(50_000, 20, 100)
                results = await (self._help if "_reports" in self._context else self._lead)(worker, sources)
            return int(any(result.problem for result in results))
        except (WebmineError, OSError) as error:
            self._report_failure_to_start(error)
            return 2 if isinstance(error, InputError) else 1

    def stop(self) -> None:
        self._stopped = True
        if self._job:
            self._job.stop()

    def _sources(self) -> list[Source]:
        sources = self._spider.sources(self._piping.miner)
        if "_job" in self._context and "site" not in self._spider.arguments and sources[0].site.is_demo:
            raise InputError("There is no site to crawl. Pass url or site, or deploy with a rules/SITE/site.yaml.")
        return sources

    async def _lead(self, worker: Worker, sources: list[Source]) -> list[Result]:
        spider, counts = self._spider, self._piping.miner.progress
        settings = {
            name: value for name, value in spider.settings.copy_to_dict().items() if spider.settings.getpriority(name)
        }
        crew = Crew((type(spider), settings, spider.arguments | {"_team": worker.team}), counts)
        hiring = asyncio.create_task(self._hire(crew, worker, sources))

        async def dismiss() -> None:
            hiring.cancel()
            await crew.dismiss()

        try:
            async with progress.shown(counts):
                results = await self._run(Job(worker, sources, self._piping.publish, dismiss))
            with suppress(BrokenPipeError), self._logged_too():
                summary.report(worker.workspace, worker.database, results)
        finally:
            await dismiss()
        if self._webhook:
            await asyncio.to_thread(webhook.send, self._webhook, webhook.news(worker.database, results))
        return results

    async def _help(self, worker: Worker, sources: list[Source]) -> list[Result]:
        reporting = asyncio.create_task(
            report_to_parent(self._piping.miner.progress, self._context["_reports"], self.stop)
        )
        try:
            return await self._run(Job(worker, sources, publish=None))
        finally:
            reporting.cancel()

    async def _run(self, job: Job) -> list[Result]:
        self._job = job
        if self._stopped:
            job.stop()
        return await job.run()

    async def _hire(self, crew: Crew, worker: Worker, sources: list[Source]) -> None:
        options = [source.site.options for source in sources]
        asked = max(each.workers or 0 for each in options)
        if self._piping.miner.wants_every_page:
            if asked > 1:
                logger.warning("One process writes a feed, so workers=%s is set aside. Use `export` instead.", asked)
        elif asked:
            crew.hire(asked - 1)
        # A user's pipeline may count on being the only one of its kind.
        elif self._piping.is_all_ours and (self._spider.name == "archive" or any(not each.delay for each in options)):
            await crew.hire_when_busy(worker)

    def _report_failure_to_start(self, error: Exception) -> None:
        with self._logged_too():
            complain(error)
        if "_job" not in self._context:
            return
        # Nobody is watching, and scrapyd will call the job "finished".
        name, workspace = self._spider.arguments.get("site"), self._spider.workspace
        is_for_all = not {"site", "url", "seeds", "source"} & self._spider.arguments.keys()
        names = [each for each in sites.folders(workspace) if is_for_all or each == name]
        with (
            suppress(WebmineError, OSError),
            closing(Worker(workspace)) as worker,
            worker.database.writing() as connection,
        ):
            for each in names:
                runs.record_failure(connection, each, "live" if self._spider.name == "site" else "archive", str(error))
        if self._webhook:
            webhook.send(self._webhook, [webhook.failure(name, str(error))])

    @contextmanager
    def _logged_too(self) -> Iterator[None]:
        """A log file, such as a scrapyd job's, gets what is printed as well."""
        if not self._spider.settings.get("LOG_FILE"):
            yield
            return
        with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
            yield
        logger.info("%s", printed.getvalue())
        say(printed.getvalue().rstrip())
