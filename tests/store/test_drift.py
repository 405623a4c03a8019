from textwrap import dedent

import pytest

from tests.store.board import CITIES, TEMPLATE, TRADES, Board, current, gone, news
from tests.support.web import Visit
from webmine.history.health import health

COLUMNS = "title, company, city, salary"


@pytest.fixture
def board(project, serve):
    project.write("rules/s/jobs.yaml", "# Mine" + dedent(TEMPLATE))
    project.crawl((board := Board(serve)).url)
    return board


def test_a_field_that_empties_is_held_named_and_repaired(project, board):
    before = current(project, COLUMNS)
    board.layout = "renamed"
    for _ in range(2):
        assert "jobs: the field 'salary' is empty in 10 of 10" in project.crawl(board.url, status=1)
        assert (current(project, COLUMNS), news(project)) == (before, [])
    with project.database() as database, database.reading() as connection:
        assert [(each.fill["salary"], each.drift[0].field) for each in health(connection)] == [(1, "salary")]

    board.jobs[0]["salary"] = "£1 a year"
    project.crawl(board.url, status=1)
    written = (path := project.folder / "rules/s/jobs.yaml").read_text("utf-8")
    (proposed,) = project.json("rules", "repair", "--site", "s", status=1)
    assert (proposed["fields"]["salary"], path.read_text("utf-8")) == ({"shown": 9, "before": 0, "after": 9}, written)
    project.run("rules", "repair", "--site", "s", "--yes")
    assert news(project) == [("changed", "Baker", "salary", "£20,000 a year", "£1 a year")]
    assert path.read_text("utf-8").startswith("# Mine")


def test_a_field_that_changes_shape_is_held_until_confirmed(project, board):
    for job in board.jobs.values():
        job["salary"] = "Sign in to see"
    assert "'salary' holds another kind of value" in project.crawl(board.url, status=1)
    assert "No rule was found" in project.run("rules", "repair", "--site", "s", "--yes", status=1)
    assert project.json("changes", "--confirm", "--site", "s")["changed"] == 10
    project.crawl(board.url)
    assert set(project.column("SELECT salary FROM jobs")) == {"Sign in to see"}


def test_a_few_pages_that_lose_a_field_are_drift_only_if_they_still_show_it(project, board):
    for number in range(3):
        page = board.web.fallback(Visit(f"/job/{number}", {}, 0))
        board.broken[f"/job/{number}"] = page.replace("class=pay", "class=wage")
    assert "'salary' is empty in 3 of 3" in project.crawl(board.url, status=1)
    board.broken = {"/job/5": "<h1 class=title>Not found</h1>"}
    for number in range(3):
        board.jobs[number]["salary"] = ""
    project.crawl(board.url)
    assert [each[2] for each in news(project)] == ["salary"] * 3


def test_a_rise_for_everyone_is_no_drift(project, board):
    for number, job in board.jobs.items():
        job["salary"] = f"£{50 + number},000 a year"
    board.jobs[0]["company"] = ""
    project.crawl(board.url)
    assert len(news(project)) == 11


def test_a_redesign_that_changes_every_address_is_repaired(project, board):
    before = current(project, f"{COLUMNS}, first_seen")
    board.layout, board.prefix = "new", "/careers/view/"
    project.crawl(board.url, status=1)
    project.run("rules", "repair", "--site", "s", "--yes")
    assert (current(project, f"{COLUMNS}, first_seen"), gone(project), news(project)) == (before, [], [])


def test_a_maintenance_page_teaches_nothing_and_passes(project, board):
    board.broken["*"] = "<h1>Back soon</h1>"
    project.crawl(board.url, status=1)
    assert "No new page shows" in project.run("rules", "repair", "--site", "s", "--yes", status=1)
    board.broken = {}
    project.crawl(board.url)
    assert (len(current(project)), news(project)) == (10, [])


def test_a_table_that_gains_a_column_makes_up_no_records(project, serve):
    def table(row, count=6):
        return "<table>" + "".join(row.format(n, TRADES[n], CITIES[n % 5]) for n in range(count)) + "</table>"

    project.write(
        "rules/s/jobs.yaml", "fields: [title, city]\nrules: [{each: //tr, select: {title: 'td[1]', city: 'td[2]'}}]"
    )
    web = serve({"/": table("<tr><td>{1}<td>{2}")})
    project.crawl(web.url)
    before = current(project, "title, city, first_seen")
    web.routes["/"] = table("<tr><td>{0}<td>{1}<td>{2}", 7)
    project.crawl(web.url, status=1)
    assert (current(project, "title, city, first_seen"), news(project)) == (before, [])
    project.run("rules", "repair", "--site", "s", "--yes")
    assert [row for row in current(project, "title, city, first_seen") if row[0] != "Farrier"] == before
    assert news(project) == [("new", "Farrier")]


def test_what_is_held_outlasts_an_edit_to_another_template(project, board):
    before = current(project, COLUMNS)
    for job in board.jobs.values():
        job["salary"] = "Sign in to see"
    project.crawl(board.url, status=1)
    project.write("rules/s/notes.yaml", "fields: [note]\nrules: [{select: {note: //aside}}]")
    assert "'salary' holds another kind of value" in project.replay(status=1)
    assert current(project, COLUMNS) == before


def test_an_error_page_overwrites_nothing_though_the_rules_have_changed(project, board):
    before = current(project, COLUMNS)
    board.broken = {"/job/5": "<h1 class=title>Not found</h1>"}
    project.write("rules/s/jobs.yaml", TEMPLATE.replace("//h1[@class='title']", "//h1"))
    project.crawl(board.url)
    assert (current(project, COLUMNS), news(project)) == (before, [])
