import pytest

from tests.store.board import news
from tests.support.web import Reply, redirect

TEMPLATE = """
    fields: {title: text, city: text, pay: integer}
    key: [title]
    rules:
      - each: //li
        link: a/@href
        select: {title: b, city: i}
      - select: {title: //h1, pay: //em}
"""
LIST = """<ul><li><a href=a>x</a><b>Bak...</b><i>Leeds</i><li><a href=go>x</a><b>Potter</b><i>York</i>
<li><b>Twin</b><i>Bath</i><li><b>Twin</b><i>Hull</i></ul>"""


@pytest.mark.parametrize("first", ["/", "/a"])
def test_list_and_detail_become_one_row_in_either_order(anywhere, serve, first):
    project = anywhere
    project.write("rules/s/jobs.yaml", TEMPLATE)
    web = serve(
        {
            "/": LIST,
            "/a": "<h1>Baker</h1><em>12</em><a href=/>x</a>",
            "/go": redirect("/b"),
            "/b": "<h1>Potter</h1><em>many</em>",
        }
    )
    for _ in range(2):
        project.crawl(web.origin + first)
        assert project.rows("SELECT title, city, pay, pay_text FROM jobs ORDER BY title, city") == [
            ("Baker", "Leeds", 12, "12"),
            ("Potter", "York", None, "many"),
            ("Twin", "Bath", None, None),
            ("Twin", "Hull", None, None),
        ]


def test_a_link_may_redirect_more_than_once(project, serve):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    web = serve({"/": LIST, "/go": redirect("/b"), "/b": redirect("/b/"), "/b/": "<h1>Potter</h1><em>9</em>"})
    for _ in range(2):
        project.crawl(web.url)
        assert project.rows("SELECT city, pay, gone_at FROM jobs WHERE title = 'Potter'") == [("York", 9, None)]
        web.routes["/"] += "<p>Updated"


@pytest.mark.parametrize("options", [{}, {"max_pages": 1}], ids=["fails", "is not reached"])
def test_a_link_that_redirected_names_the_same_record_when_it(project, serve, options):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    web = serve({"/": LIST, "/a": "<h1>Baker</h1>", "/go": redirect("/b"), "/b": "<h1>Potter</h1><em>9</em>"})
    project.crawl(web.url)
    web.routes |= {"/": f"{LIST}<p>Updated", "/go": Reply("No", 403)}
    project.crawl(web.url, **options)
    assert project.rows("SELECT city, pay, gone_at FROM jobs WHERE title = 'Potter'") == [("York", 9, None)]
    assert news(project) == []
