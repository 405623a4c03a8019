"""Serves the demo site on loopback."""

import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

from webmine.demo.site import build


@contextmanager
def serve() -> Iterator[int]:
    """Serve the site from a thread, and yield the port."""
    with _Server() as server:
        thread = Thread(target=server.run, name="webmine-demo", daemon=True)
        thread.start()
        try:
            yield server.server_address[1]
        finally:
            server.stop()
            thread.join()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128  # a crawler opens all its connections at once

    def __init__(self) -> None:
        self.site = build()
        self.stopped = False
        super().__init__(("127.0.0.1", 0), _Handler)

    def run(self) -> None:
        while not self.stopped:
            self.handle_request()

    def stop(self) -> None:
        """Wake the loop with a last connection; `shutdown` would wait for its next poll."""
        self.stopped = True
        with suppress(OSError):
            socket.create_connection(self.socket.getsockname()).close()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # a client may hang up at any time
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def _send_head(self) -> bytes:
        """Send the status and headers, and return the body that belongs to them."""
        target = urlsplit(self.path)._replace(scheme="", netloc="").geturl()
        resource = self.server.site.get(target or "/")
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        if resource.etag in self.headers.get("If-None-Match", ""):
            self._send(HTTPStatus.NOT_MODIFIED, {"ETag": resource.etag})
            return b""
        headers = {"ETag": resource.etag, "Content-Type": resource.content_type, "Content-Length": len(resource.body)}
        self._send(HTTPStatus.OK, headers)
        return resource.body

    def _send(self, status: HTTPStatus, headers: Mapping[str, object]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass
