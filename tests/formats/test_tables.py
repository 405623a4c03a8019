import pytest

import webmine
from tests.formats import files
from tests.formats.files import HEADER, laid_out, posts
from tests.support.web import Reply, links
from webmine.formats.views import view


def records(rows):
    return [{"unit": row[1], "title": row[2], "major": row[5]} for row in rows]


def test_an_html_table_with_merged_cells_gives_whole_records():
    first, second = (webmine.read(files.html(*laid_out(posts(start, 8)))) for start in (0, 20))
    xhtml = first.xhtml
    template = webmine.learn([(first, records(posts(0, 2)))])
    assert template.extract(second) == records(posts(20, 8))
    assert webmine.discover(second)[0][:8] == [dict(zip(HEADER, row, strict=True)) for row in posts(20, 8)]
    assert first.xhtml == xhtml


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td>姓名<td>张三<td rowspan=3>照片<tr><td>性别<td>男<tr><td>籍贯<td>合肥",
        "<tr><td rowspan=2><img src=a.png><td>One<tr><td>Text<tr><td rowspan=2><img src=b.png><td>Two<tr><td>More",
        "<tr><td rowspan=2>Menu<td>Banner<tr><td><table><tr><td>Story</table>",
        "<tr><th>A<th>B<tr><td rowspan=65534 colspan=1000>x" + "<tr>" * 5000,
    ],
    ids=["form", "cards", "layout", "vast"],
)
def test_other_tables_are_left_alone(rows):
    page = webmine.read(f"<table>{rows}</table>")
    assert view(page) is page


def test_a_rule_from_one_sheet_reads_those_like_it_and_no_others():
    template = webmine.learn([(webmine.read(files.xlsx(*laid_out(posts(0, 4)))), records(posts(0, 2)))])
    moved = [["备注", *row[::-1]] if row is HEADER else ["", *row[::-1]] for row in [HEADER, *posts(8, 3)]]
    assert template.extract(webmine.read(files.word(moved))) == records(posts(8, 3))
    hired = [["序号", "姓名", "岗位名称"], ["1", "某甲", "会计"], ["2", "某乙", "药剂师"]]
    assert template.extract(webmine.read(files.xlsx(hired))) == []


def test_the_commands_take_files_on_disk(project):
    (project.folder / "岗位.xlsx").write_bytes(files.xlsx(*laid_out(posts(0, 4))))
    project.write("posts.csv", "\n".join(map(",".join, [HEADER, *posts(4, 2)])))
    shown = project.json("show", "岗位.xlsx")
    assert (shown["kind"], shown["title"], shown["markup_errors"]) == ("file", files.TITLE, [])
    assert shown["summary"]
    values = [f"{name}={value}" for record in records(posts(0, 2)) for name, value in record.items()]
    project.run("learn", "posts", "--site", "s", "--page", "岗位.xlsx", *values)
    assert posts(4, 2)[1][2] in project.run("extract", "posts", "--site", "s", "posts.csv")
    assert "岗位名称" in project.run("discover", "岗位.xlsx")


def test_equal_rows_of_two_files_are_two_records(project, serve):
    table = Reply("Role,City\nCook,Leeds\nMaid,York", type="text/csv")
    project.write("rules/s/jobs.yaml", "fields: [title]\nrules: [{each: '//tr[td]', select: {title: {column: Role}}}]")
    project.crawl(serve({"/": links("/2025.csv", "/2026.csv"), "/2025.csv": table, "/2026.csv": table}).url)
    assert sorted(project.column("SELECT title FROM jobs")) == ["Cook", "Cook", "Maid", "Maid"]
