"""A small invented job board, for a first crawl with no network.

The server listens on any free port. A client that uses the port as its HTTP proxy for `ORIGIN` sees the same URLs in
every run.
"""

from webmine.demo.server import serve

HOST = "demo.localhost"
ORIGIN = f"http://{HOST}"

__all__ = ["HOST", "ORIGIN", "serve"]
