"""Commands forked from a process that has already imported webmine, which is most of what a small crawl costs."""

import multiprocessing
import os
import sys
from functools import cache
from pkgutil import walk_packages

from tests.support.project import ROOT, Project

PACKAGES = "archive commands crawl extraction finishing history page passes pipelines running spiders store text"
FORKS = "forkserver" in multiprocessing.get_all_start_methods()


class WarmProject(Project):
    def run(self, *arguments, status=0, **options):
        if options or self.launcher != ["-m", "webmine"] or not FORKS:
            return super().run(*arguments, status=status, **options)
        context, log = multiprocessing.get_context("forkserver"), self.folder / ".output"
        context.set_forkserver_preload([__name__, "pytest", "scrapy.cmdline", "scrapy.crawler", *_modules()])
        process = context.Process(target=_command, args=(list(map(str, arguments)), self.folder, self.env, log))
        process.start()
        process.join(180)
        process.kill()
        assert process.exitcode == status, log.read_text("utf-8")
        return log.read_text("utf-8")


@cache
def _modules():
    folders = {f"webmine.{name}.": [str(ROOT / "webmine" / name)] for name in PACKAGES.split()}
    return [each.name for prefix, paths in folders.items() for each in walk_packages(paths, prefix)]


def _command(arguments, folder, environment, log):
    from webmine.__main__ import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("wb") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8")
    sys.argv = ["webmine", *arguments]
    main()
