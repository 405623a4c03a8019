"""The reports that `analyze` writes."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, request

from webmine.analysis.request import is_about
from webmine.store import sites
from webmine.web.bench import bench

routes = Blueprint("reports", __name__)
# A report quotes crawled text, so it is trusted no more than a crawled page.
_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


@routes.get("/api/sites/<site>/reports")
def listing(site: str) -> list[dict[str, Any]]:
    """The site's own, and those of all sites together. The newest is first."""
    times = {name: path.stat().st_mtime for name, path in _reports().items() if is_about(path.stem, site)}
    return [
        {"name": name, "time": datetime.fromtimestamp(time, UTC)}
        for name, time in sorted(times.items(), key=lambda each: -each[1])
    ]


@routes.post("/api/sites/<site>/report")
def start(site: str) -> dict[str, str]:
    sites.chosen(bench().database, site)
    language = "zh" if request.args.get("language") == "zh" else "en"
    bench().jobs.start(site, "report", ["analyze", f"--site={site}", f"--language={language}"])
    return {"site": site}


@routes.get("/reports/<name>")
def one(name: str) -> Response:
    path = _reports().get(name) or abort(404, f"There is no report {name!r}.")
    response = Response(path.read_bytes(), mimetype="text/html", headers={"Content-Security-Policy": _POLICY})
    if "download" in request.args:
        response.headers["Content-Disposition"] = "attachment"
    return response


def _reports() -> dict[str, Path]:
    return {path.name: path for path in (bench().workspace.data / "reports").glob("*.html")}
