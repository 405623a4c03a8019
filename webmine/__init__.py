"""Turn a web site into a database."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from webmine.extraction import discover, learn
    from webmine.formats.reading import read
    from webmine.text import keywords, summarize

__version__ = "0.2.0"
__all__ = ["discover", "keywords", "learn", "read", "summarize"]

if "SCRAPY_PROJECT" in os.environ:
    from webmine.egg import deployed

    # An installed webmine comes before scrapyd's egg on the path, and would make every redeploy change nothing.
    if package := deployed():
        __path__ = [str(package).rstrip("/")]

_HOMES = {
    "read": "formats.reading",
    "summarize": "text",
    "keywords": "text",
    "learn": "extraction",
    "discover": "extraction",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command pays only for the libraries it needs.
    if name not in _HOMES:
        raise AttributeError(f"module 'webmine' has no attribute {name!r}")
    return getattr(import_module(f"webmine.{_HOMES[name]}"), name)
