"""What clicks mean, with no browser."""

import pytest

from webmine.errors import InputError
from webmine.extraction import learn
from webmine.extraction.shown import shown
from webmine.page import read
from webmine.web.picking import clicks, offers, previews
from webmine.web.picking.cache import Numbering, SiteCache
from webmine.web.picking.draft import Click, Draft, Field, Pick, Start
from webmine.web.picking.grouping import examples_of
from webmine.web.picking.marks import locate
from webmine.workspace import Workspace

URL = "http://site.example/"
JOBS = [("Baker", "Leeds"), ("Potter", "York"), ("Welder", "Bath"), ("Tailor", "Hull")]
LISTS = {
    "items": ("<ul>{}</ul>", "<li><i>{1}</i> <a href=/{0}>{0}</a></li>"),
    "table": ("<table><tr><th>Job<th>City{}</table>", "<tr><td><a href=/{0}>{0}</a><td>{1}"),
    "pairs": ("<dl>{}</dl>", "<dt><a href=/{0}>{0}</a><dd>{1}"),
}


class OnePage(SiteCache):
    def __init__(self, folder, html):
        super().__init__(Workspace.at(folder / "data", folder / "rules"), "s")
        self._archived = {URL: read(html, URL)}.get


def click(cache, draft, text, **more):
    elements = enumerate(cache.archived(draft.page).root.iter("*"))
    node = [number for number, element in elements if text in shown(element)][-1]
    pick = clicks.interpret(cache, draft, Click(node, **more))
    draft.picks = [*draft.picks, pick]
    draft.fields = draft.fields + [Field(pick.field)] * all(each.name != pick.field for each in draft.fields)
    return pick


def table(preview):
    return [tuple(line.values.values()) for line in preview["lines"] if not line.note]


@pytest.mark.parametrize("layout", LISTS)
def test_fields_may_be_picked_in_any_record(tmp_path, layout):
    around, row = LISTS[layout]
    cache, draft = OnePage(tmp_path, around.format("".join(row.format(*job) for job in JOBS))), Draft(URL)
    assert click(cache, draft, "Potter").field == click(cache, draft, "Baker").field
    assert table(previews.provisional(cache, draft)) == [(title,) for title, _ in JOBS]
    click(cache, draft, "Hull")
    assert table(previews.provisional(cache, draft)) == JOBS
    (example,) = examples_of(cache, draft, None)
    assert [tuple(record.values()) for record in example.records] == [("Baker",), ("Potter",), ("Tailor", "Hull")]
    preview = previews.learned(cache, draft)[1]
    assert table(preview) == JOBS
    elements = list(cache.archived(URL).root.iter("*"))
    assert [tuple(shown(elements[mark.node]) for mark in each.marks) for each in preview["found"]] == JOBS


def test_a_second_click_on_a_value_adds_no_field_unless_one_is_asked_for(tmp_path):
    cache, draft = OnePage(tmp_path, "<h1>Baker</h1><p>Leeds, full time"), Draft(URL)
    assert [click(cache, draft, "Baker").field for _ in range(2)] == ["title", "title"]
    assert click(cache, draft, "Baker", is_new=True).field == "title_2"


def test_the_rows_of_a_table_of_facts_are_fields_named_by_their_labels(tmp_path):
    html = (
        "<h1>Note: hiring</h1><table><tr><th>City<td>Leeds<tr><th>Pay<td>900</table><p>学历：本科</p><a href=/x>Go</a>"
    )
    cache, draft = OnePage(tmp_path, html), Draft(URL)
    for text in ("hiring", "Leeds", "900", "本科"):
        click(cache, draft, text)
    click(cache, draft, "Go", take="link")
    expected = {"title": "Note: hiring", "city": "Leeds", "pay": "900", "学历": "本科", "link": f"{URL}x"}
    assert previews.provisional(cache, draft)["lines"][0].values == expected
    assert previews.learned(cache, draft)[1]["lines"][0].values == expected


