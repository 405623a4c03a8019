"""The tables. Those that start with webmine_ are our own; docs/database.md describes the rest.

A change here needs a step in `store/migrations.py`.
"""

from webmine.store.schema import analysis
from webmine.store.schema.content import documents, pages, search_entries, unindexed, urls
from webmine.store.schema.crawling import captures, frontier, hosts, open_warcs, runs, sites, version, workers
from webmine.store.schema.defining import metadata
from webmine.store.schema.history import changes, observations, records, templates, withdrawn

__all__ = [
    "analysis",
    "captures",
    "changes",
    "documents",
    "frontier",
    "hosts",
    "metadata",
    "observations",
    "open_warcs",
    "pages",
    "records",
    "runs",
    "search_entries",
    "sites",
    "templates",
    "unindexed",
    "urls",
    "version",
    "withdrawn",
    "workers",
]
