"""Archived pages, with their styles and images. Nothing here fetches anything."""

from collections.abc import Callable
from urllib.parse import quote

from flask import Blueprint, Response, abort, request

from webmine.archive.capture import Capture
from webmine.archive.rewriting import rewrite_css
from webmine.library import Library
from webmine.urls import absolute
from webmine.web.bench import bench
from webmine.web.replay import STYLES, inert_html

routes = Blueprint("archive", __name__, url_prefix="/archive/<site>")


@routes.get("/page")
def page(site: str) -> Response:
    return replayed(site, _archived(site))


@routes.get("/file")
def file(site: str) -> Response:
    capture = _archived(site)
    with capture.body:
        content, kind = capture.content(), capture.media_type
    if kind == "text/css" or request.headers.get("Sec-Fetch-Dest") == "style":
        response = Response(rewrite_css(content, capture.url, _relink(site)), content_type="text/css")
    elif kind.startswith("image/") and kind.isascii():
        response = Response(content, content_type=kind)
    else:  # browsers still take this as a font or an image, but never as a page
        response = Response(content, content_type="application/octet-stream")
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    response.headers["Content-Disposition"] = "attachment"
    response.headers["Cache-Control"] = "private, max-age=300"
    return response


def replayed(site: str, capture: Capture) -> Response:
    with capture.body:
        html = inert_html(Library(bench().workspace, site).read(capture), capture.content(), _relink(site))
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": _policy(site)})


def _archived(site: str) -> Capture:
    url = absolute(request.args["url"])
    capture = url and Library(bench().workspace, site).archived(url)
    return capture or abort(404, f"{request.args['url']} is not in the archive of {site}.")


def _relink(site: str) -> Callable[[str], str]:
    return lambda url: f"/archive/{quote(site)}/file?url={quote(url, safe='')}"


def _policy(site: str) -> str:
    # A policy cannot name an IPv6 address. The rest of the app refuses such requests all the same.
    is_named = "[" not in request.host
    files, ours = (
        f"{request.host}{path}" if is_named else "'self'" for path in (f"/archive/{quote(site)}/file", STYLES)
    )
    return (
        f"sandbox allow-same-origin; default-src 'none'; img-src {files} data:; font-src {files} data:; "
        f"style-src {files} {ours} 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
