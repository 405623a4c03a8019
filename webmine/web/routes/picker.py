"""The picker: offers, previews and saving."""

from flask import Blueprint, request
from msgspec import Struct, json, structs

from webmine.errors import InputError
from webmine.extraction.names import field_name
from webmine.store.reading import browsing
from webmine.web.bench import bench
from webmine.web.picking import clicks, offers, previews
from webmine.web.picking.draft import Click, Draft, Field

routes = Blueprint("picker", __name__, url_prefix="/api/sites/<site>/picker")


class _Clicked(Struct):
    draft: Draft
    click: Click


class _Naming(Struct):
    label: str
    others: list[Field]


@routes.get("/page")
def page(site: str) -> dict[str, object]:
    """Reads the page and its neighbours now, so that the first click need not."""
    with bench().database.reading() as connection:
        url = request.args.get("url") or browsing.first_page(connection, site)
    if not url:
        return {"url": None}
    cache = bench().cache(site)
    url = cache.archived(url).url or url
    return {"url": url, "similar": [each.url for each in cache.neighbours(url)]}


@routes.get("/offers")
def offered(site: str) -> list[dict[str, object]]:
    cache, url = bench().cache(site), request.args["url"]
    found = bench().learner.run(offers.described, cache, url, ticket=object())
    cache.discovered = {url: [record for offer in found for record in offer.records]}
    return [structs.asdict(offer) | {"count": len(offer.records), "records": offer.records[:1]} for offer in found]


@routes.post("/start")
def start(site: str) -> dict[str, object]:
    """The fields of the template or offer that a draft starts from, and a page to show it on."""
    cache, draft = bench().cache(site), _draft()
    template = bench().learner.run(previews.starting_point, cache, draft)
    if not template:
        raise InputError("Name a template or an offer to start from.")
    samples = (each.page for each in template.samples if each.records and each.page and "://" in each.page)
    with bench().database.reading() as connection:
        page = next(samples, None) or browsing.page_of_template(connection, site, template.name)
    draft.fields = [Field(name, name) for name in template.fields]
    cache.learned.append((draft, template))
    return {"fields": draft.fields, "page": page}


@routes.post("/click")
def click(site: str) -> dict[str, object]:
    cache, asked = bench().cache(site), json.decode(request.data, type=_Clicked)
    return {"pick": clicks.interpret(cache, asked.draft, asked.click)}


@routes.post("/name")
def name(site: str) -> dict[str, str]:
    """The valid field name that is nearest to what was typed."""
    asked = json.decode(request.data, type=_Naming)
    return {"name": field_name(asked.label, "text", {each.name: each.type or "text" for each in asked.others})}


@routes.post("/sketch")
def sketch(site: str) -> previews.Preview:
    return previews.provisional(bench().cache(site), _draft())


@routes.post("/preview")
def preview(site: str) -> previews.Preview:
    cache, draft = bench().cache(site), _draft()
    template, found = bench().learner.run(previews.learned, cache, draft, ticket=object())
    cache.learned.append((draft, template))
    return found


@routes.post("/save")
def save(site: str) -> dict[str, str]:
    name = request.args["name"]
    path = bench().learner.run(previews.save, bench().cache(site), _draft(), name)
    bench().mine_again(site)
    return {"template": name, "path": str(path)}


def _draft() -> Draft:
    return json.decode(request.data, type=Draft)
