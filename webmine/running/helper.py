"""The entry point of a process that helps another with its crawl."""

import os
import pickle
import sys

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings


def main() -> None:
    spider, settings, arguments = pickle.load(sys.stdin.buffer)
    # Standard output carries the progress, so whatever a user's pipeline prints goes to standard error.
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    process = AsyncCrawlerProcess(Settings(settings | {"LOG_FILE_APPEND": True}))
    process.crawl(spider, **arguments, _reports=reports)
    process.start(install_signal_handlers=False)
    sys.stdout.flush()
    os._exit(0)  # the parent is waiting, and tearing down the interpreter takes long
