"""Who may talk to the workbench: its own pages, in a browser on this machine or one that has the token."""

import re
from hashlib import sha256
from hmac import compare_digest

from flask import Flask, Response, abort, redirect, request
from werkzeug import Response as AnyResponse

_LOOPBACK = re.compile(r"(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def protect(app: Flask, token: str | None) -> None:
    app.before_request((lambda: _check_token(token)) if token else _check_host)
    app.before_request(_check_origin)
    app.after_request(_with_headers)


def _check_host() -> None:
    """A site can point its own name at 127.0.0.1, but the browser then sends that name."""
    if not _LOOPBACK.fullmatch(request.headers.get("Host", "")):
        abort(403, "The workbench answers only to localhost. Open the address that webmine ui printed.")


def _check_token(token: str) -> AnyResponse | None:
    # Cookies ignore ports, so each workbench on a host needs a name of its own.
    cookie = f"webmine-{sha256(request.host.encode()).hexdigest()[:8]}"
    proof = sha256(token.encode()).hexdigest()
    if compare_digest(request.args.get("token", "").encode(), token.encode()):
        response = redirect("/")
        response.set_cookie(cookie, proof, httponly=True, samesite="Lax")
        return response
    if not compare_digest(request.cookies.get(cookie, "").encode(), proof.encode()):
        abort(401, "This workbench needs its token. Open the whole address that webmine ui printed.")
    return None


def _check_origin() -> None:
    origin, asker = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    is_foreign = origin.partition("://")[2] != request.headers.get("Host") if origin else False
    if is_foreign or (asker not in ("same-origin", "none") and request.path != "/"):
        abort(403, "Only the workbench's own pages may ask for this.")
    # No form, image or link can add a header, so no archived page can reach these.
    if request.path.startswith("/api/") and "X-Webmine" not in request.headers:
        abort(403, "A request to the workbench's API needs the header X-Webmine.")


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
