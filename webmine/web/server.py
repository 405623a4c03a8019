"""Listen, say where, and run until stopped."""

import os
import secrets
import signal
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_address
from threading import Thread
from urllib.parse import quote

from waitress.server import create_server

from webmine.console import say
from webmine.errors import InputError
from webmine.web.app import MAX_REQUEST_BYTES, create_app
from webmine.web.bench import Bench
from webmine.workspace import Workspace

PORT = 8765
_SHORTEST_TOKEN = 16


def serve(workspace: Workspace, host: str, port: int | None, open_browser: bool) -> None:
    with _listen(host, port) as listener, closing(Bench(workspace)) as bench:
        host, port = listener.getsockname()[:2]
        token = token_for(host)
        app = create_app(bench, token)
        server = create_server(app, sockets=[listener], threads=12, max_request_body_size=MAX_REQUEST_BYTES)
        address = address_of(host, port or 0, token)
        say(f"The workbench is at {address}", "Press Ctrl-C to stop it.")
        sys.stdout.flush()
        if open_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run()


def token_for(host: str) -> str | None:
    """Loopback needs none, unless the user has set one."""
    token = os.environ.get("WEBMINE_TOKEN", "").strip()
    if 0 < len(token) < _SHORTEST_TOKEN:
        raise InputError(f"WEBMINE_TOKEN is too easy to guess. Use {_SHORTEST_TOKEN} characters or more, or unset it.")
    return token or (None if ip_address(host).is_loopback else secrets.token_urlsafe(24))


def address_of(host: str, port: int, token: str | None) -> str:
    name = socket.gethostname() if ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/" + (f"?token={quote(token, safe='')}" if token else "")


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}: {error.strerror}. Choose another --port or --host.") from None
