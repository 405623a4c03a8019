"""The Flask application: its routes, its files, and how errors are shown."""

import logging
from importlib.resources import files
from typing import Any

import msgspec
from flask import Flask, Response, abort, request
from flask.json.provider import JSONProvider
from werkzeug.exceptions import HTTPException

from webmine.errors import InputError, WebmineError
from webmine.web.bench import Bench
from webmine.web.guard import protect
from webmine.web.routes import archive, pages, picker, record, records, repairs, reports, sites

logger = logging.getLogger(__name__)
MAX_REQUEST_BYTES = 2 << 20
# The system's own table may call a script text/plain, as on Windows.
_TYPES = {"css": "text/css", "html": "text/html", "js": "text/javascript", "svg": "image/svg+xml"}


class _Json(JSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return msgspec.json.encode(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return msgspec.json.decode(s)


def create_app(bench: Bench, token: str | None = None) -> Flask:
    app = Flask(__name__, static_folder=None, root_path=".")
    app.json, app.extensions["bench"] = _Json(app), bench
    protect(app, token)
    for screen in (sites, picker, records, record, repairs, pages, reports, archive):
        app.register_blueprint(screen.routes)
    app.add_url_rule("/", "index", lambda: _static("index.html"))
    app.add_url_rule("/static/<path:name>", "static", _static)
    app.register_error_handler(Exception, _explained)
    return app


def _static(name: str) -> Response:
    *folders, file = parts = name.split("/")
    stem, _, suffix = file.partition(".")
    found = files("webmine.web").joinpath("static", *parts)
    if not (suffix in _TYPES and all(part.isidentifier() for part in (*folders, stem)) and found.is_file()):
        abort(404)
    return Response(found.read_bytes(), mimetype=_TYPES[suffix])


def _explained(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, str(error.description)
    elif isinstance(error, WebmineError | OSError | msgspec.DecodeError):
        status, message = 400 if isinstance(error, InputError | msgspec.DecodeError) else 500, str(error)
    else:
        logger.error("Unexpected error in %s", request.path, exc_info=error)
        status, message = 500, f"Unexpected error: {error!r}. Nothing was lost; please report it."
    response = Response(message, status, mimetype="text/plain")
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'"  # it may be shown in a frame
    return response
