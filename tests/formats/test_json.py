import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import webmine
from tests.formats.sites import JOBS
from tests.support.web import prose
from webmine.errors import PageError
from webmine.extraction.values import Context, infer_type, typed
from webmine.formats.views import view

LIST = json.dumps({"data": {"list": JOBS[:5]}}, ensure_ascii=False)


def titles(jobs):
    return [{"title": job["title"], "city": job["city"]} for job in jobs]


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (LIST, None),
        (LIST.encode("utf-8-sig"), "text/html"),
        (LIST.encode("gbk"), "application/json; charset=gbk"),
        (LIST.encode("utf-16"), "text/plain"),
        (f"/**/ jQuery17_1({LIST});\r\n", "text/javascript"),
        (f"cb && cb({LIST})", "text/javascript"),
        (f")]}}',\n{LIST}", "application/json"),
    ],
)
def test_json_as_servers_send_it(body, content_type):
    page = webmine.read(body, content_type=content_type)
    assert page.kind == "index"
    assert webmine.discover(page) == [[job | {"id": str(job["id"])} for job in JOBS[:5]]]


def test_rules_go_by_keys_whatever_their_order_and_whatever_is_missing():
    def page(rows, url="http://example.org/api/jobs"):
        return webmine.read(json.dumps({"rows": rows}), url)

    rows = [{"aab004": job["title"], "name": job["city"], "firm": {"name": "Acme"}} for job in JOBS[:4]]
    template = webmine.learn([(page(rows), titles(JOBS[:2]))])
    later = [{"firm": {"name": "Acme"}, "aab004": "Cook"}, {"name": "York", "x": 1, "aab004": "Maid"}]
    assert template.extract(page(later)) == [{"title": "Cook", "city": None}, {"title": "Maid", "city": "York"}]
    assert template.extract(page([{"name": "A category"}] * 3, "http://example.org/api/categories")) == []


def test_one_thing_with_prose_is_content():
    thing = {
        "jobTitle": "Cook",
        "publishTime": "2026-03-05 10:00",
        "duty": f"<p>{prose(1)}</p><p>{prose(2)}<script>x</script></p>",
    }
    page = webmine.read(json.dumps({"code": 0, "data": thing}))
    assert (page.kind, page.title, page.published) == ("content", "Cook", "2026-03-05")
    assert page.text == f"{prose(1)}\n{prose(2)}"


def test_numbers_stay_as_written():
    page = webmine.read('{"id": 1234567890123456789012, "price": 9.50}')
    assert [block.text for block in page.blocks] == ["1234567890123456789012", "9.50"]


@pytest.mark.parametrize("text", ["1772668800", "1772700000123", "1772640000000"])
def test_a_timestamp_is_a_date(text):
    assert infer_type("published", [text]) == "date"
    assert infer_type("code", [text]) != "date"
    assert typed("day", "date", text, Context(datetime.now(UTC), None, ""))["day"] == "2026-03-05"


@pytest.mark.parametrize("body", ['{"a": [1, ', '{"a": 1} {"a": 2}', "[" * 200 + "]" * 200, "[" * 100_000])
def test_bad_json_is_refused_with_the_reason(body):
    with pytest.raises(PageError, match=r"damaged JSON|nesting"):
        webmine.read(body, content_type="application/json")


def test_a_page_may_start_like_json():
    assert webmine.read("[1] <p>A footnote</p>", content_type="text/html").root.findtext(".//p") == "A footnote"


TEXTS = st.text(st.characters(exclude_categories=()), max_size=8) | st.sampled_from(
    ["<p>a</p><frameset>", "/a\0b", "<br>"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=12
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(VALUES)
def test_any_json_gives_a_sound_tree(value):
    page = webmine.read(json.dumps({"value": value}))
    etree.fromstring(page.xhtml)
    assert page.text.encode() is not None
    assert isinstance(webmine.discover(page), list)


CARRIERS = [
    lambda data: f'<script id="__NEXT_DATA__" type="application/json">{data}</script>',
    lambda data: f'<script>var a = [1]; window.__STATE__ = {data[:-1]}, "user": undefined}}; start();</script>',
    lambda data: f"<script>window['state'] = JSON.parse({json.dumps(data)})</script>",
    lambda data: f"<div data-page='{data}'></div><script src=a.js></script>",
]


@pytest.mark.parametrize("carry", CARRIERS)
def test_a_list_is_learned_from_the_state_of_an_application(carry):
    def page(jobs):
        return webmine.read(f"<title>Careers</title><div id=app></div>{carry(json.dumps({'jobs': jobs}))}")

    template = webmine.learn([(page(JOBS[:5]), titles(JOBS[:2]))])
    assert template.rules[0].embedded
    assert template.extract(page(JOBS[5:])) == titles(JOBS[5:])
    assert [record["title"] for record in webmine.discover(page(JOBS))[0]] == [job["title"] for job in JOBS]


def posting(job, *before):
    things = [*before, {"@type": "JobPosting", "jobLocation": {"address": {"addressLocality": job["city"]}}}]
    script = f"<script type=application/ld+json>{json.dumps({'@graph': things})}</script>"
    return f"<h1>{job['title']}</h1><p>{prose(job['id'])}</p>{script}"


def test_one_rule_reads_what_is_shown_and_what_is_only_in_json_ld(project):
    project.write("a.html", posting(JOBS[0]))
    project.write("b.html", posting(JOBS[1], {"@type": "Organization", "address": {"addressLocality": "Oslo"}}))
    project.run("learn", "jobs", "--site", "s", "--page", "a.html", f"title={JOBS[0]['title']}", "city=Leeds")
    assert "embedded: true" in (project.folder / "rules/s/jobs.yaml").read_text("utf-8")
    output = project.run("extract", "jobs", "--site", "s", "b.html")
    assert JOBS[1]["title"] in output
    assert "合肥" in output


def test_what_a_page_shows_is_preferred():
    assert not webmine.learn([(webmine.read(posting(JOBS[0]) + "<b>Leeds</b>"), titles(JOBS[:1]))]).rules[0].embedded


def test_a_script_may_be_named_as_json_ld_is():
    scripts = (
        '<script id="ld+json" type=application/json>1</script><script type=application/ld+json>{"a": "b"}</script>'
    )
    assert view(webmine.read(scripts), embedded=True).root.xpath("//*[@field='a']/text()") == ["b"]


def test_json_past_the_size_limit_is_refused():
    with pytest.raises(PageError, match="32 MB"):
        webmine.read(b'["' + b"a" * (33 << 20) + b'"]')
