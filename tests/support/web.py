"""A real HTTP server on loopback, for sites that tests write."""

import ssl
import threading
import time
from dataclasses import dataclass, field
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

WORDS = "harbour lantern meadow copper violin orchard glacier saddle compass thistle bakery tunnel ember quarry".split()


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    type: str | None = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    raw: bool = False  # the body is the whole response, and the connection closes after it


@dataclass
class Visit:
    path: str
    headers: object
    time: float
    body: bytes = b""
    status: int = 0


def redirect(location, status=302, **headers):
    return Reply(status=status, headers={"Location": location, **headers})


def links(*targets):
    return "".join(f'<a href="{target}">{prose(target, 3)}</a> ' for target in targets)


def prose(seed, words=60):
    random = Random(str(seed))
    return " ".join(random.choice(WORDS) + ("." if number % 10 == 9 else "") for number in range(words))


def article(title, *targets):
    return f"<title>{title}</title><h1>{title}</h1><p>{prose(title)}</p><p>{prose(title * 2)}</p>{links(*targets)}"


class Web:
    """`routes` maps a path to a page, a Reply or a function of the visit. `fallback` answers the rest."""

    def __init__(self, routes=None, fallback=None, host="127.0.0.1", certificate=None, etags=True):
        self.routes, self.fallback, self.etags, self.visits = routes or {}, fallback, etags, []
        self._server = _Server((host, 0), _Handler)
        self._server.web = self
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.origin = f"http{'s' if certificate else ''}://{host}:{self.port}"
        self.url = f"{self.origin}/"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def paths(self):
        return [visit.path for visit in self.visits if visit.path != "/robots.txt"]

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, visit):
        route = self.routes.get(visit.path, None if visit.path == "/robots.txt" else self.fallback)
        reply = route(visit) if callable(route) else route
        if reply is None:
            return Reply("not found", 404)
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, address):
        pass  # clients get killed on purpose


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        web = self.server.web
        visit = Visit(
            self.path, self.headers, time.monotonic(), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        )
        web.visits.append(visit)
        reply = web.answer(visit)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        if reply.raw:
            self.close_connection = True
            self.wfile.writelines([body] if isinstance(body, bytes) else body)
            return
        headers = {"Content-Type": reply.type, **reply.headers}
        visit.status = reply.status
        if web.etags and reply.status == 200:
            headers["ETag"] = f'"{sha1(body).hexdigest()}"'
            if self.headers.get("If-None-Match") == headers["ETag"]:
                visit.status, body = 304, b""
        self.send_response(visit.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass
