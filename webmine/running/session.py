"""One run of a spider, from its arguments to its exit status."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import closing

from scrapy.crawler import Crawler

from webmine.errors import InputError, WebmineError
from webmine.passes.demo import remove_demo
from webmine.passes.job import Job
from webmine.passes.lifecycle import Leader, Result
from webmine.passes.recording import Miner
from webmine.passes.sources import Source
from webmine.passes.worker import Worker
from webmine.reporting import progress
from webmine.running.crew import Crew
from webmine.running.helper import report_to_parent
from webmine.running.invocation import Invocation
from webmine.running.mining import Pipelines
from webmine.running.telling import tell_failure_to_start, tell_results


class Session:
    """`plan` gives the sources, or raises InputError for any mistake in the arguments or the rules."""

    def __init__(self, crawler: Crawler, invocation: Invocation, plan: Callable[[Miner], list[Source]]) -> None:
        self._invocation, self._plan = invocation, plan
        self._pipelines = Pipelines(crawler)
        self._job: Job | None = None
        self._stopped = False

    async def main(self) -> int:
        invocation = self._invocation
        try:
            sources = self._sources()
            with closing(Worker(invocation.workspace, invocation.team)) as worker:
                gc.freeze()  # what start-up made is here to stay, and need not be searched for garbage again
                results = await (self._help if invocation.reports else self._lead)(worker, sources)
            return int(any(result.problem for result in results))
        except (WebmineError, OSError) as error:
            tell_failure_to_start(invocation, error)
            return 2 if isinstance(error, InputError) else 1

    def stop(self) -> None:
        self._stopped = True
        if self._job:
            self._job.stop()

    def _sources(self) -> list[Source]:
        sources = self._plan(self._pipelines.miner)
        if self._invocation.is_unattended and "site" not in self._invocation.arguments and sources[0].site.is_demo:
            raise InputError("There is no site to crawl. Pass url or site, or deploy with a rules/SITE/site.yaml.")
        return sources

    async def _lead(self, worker: Worker, sources: list[Source]) -> list[Result]:
        sites = [source.site for source in sources]
        crew = Crew(self._invocation, worker, self._pipelines)
        crew.start(sites)
        try:
            if not any(site.is_demo for site in sites):
                remove_demo(worker)
            async with progress.shown(self._pipelines.miner.progress):
                results = await self._run(Job(worker, sources, Leader(self._pipelines.publish, crew.stop)))
            await tell_results(self._invocation, worker.database, results)
        finally:
            await crew.stop()
        return results

    async def _help(self, worker: Worker, sources: list[Source]) -> list[Result]:
        assert self._invocation.reports
        counts = self._pipelines.miner.progress
        reporting = asyncio.create_task(report_to_parent(counts, self._invocation.reports, self.stop))
        try:
            return await self._run(Job(worker, sources))
        finally:
            reporting.cancel()

    async def _run(self, job: Job) -> list[Result]:
        self._job = job
        if self._stopped:
            job.stop()
        return await job.run()
