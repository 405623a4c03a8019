import json
from urllib.parse import parse_qs, quote

import pytest
from pydantic import ValidationError

from tests.formats.sites import JOBS, as_json
from tests.support.web import Reply, links, redirect
from webmine.formats.values import Number
from webmine.sites.api import Api, is_named
from webmine.urls import marks_of

URL = "http://example.org/api"


@pytest.mark.parametrize(
    ("given", "first", "second"),
    [
        ({"url": f"{URL}?p=0&n=5", "page": "p"}, "?p=0&n=5", "?p=1&n=5"),
        ({"url": f"{URL}?from=0", "page": "from", "step": 20}, "?from=0", "?from=20"),
        ({"url": URL + "/{page}.json"}, "/1.json", "/2.json"),
        ({"url": URL, "form": "p=1&q=%E4%B8%AD", "page": "p"}, "p=1&q=%E4%B8%AD", "p=2&q=%E4%B8%AD"),
        ({"url": URL, "json": {"p": "{page}"}}, '{"p":1}', '{"p":2}'),
        ({"URL": URL, "JSON": '{"a": {"p": "1"}}', "Page": "p"}, '{"a":{"p":"1"}}', '{"a":{"p":"2"}}'),
    ],
)
def test_pages_count_up(given, first, second):
    api = Api.model_validate(given)
    urls = [api.first, api.after(api.number_of(api.first))]
    assert [next(iter(marks_of(url).values()), url.removeprefix(URL)) for url in urls] == [first, second]
    assert Api.model_validate(api.model_dump(mode="json", exclude_unset=True)).first == api.first


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"page": "p"}, "no parameter 'p'"),
        ({"json": {"p": "x"}, "page": "p"}, "number of the first page"),
        ({"json": "{p: 1}"}, "not JSON"),
        ({"json": {}, "form": {}}, "two bodies"),
        ({"method": "POST"}, "'json' or 'form'"),
        ({"json": {"key": "${KEY}"}}, "Put secrets under"),
        ({"detail": "/job"}, "in braces"),
        ({"detail": "http://{host}/"}, "after the host"),
    ],
)
def test_mistakes_name_the_fix(given, message):
    with pytest.raises(ValidationError, match=message):
        Api.model_validate({"url": URL} | given)


def test_a_record_cannot_change_the_request_that_its_id_goes_in():
    api = Api.model_validate({"url": URL, "detail": {"url": "/one", "json": {"id": "{job.id}", "op": "get"}}})
    for value, body in ((Number("7"), '{"id":7,"op":"get"}'), ("甲-7", '{"id":"甲-7","op":"get"}')):
        url = api.link({"job": {"id": value}})
        assert (marks_of(url), is_named([api], url)) == ({"json": body}, True)
    assert not is_named([api], api.link({"job": {"id": '7","op":"delete'}}))
    assert api.link({"id": "7"}) is None


def test_a_link_cannot_make_a_post(project, serve):
    web = serve({"/": links(f"/delete?webmine.json={quote('{}')}")})
    assert "the api option does not name" in project.crawl(web.url)
    assert web.paths == ["/"]


def test_paging_ends_however_the_api_does(project, serve):
    def answer(visit):
        path, _, query = visit.path.partition("?")
        number = int(parse_qs(query or visit.body.decode())["p"][0])
        rows = JOBS[10 * number - 10 : 10 * number]
        if path == "/moved":
            return redirect(f"/empty/new?p={number}")
        if path == "/markup":
            return f"<p>Page {number}</p>" + "".join(f"<li>{job['title']}" for job in rows)
        if path == "/wraps":
            rows = [job | {"viewCount": len(web.visits)} for job in rows or JOBS[:10]]
        body = json.dumps({"rows": rows, "trace": f"t{visit.time}", "links": [{"url": None, "label": number}]})
        return Reply(f"show({body});", type="text/javascript") if path == "/jsonp" else Reply(body)

    web = serve(fallback=answer)
    apis = [{"url": f"{web.url}{name}?p=1", "page": "p"} for name in ("empty", "wraps", "jsonp", "moved")]
    apis.append({"url": f"{web.url}markup", "form": {"p": 1}, "page": "p"})
    project.write("rules/s/site.yaml", json.dumps({"api": apis}))
    project.crawl()
    asked = [path.partition("?")[0] for path in web.paths]
    assert {path: asked.count(path) for path in asked} == dict.fromkeys(
        ("/empty", "/wraps", "/jsonp", "/moved", "/empty/new", "/markup"), 4
    )


def test_pages_that_are_added_later_are_found(project, serve):
    jobs = JOBS[:10]
    web = serve(fallback=lambda visit: as_json(jobs[10 * (number := int(visit.path[-1])) - 10 : 10 * number]))
    project.crawl(api=json.dumps({"url": web.url + "jobs/{page}"}))
    jobs += JOBS[10:]
    project.crawl()
    assert project.paths() == [f"/jobs/{number}" for number in (1, 2, 3, 4)]


def test_urls_in_json_are_followed(project, serve):
    index = {
        "next": "?page=2",
        "items": [{"url": "/a", "logo": "/a.png", "type": "text/html", "body": "<p><a href=/b>b</a></p>"}],
    }
    web = serve({"/list": as_json(index)}, "<p>Here</p>")
    project.crawl(f"{web.url}list")
    assert sorted(web.paths) == ["/a", "/a.png", "/b", "/list", "/list?page=2"]
