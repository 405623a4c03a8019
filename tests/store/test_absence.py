"""A record is gone on evidence, and only then."""

import pytest

from tests.store.board import TEMPLATE, TRADES, Board, current, gone, news
from tests.support.project import crawl_arguments
from tests.support.web import Reply, redirect


@pytest.fixture
def board(project, serve):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl((board := Board(serve)).url)
    return board


def test_a_pass_that_missed_part_of_the_site_is_no_evidence(project, board):
    del board.jobs[8]
    project.crawl(board.url, max_pages=7)
    project.crawl(board.url, max_depth=1)
    project.crawl(board.url, exclude="list3")
    project.crawl(board.web.origin + "/list3")
    project.replay()
    assert gone(project) == []
    project.crawl(board.url)
    assert news(project) == [("gone", "Brewer")]


def test_nor_is_one_that_was_resumed(project, board):
    del board.jobs[8]
    with project.start(*crawl_arguments(board.url)) as crawl:
        board.web.routes["/list3"] = lambda visit: crawl.kill()
        crawl.communicate()
    board.web.routes.clear()
    assert "resumed" in project.crawl(board.url)
    assert gone(project) == []


@pytest.mark.parametrize("failure", [Reply("No", 403), Reply("No", 404), "<p>Try again later", redirect("/list1")])
def test_nor_is_one_in_which_a_list_failed(project, board, failure):
    board.broken["/list3"] = failure
    project.crawl(board.url)
    assert (gone(project), news(project)) == ([], [])


def test_a_page_that_fails_keeps_its_values_and_a_record_can_come_back(project, board):
    board.broken = {"/job/1": Reply("No", 403), "/job/2": Reply("No", 410)}
    board.jobs[3]["listed"] = False
    for _ in range(2):
        project.crawl(board.url)
        assert gone(project) == ["Mason", "Weaver"]
    assert ("Potter", "Birch Works") in current(project, "title, company")
    board.broken, board.jobs[3]["listed"] = {}, True
    project.crawl(board.url)
    assert (gone(project), news(project)) == ([], [("back", "Mason"), ("back", "Weaver")])


def test_a_mass_disappearance_is_held_until_it_is_confirmed(anywhere, serve):
    project, board = anywhere, Board(serve)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(board.url)
    board.jobs = {0: board.jobs[0], 1: board.jobs[1]}
    assert "jobs: 8 of 10 records have vanished" in project.crawl(board.url, status=1)
    project.replay(status=1)
    assert gone(project) == []
    assert project.json("changes", "--confirm", "--site", "s") == {"new": 0, "changed": 0, "gone": 8}
    assert (current(project), len(project.xml().findall("record"))) == (["Baker", "Potter"], 2)
    assert project.column("SELECT problem FROM runs ORDER BY id")[-1] is None


def test_records_follow_their_pages_to_new_addresses(project, board):
    first_seen = project.rows("SELECT title, first_seen FROM jobs ORDER BY title")
    board.broken = {"/job/0": redirect("/job/000")}
    project.crawl(board.url)
    assert news(project) == []
    board.broken, board.prefix = {}, "/job/00000"
    project.crawl(board.url)
    assert (news(project), project.rows("SELECT title, first_seen FROM jobs ORDER BY title")) == ([], first_seen)


def test_what_left_before_the_first_crawl_with_rules_is_found_gone(project, serve):
    project.crawl((board := Board(serve)).url)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.replay()
    assert (current(project), news(project)) == (sorted(TRADES[:10]), [])
    del board.jobs[0]
    board.jobs[1]["salary"] = "£1 a year"
    project.crawl(board.url)
    assert [each[:2] for each in news(project)] == [("changed", "Potter"), ("gone", "Baker")]
    assert [each["kind"] for each in project.json("changes")] == ["changed", "gone"]
    assert project.json("changes", "--since", "3") == project.json("changes", "--since", "2999-01-01") == []
    assert "salary: £21,000 a year → £1 a year" in project.run("changes", "--since", "7d")
