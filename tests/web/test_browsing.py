"""Tables and pages through the API."""

import re
from importlib.resources import files
from io import BytesIO

import pytest
from lxml import etree
from openpyxl import load_workbook

from tests.web.helpers import TEMPLATE, Board


@pytest.fixture
def anywhere(project, database_url):
    project.env["WEBMINE_DATABASE"] = database_url
    return project


def test_filtering_sorting_and_downloading_on_each_database(anywhere, api, serve):
    board = Board()
    board.jobs["/job/1"] |= {"title": "100%_陶工", "pay": "ask"}
    anywhere.write("rules/s/jobs.yaml", TEMPLATE.replace("city:", "城市:"))
    anywhere.crawl(serve(fallback=board).url)

    def titles(**query):
        return [row["values"]["title"] for row in api.get("sites/s/tables/jobs", **query)["rows"]]

    assert titles(sort="pay")[:2] == ["Baker", "Welder"]
    assert titles(sort="-pay")[::11] == ["Mason", "100%_陶工"]
    assert titles(q="%_") == titles(q="陶工 YORK") == ["100%_陶工"]
    assert titles(sort="title", **{"f.pay": ">= 1,500", "f.城市": "=Leeds"}) == ["Farrier", "Florist"]
    assert titles(state="gone") == titles(page=1) == []
    assert "Write it like > 8000" in api.get("sites/s/tables/jobs", 400, **{"f.pay": "> lots"})
    with api.client.get("/download/s/jobs.xlsx?f.城市=leeds&sort=-pay") as response:
        rows = list(load_workbook(BytesIO(response.data)).active.values)
    assert [row[2:5] for row in rows[:2]] == [("title", "城市", "pay"), ("Farrier", "Leeds", 2100)]
    assert len(rows) == 4
    assert api.get("sites/s/pages", q="/job/1")["total"] == 3
    assert api.get("sites/s/picker/page")["url"].endswith("/")


def test_dates_and_money_compare_by_value(demo, api):
    found = api.get("sites/demo/tables/jobs", **{"f.posted": ">= 2026年12月17日", "f.salary": "< 100000"})
    sql = "SELECT count(*) FROM jobs WHERE posted >= '2026-12-17' AND coalesce(salary_min, salary_max) < 100000"
    assert 0 < found["total"] == demo.column(sql)[0]
    assert [len(api.get("sites/demo/tables/jobs", page=page)["rows"]) for page in (0, 1)] == [50, 14]


def test_a_page_is_found_and_shown_with_its_xml(demo, api):
    hit = api.get("sites/demo/pages", q="billing service")["rows"][0]
    page = api.get("sites/demo/page", url=hit["url"])
    assert page["title"] == etree.fromstring(page["xml"]).findtext("title") == "Senior Python Developer"
    assert page["summary"]
    assert page["keywords"]
    found = {kind: api.get("sites/demo/pages", q="python", kind=kind)["total"] for kind in ("", "content", "index")}
    assert found[""] == found["content"] + found["index"] > found["content"] > 0


def test_a_report_is_started_and_listed(demo, api):
    api.post("sites/demo/report", language="zh")
    assert api.idle("demo")["job"]["state"] == "done"
    (report,) = api.get("sites/demo/reports")
    assert api.get("sites/dem/reports") == []
    demo.write("data/reports/all+sites+jobs.html", "")
    assert [each["name"] for each in api.get("sites/other/reports")] == ["all+sites+jobs.html"]
    assert 'lang="zh' in api.client.get(f"/reports/{report['name']}").text


def test_a_mistake_in_a_rule_file_is_shown_with_the_site(demo, api):
    demo.write("rules/demo/broken.yaml", "fields: [")
    site = api.get("sites/demo")
    assert "broken.yaml:" in site["mistake"]
    assert site["pages"] > 0
    assert [(each["name"], each["fields"][0]) for each in site["templates"]] == [("jobs", "title")]
    assert "no site" in api.get("sites/absent", 400)


def test_a_held_disappearance_is_accepted(project, api, serve):
    board = Board()
    web = serve(fallback=board)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(web.url)
    board.jobs = {"/job/0": board.jobs["/job/0"]}
    api.post("sites", {"site": "s"})
    assert api.idle("s")["templates"][0]["drift"]
    assert "review it again" in api.post("sites/s/tables/jobs/repair", status=400, seal="stale")
    assert (
        api.post("sites/s/tables/jobs/confirm")["gone"] == api.get("sites/s/tables/jobs", state="gone")["total"] == 11
    )


def test_a_site_read_from_a_folder_is_mined_again_from_it(project, api):
    project.write("saved/job/2.html", "<h1>Baker</h1><p class=city>Leeds</p>")
    project.replay(site="s", source="saved")
    project.write("rules/s/jobs.yaml", TEMPLATE)
    api.post("sites/s/mine")
    assert api.idle("s")["records"] == {"jobs": 1}
    record = api.get("sites/s/tables/jobs")["rows"][0]["id"]
    assert [mark["text"] for mark in api.get(f"sites/s/records/{record}/marks")["marks"]] == ["Baker", "Leeds"]


def test_both_languages_word_everything_that_the_scripts_say():
    static = files("webmine.web") / "static"
    en, zh = (
        dict(re.findall(r'(?m)^  "?([\w. ]+)"?:\s+"(.*)"', (static / "words" / name).read_text("utf-8")))
        for name in ("en.js", "zh.js")
    )
    folders = [static / "js", static / "js" / "screens", static / "js" / "picker"]
    source = "".join(
        file.read_text("utf-8") for each in folders for file in each.iterdir() if file.name.endswith(".js")
    )
    assert set(re.findall(r'\bt\("([^"]+)"', source)) <= en.keys() == zh.keys()
    assert all(set(re.findall(r"{\w+}", en[key])) == set(re.findall(r"{\w+}", zh[key])) for key in en)
