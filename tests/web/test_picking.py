"""What clicks mean, with no browser."""

import pytest

from webmine.errors import InputError
from webmine.extraction import learn
from webmine.extraction.shown import shown
from webmine.page import read
from webmine.web.picking import clicks, offers, previews
from webmine.web.picking.draft import Click, Draft, Field, Pick, Start
from webmine.web.picking.grouping import examples_of
from webmine.web.picking.marks import locate
from webmine.web.picking.shelf import Numbering, Shelf
from webmine.workspace import Workspace

URL = "http://site.example/"
JOBS = [("Baker", "Leeds"), ("Potter", "York"), ("Welder", "Bath"), ("Tailor", "Hull")]
LISTS = {
    "items": ("<ul>{}</ul>", "<li><i>{1}</i> <a href=/{0}>{0}</a></li>"),
    "table": ("<table><tr><th>Job<th>City{}</table>", "<tr><td><a href=/{0}>{0}</a><td>{1}"),
    "pairs": ("<dl>{}</dl>", "<dt><a href=/{0}>{0}</a><dd>{1}"),
}


class OnePage(Shelf):
    def __init__(self, folder, html):
        super().__init__(Workspace.at(folder / "data", folder / "rules"), "s")
        self._archived = {URL: read(html, URL)}.get


def click(shelf, draft, text, **more):
    elements = enumerate(shelf.archived(draft.page).root.iter("*"))
    node = [number for number, element in elements if text in shown(element)][-1]
    pick = clicks.interpret(shelf, draft, Click(node, **more))
    draft.picks = [*draft.picks, pick]
    draft.fields = draft.fields + [Field(pick.field)] * all(each.name != pick.field for each in draft.fields)
    return pick


def table(preview):
    return [tuple(line.values.values()) for line in preview["lines"] if not line.note]


@pytest.mark.parametrize("layout", LISTS)
def test_fields_may_be_picked_in_any_record(tmp_path, layout):
    around, row = LISTS[layout]
    shelf, draft = OnePage(tmp_path, around.format("".join(row.format(*job) for job in JOBS))), Draft(URL)
    assert click(shelf, draft, "Potter").field == click(shelf, draft, "Baker").field
    assert table(previews.provisional(shelf, draft)) == [(title,) for title, _ in JOBS]
    click(shelf, draft, "Hull")
    assert table(previews.provisional(shelf, draft)) == JOBS
    (example,) = examples_of(shelf, draft, None)
    assert [tuple(record.values()) for record in example.records] == [("Baker",), ("Potter",), ("Tailor", "Hull")]
    preview = previews.learned(shelf, draft)[1]
    assert table(preview) == JOBS
    elements = list(shelf.archived(URL).root.iter("*"))
    assert [tuple(shown(elements[mark.node]) for mark in each.marks) for each in preview["found"]] == JOBS


def test_the_rows_of_a_table_of_facts_are_fields_named_by_their_labels(tmp_path):
    html = (
        "<h1>Note: hiring</h1><table><tr><th>City<td>Leeds<tr><th>Pay<td>900</table><p>学历：本科</p><a href=/x>Go</a>"
    )
    shelf, draft = OnePage(tmp_path, html), Draft(URL)
    for text in ("hiring", "Leeds", "900", "本科"):
        click(shelf, draft, text)
    click(shelf, draft, "Go", take="link")
    expected = {"title": "Note: hiring", "city": "Leeds", "pay": "900", "学历": "本科", "link": f"{URL}x"}
    assert previews.provisional(shelf, draft)["lines"][0].values == expected
    assert previews.learned(shelf, draft)[1]["lines"][0].values == expected


@pytest.mark.parametrize(
    "html", ["<table><tr><td>City<td>Leeds<tr><td>Pay<td>900</table>", "<ul><li>City: Leeds<li>Pay: 900</ul>"]
)
def test_facts_with_different_captions_are_no_list(tmp_path, html):
    shelf, draft = OnePage(tmp_path, html), Draft(URL)
    assert click(shelf, draft, "Leeds").field != click(shelf, draft, "900").field


@pytest.fixture
def shelf(demo):
    return Shelf(Workspace.at(demo.data, demo.folder / "rules"), "demo")


def test_saving_writes_what_learn_writes_and_overwrites_nothing(demo, shelf):
    draft = Draft("http://demo.localhost/en/job-101")
    click(shelf, draft, "London")
    path = previews.save(shelf, draft, "picked")
    demo.run("learn", "typed", "--site", "demo", "--page", draft.page, "location=London")
    assert path.read_text("utf-8") == path.with_name("typed.yaml").read_text("utf-8")
    with pytest.raises(InputError, match="already has"):
        previews.save(shelf, draft, "typed")


def test_doubtful_rows_come_first_until_they_are_vouched_for(shelf):
    draft = Draft("http://demo.localhost/en/job-101")
    click(shelf, draft, "Senior Python Developer")
    click(shelf, draft, "£70,000")
    before = previews.learned(shelf, draft)[1]
    lacking = next(line for line in before["lines"][: before["doubtful"] + 1] if line.doubts == {"salary": "missing"})
    draft.picks += [Pick(lacking.page, "salary"), Pick(lacking.page, "title", text=lacking.values["title"])]
    after = previews.learned(shelf, draft)[1]
    assert (after["records"], after["doubtful"]) == (before["records"], before["doubtful"] - 1)


def test_a_list_and_its_pages_are_previewed_as_one_row_each(shelf):
    draft = Draft("http://demo.localhost/en/jobs")
    for text in ("Senior Python Developer", "Data Analyst", "£70,000"):
        click(shelf, draft, text)
    draft.page = "http://demo.localhost/en/job-101"
    assert [click(shelf, draft, text).field for text in ("Senior Python Developer", "5+ years")] == [
        "title",
        "experience",
    ]
    preview = previews.learned(shelf, draft)[1]
    line = next(each for each in preview["lines"] if each.page == draft.page)
    assert preview["records"] == 32
    assert all(line.values.values())
    assert list(line.listed.values()) == [("http://demo.localhost/en/jobs", 0)]


def test_an_offer_is_taken_with_some_fields_under_new_names(shelf):
    url = "http://demo.localhost/en/jobs"
    offer = offers.described(shelf, url)[0]
    assert offer["follows_links"]
    draft = Draft(url, Start(offer["name"], url), [Field("role", "title"), Field("pay", "salary", "text")])
    template, preview = previews.learned(shelf, draft)
    assert template.fields == {"role": "text", "pay": "text"}
    assert (preview["listed"], preview["failures"]) == (10, [])


def test_a_saved_template_gains_a_field_and_keeps_its_comments(demo, shelf):
    names = list(shelf.template("jobs").fields)
    draft = Draft("http://demo.localhost/en/job-101", Start("jobs"), [Field(name, name) for name in names])
    click(shelf, draft, "About the employer", field="heading")
    assert previews.save(shelf, draft, "jobs").read_text("utf-8").startswith("# The demo's postings")
    assert list(shelf.template("jobs").fields) == [*names, "heading"]


def test_every_record_among_bare_lines_is_marked():
    page = read("<div>Baker - Leeds<br>Potter - York<br>Miller - Hull<br>Cooper - Bath</div>")
    template = learn([(page, [{"title": "Baker", "city": "Leeds"}, {"title": "Potter", "city": "York"}])])
    assert [found.text_of("city") for found in locate(template, page, Numbering(page))] == [
        "Leeds",
        "York",
        "Hull",
        "Bath",
    ]
