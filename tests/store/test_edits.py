"""Editing a template loses nothing, and is no news about the site."""

import shutil

import pytest

from tests.store.board import TEMPLATE, TRADES, Board, current, gone, news

ROWS = """
    fields: {title: text, city: text}
    key: [title]
    rules:
      - each: //tr
        select: {title: '*[1]', city: '*[2]'}
"""
TABLE = "<table><tr><th>Title<th>City<tr><td>Baker<td>Leeds<tr><td>Potter<td>York<tr><td>Mason<td>Bath</table>"


def test_adding_renaming_and_retyping_a_field(anywhere, serve):
    project, board = anywhere, Board(serve, 5)
    first = TEMPLATE.replace("salary: money", "salary: text").replace(", views: integer", "")
    project.write("rules/s/jobs.yaml", first.replace("views: //span[@class='views']", ""))
    project.crawl(board.url)
    del board.jobs[0]
    board.jobs[1]["company"] = "Yew Works"
    project.crawl(board.url)

    project.write("rules/s/jobs.yaml", TEMPLATE.replace("company:", "单位:"))
    board.jobs[2]["salary"] = "£9 a year"
    project.crawl(board.url)
    assert news(project) == [("changed", "Weaver", "salary", "£22,000 a year", "£9 a year")]
    assert project.rows("SELECT 单位, salary_min FROM jobs WHERE gone_at IS NOT NULL") == [("Alder Works", 20000)]
    assert project.column("SELECT views FROM jobs WHERE gone_at IS NULL") == [100] * 4
    assert project.column("SELECT field FROM changes WHERE kind = 'changed' ORDER BY id") == ["单位", "salary"]


def test_a_corrected_selector_is_no_change_even_where_the_page_has_changed(project, serve):
    board = Board(serve, 4)
    project.write("rules/s/jobs.yaml", TEMPLATE.replace("//span[@class='company']", "//p[1]"))
    project.crawl(board.url)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    board.views += 1
    project.crawl(board.url)
    assert (news(project), current(project, "title, company")[0]) == ([], ("Baker", "Alder Works"))


@pytest.mark.parametrize("live", [False, True])
def test_a_new_key_and_a_narrower_rule_leave_no_duplicates(project, serve, live):
    web = serve({"/": TABLE})
    project.write("rules/s/jobs.yaml", ROWS)
    project.crawl(web.url)
    before = project.rows("SELECT title, first_seen, gone_at FROM jobs WHERE title != 'Title' ORDER BY title")
    project.write("rules/s/jobs.yaml", ROWS.replace("[title]", "[title, city]").replace("//tr", "//tr[td]"))
    web.routes["/"] += "<p>Updated"
    project.crawl(web.url) if live else project.replay()
    assert (project.rows("SELECT title, first_seen, gone_at FROM jobs ORDER BY title"), news(project)) == (before, [])
    assert len(project.json("changes", "--since", "0")) == 3


def test_a_rule_that_an_edit_has_broken_is_held(project, serve):
    project.write("rules/s/jobs.yaml", ROWS)
    project.crawl(serve({"/": TABLE}).url)
    project.write("rules/s/jobs.yaml", ROWS.replace("//tr", "//rt"))
    assert "edited rules no longer give" in project.replay(status=1)
    assert len(current(project)) == 4
    project.write("rules/s/jobs.yaml", ROWS)
    project.replay()
    assert (len(current(project)), news(project)) == (4, [])


def test_a_removed_rule_or_template_takes_its_values_along_until_it_returns(project, serve):
    board = Board(serve, 4)
    path = project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(board.url)
    del board.jobs[0]
    project.crawl(board.url)
    lists_only = TEMPLATE.partition("      - urls: /job")[0]
    project.write(
        "rules/s/jobs.yaml",
        lists_only.replace("company: text, city: text, salary: money, views: integer", "city: text"),
    )
    project.replay()
    assert current(project) == sorted(TRADES[1:4])
    path.unlink()
    project.replay()
    assert project.rows("SELECT * FROM records") == []
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.replay()
    assert (gone(project), news(project), current(project, "title, company")[0][1]) == (["Baker"], [], "Damson Works")


def test_an_older_capture_never_overwrites_a_newer_one(project, serve, tmp_path):
    board = Board(serve)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(board.url)
    shutil.copytree(project.data / "warc" / "s", tmp_path / "old")
    board.jobs[0] |= {"salary": "£1 a year", "city": "Truro"}
    del board.jobs[9], board.jobs[8]
    project.crawl(board.url)
    rows = project.rows("SELECT * FROM jobs ORDER BY title")
    project.replay(site="s", source=tmp_path / "old")
    assert (project.rows("SELECT * FROM jobs ORDER BY title"), news(project)) == (rows, [])


def test_a_new_key_reaches_the_rows_of_lists_that_are_no_longer_linked(project, serve):
    web = serve(
        {"/": f"{TABLE}<a href=more>More</a>", "/more": "<table><tr><td>Cooper<td>Hull<tr><td>Miller<td>Ely</table>"}
    )
    project.write("rules/s/jobs.yaml", ROWS)
    project.crawl(web.url)
    web.routes["/"] = TABLE.replace("</table>", "<tr><td>Cooper<td>Hull</table>")
    project.write("rules/s/jobs.yaml", ROWS.replace("[title]", "[title, city]"))
    project.crawl(web.url)
    assert news(project) == [("gone", "Miller")]
    project.write("rules/s/jobs.yaml", ROWS)
    project.replay()
    assert (current(project), gone(project)) == (["Baker", "Cooper", "Mason", "Potter", "Title"], ["Miller"])


@pytest.mark.parametrize("first", ["crawl", "replay", "quota"])
def test_rows_that_are_only_read_differently_are_no_news(anywhere, serve, first):
    """As after an upgrade: the template is the same, but not the text that identifies a row."""
    project = anywhere
    rows = [(trade, "Zürich", f"{number} hours", f"Shift {number}") for number, trade in enumerate(TRADES[:6])]
    rows.append(("Café", "Genève", "½ day", "Soirée"))  # nothing of it stays the same

    def table(_):
        return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows)

    web = serve({"/": "<a href=/list>All the posts</a>", "/list": table})
    project.write(
        "rules/s/jobs.yaml",
        """
        fields: {title: text, city: text, hours: text, shift: text}
        rules: [{each: //tr, select: {title: "td[1]", city: "td[2]", hours: "td[3]", shift: "td[4]"}}]
        """,
    )
    project.crawl(web.url, encoding="latin-1")
    assert "Zürich" not in project.column("SELECT city FROM jobs")
    project.write("rules/s/site.yaml", f"seeds: [{web.url}]")
    project.replay(site="s") if first == "replay" else project.crawl(max_pages=1 if first == "quota" else None)
    assert news(project) == []
    project.crawl()
    assert (news(project), gone(project)) == ([], [])
    assert current(project, "title, city, hours, shift") == sorted(rows)

    rows[0] = ("Miller", "Zürich", "9 hours", "Nights")
    project.crawl(parser="html5lib")
    assert news(project) == [("gone", "Baker"), ("new", "Miller")]
