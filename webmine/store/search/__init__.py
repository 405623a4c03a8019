"""Ranked full-text search of pages and records, on each database's own index.

A crawl only queues what it writes, in `store.unindexed`. `indexing` reads those `contents`, cuts them into `terms` and
gives them to one of the `engines`. `finding` answers a search, with `snippets`.
"""

from webmine.store.search.finding import Hit, search
from webmine.store.search.indexing import backlog, catch_up

__all__ = ["Hit", "backlog", "catch_up", "search"]