@pytest.mark.parametrize(
    "html", ["<table><tr><td>City<td>Leeds<tr><td>Pay<td>900</table>", "<ul><li>City: Leeds<li>Pay: 900</ul>"]
)
def test_facts_with_different_captions_are_no_list(tmp_path, html):
    cache, draft = OnePage(tmp_path, html), Draft(URL)
    assert click(cache, draft, "Leeds").field != click(cache, draft, "900").field


@pytest.fixture
def cache(demo):
    return SiteCache(Workspace.at(demo.data, demo.folder / "rules"), "demo")


def test_saving_writes_what_learn_writes_and_overwrites_nothing(demo, cache):
    draft = Draft("http://demo.localhost/en/job-101")
    click(cache, draft, "London")
    path = previews.save(cache, draft, "picked")
    demo.run("learn", "typed", "--site", "demo", "--page", draft.page, "location=London")
    assert path.read_text("utf-8") == path.with_name("typed.yaml").read_text("utf-8")
    with pytest.raises(InputError, match="already has"):
        previews.save(cache, draft, "typed")


def test_doubtful_rows_come_first_until_they_are_vouched_for(cache):
    draft = Draft("http://demo.localhost/en/job-101")
    click(cache, draft, "Senior Python Developer")
    click(cache, draft, "£70,000")
    before = previews.learned(cache, draft)[1]
    lacking = next(line for line in before["lines"][: before["doubtful"] + 1] if line.doubts == {"salary": "missing"})
    draft.picks += [Pick(lacking.page, "salary"), Pick(lacking.page, "title", text=lacking.values["title"])]
    after = previews.learned(cache, draft)[1]
    assert (after["records"], after["doubtful"]) == (before["records"], before["doubtful"] - 1)


def test_a_list_and_its_pages_are_previewed_as_one_row_each(cache):
    draft = Draft("http://demo.localhost/en/jobs")
    for text in ("Senior Python Developer", "Data Analyst", "£70,000"):
        click(cache, draft, text)
    draft.page = "http://demo.localhost/en/job-101"
    assert [click(cache, draft, text).field for text in ("Senior Python Developer", "5+ years")] == [
        "title",
        "experience",
    ]
    preview = previews.learned(cache, draft)[1]
    line = next(each for each in preview["lines"] if each.page == draft.page)
    assert preview["records"] == 32
    assert all(line.values.values())
    assert list(line.listed.values()) == [("http://demo.localhost/en/jobs", 0)]


def test_an_offer_is_taken_with_some_fields_under_new_names(cache):
    url = "http://demo.localhost/en/jobs"
    offer = offers.described(cache, url)[0]
    assert offer.follows_links
    draft = Draft(url, Start(offer.name, url), [Field("role", "title"), Field("pay", "salary", "text")])
    template, preview = previews.learned(cache, draft)
    assert template.fields == {"role": "text", "pay": "text"}
    assert (preview["listed"], preview["failures"]) == (10, [])


def test_a_saved_template_gains_a_field_and_keeps_its_comments(demo, cache):
    names = list(cache.template("jobs").fields)
    draft = Draft("http://demo.localhost/en/job-101", Start("jobs"), [Field(name, name) for name in names])
    click(cache, draft, "About the employer", field="heading")
    assert previews.save(cache, draft, "jobs").read_text("utf-8").startswith("# The demo's postings")
    assert list(cache.template("jobs").fields) == [*names, "heading"]


def test_every_record_among_bare_lines_is_marked():
    page = read("<div>Baker - Leeds<br>Potter - York<br>Miller - Hull<br>Cooper - Bath</div>")
    template = learn([(page, [{"title": "Baker", "city": "Leeds"}, {"title": "Potter", "city": "York"}])])
    assert [found.text_of("city") for found in locate(template, page, Numbering(page))] == [
        "Leeds",
        "York",
        "Hull",
        "Bath",
    ]
