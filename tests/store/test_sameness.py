"""What is no change, and what is the same record."""

from textwrap import dedent

import pytest

from tests.store.board import TEMPLATE, Board
from webmine.extraction import Template, load_template
from webmine.store.sameness.duplicates import fingerprint
from webmine.store.sameness.identity import Identities
from webmine.store.sameness.noise import steady, ticked
from webmine.store.templates import _selectors


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("views", "99", "1,204"),
        ("浏览次数", "99", "1.2万"),
        ("byline", "来源：人事处 浏览次数：99", "来源：人事处 浏览次数：312"),
        ("byline", "By Ann, 99 views", "By Ann, 1.2k views"),
        ("posted", "3 days ago", "2 weeks ago"),
        ("posted", "Today", "Posted 7 days ago"),
        ("posted", "昨天", "8天前"),
    ],
)
def test_what_ticks_is_no_change(name, before, after):
    assert steady(name, before) == steady(name, after)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("seats", "2", "3"),
        ("interviews", "2", "3"),
        ("byline", "人事处 浏览：99", "教务处 浏览：99"),
        ("deadline", "请于2027年前提交", "请于2028年前提交"),
        ("about", "Apply within 3 days", "Apply within 5 days"),
        ("下载", "files/1.pdf", "files/2.pdf"),
        ("about", "每月阅读12本书", "每月阅读15本书"),
        ("title", "浏览器开发 2", "浏览器开发 3"),
    ],
)
def test_other_numbers_are(name, before, after):
    assert steady(name, before) != steady(name, after)


def test_a_value_that_ticks_is_found_again():
    assert ticked("views", "99", "pay 12 views 170") == "170"
    assert ticked("posted", "3 days ago", "pay 12 posted 10 days ago") == "10 days ago"
    assert ticked("seats", "2", "views 170") is None


def test_a_fingerprint_ignores_names_and_spelling_but_not_words():
    def mark(**shown):
        return fingerprint(shown, dict.fromkeys(shown, "text"))

    assert mark(title="C++ 工程师", company="星河科技有限公司") == mark(单位="星河科技", 职位名称="c++工程师")
    assert mark(title="Baker", company="Alder Ltd.") == mark(title="baker", employer="Alder")
    assert mark(title="C 工程师", company="星河") != mark(title="C++ 工程师", company="星河")
    assert mark(title="Baker", city="York") is None


def test_stored_keys_stay_as_they_were_released(tmp_path):
    (path := tmp_path / "jobs.yaml").write_text(dedent(TEMPLATE))
    template, row = load_template(path), {"title": "Baker", "company": "Alder Ltd", "city": "York", "views": "9"}
    row["salary"] = None
    ids = [Identities("s").next(template, url, row) for url in ("http://a/1", None)]
    released = ([1511822019289786193, 6402180587563094520], -5199177574426679923, "-2f3ee177822aee8f")
    assert (ids, fingerprint(row, template.fields), _selectors(template)["title"]) == released


def test_the_same_posting_on_two_sites(anywhere, serve):
    first, second = Board(serve, 4), Board(serve, 3)
    second.jobs[1]["city"] = "Truro"
    for site, board in (("s", first), ("t", second)):
        anywhere.write(f"rules/{site}/jobs.yaml", TEMPLATE)
        anywhere.crawl(board.url, site=site)
    marked = (
        "SELECT site, title, duplicate_of FROM jobs WHERE duplicate_of IS NOT NULL AND gone_at IS NULL ORDER BY title"
    )
    assert anywhere.rows(marked) == [
        ("t", "Baker", f"{first.web.origin}/job/0"),
        ("t", "Weaver", f"{first.web.origin}/job/2"),
    ]
    del first.jobs[0]
    anywhere.crawl(first.url)
    assert [row[1] for row in anywhere.rows(marked)] == ["Weaver"]


def test_when_an_original_changes_its_next_copy_takes_its_place(project, serve):
    boards = {site: Board(serve, 1) for site in "stu"}
    for site, board in boards.items():
        project.write(f"rules/{site}/jobs.yaml", TEMPLATE)
        project.crawl(board.url, site=site)
    boards["s"].jobs[0]["title"] = "Head baker"
    project.crawl(boards["s"].url)
    assert project.column("SELECT duplicate_of FROM jobs ORDER BY site") == [
        None,
        None,
        f"{boards['t'].web.origin}/job/0",
    ]


def test_a_row_may_move_between_lists_but_not_between_files():
    template, row = Template("posts", {"title": "text"}, ()), {"title": "Baker"}
    ids = [Identities("s", url).next(template, None, row) for url in (None, None, "http://a/1.xls", "http://a/2.xls")]
    assert (ids[0] == ids[1], len(set(ids))) == (True, 3)
