"""A small invented job board, for a first crawl with no network.

The server listens on any free port. A client that uses the port as its HTTP proxy for `ORIGIN` sees the same URLs in
every run.
"""

from webmine.demo.server import serve

ORIGIN = "http://demo.localhost"

__all__ = ["ORIGIN", "serve"]
