"""Moved to webmine.command: Scrapy takes any class defined in this package for a command."""

from webmine.command import WebmineCommand

__all__ = ["WebmineCommand"]
