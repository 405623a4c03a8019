"""Sites: their state, and starting and stopping their crawls."""

from typing import Any

from flask import Blueprint, request
from msgspec import Struct, json

from webmine import library, sites
from webmine.web.bench import bench
from webmine.web.overview import details, overview

routes = Blueprint("sites", __name__, url_prefix="/api/sites")


class _Crawl(Struct):
    url: str = ""
    site: str = ""
    max_pages: str = ""
    delay: str = ""


@routes.get("")
def listing() -> list[dict[str, Any]]:
    return overview(bench())


@routes.get("/<site>")
def one(site: str) -> dict[str, Any]:
    return details(bench(), site)


@routes.post("")
def crawl() -> dict[str, str]:
    """Starts a new site by its address, or starts or resumes a known one by its name."""
    asked, workspace = json.decode(request.data, type=_Crawl), bench().workspace
    options = {name: text for name in asked.__struct_fields__ if (text := getattr(asked, name).strip())}
    # Planning here as the crawl will refuses a mistake at once, and gives the site's name.
    name = sites.plan(workspace, options or {"url": ""}, library.remembered(workspace))[0].name
    arguments = [word for option, text in options.items() for word in ("-a", f"{option}={text}")]
    bench().jobs.start(name, "crawl", ["crawl", "site", *arguments])
    return {"site": name}


@routes.post("/<site>/stop")
def stop(site: str) -> dict[str, str]:
    bench().jobs.stop(site)
    return {"site": site}


@routes.post("/<site>/mine")
def mine(site: str) -> dict[str, str]:
    bench().mine_again(site)
    return {"site": site}
