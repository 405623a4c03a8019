"""Ranked full-text search of pages and records, on each database's own index."""

from webmine.store.search.finding import Hit, search
from webmine.store.search.indexing import backlog, catch_up

__all__ = ["Hit", "backlog", "catch_up", "search"]
