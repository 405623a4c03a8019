import pytest

from tests.support.web import redirect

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
