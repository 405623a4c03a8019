from tests.store.board import TEMPLATE, TRADES, Board, current, gone, news
from tests.support.web import Reply


def test_four_weeks_of_a_job_board(anywhere, serve):
    project, board = anywhere, Board(serve)
    project.write("rules/s/jobs.yaml", TEMPLATE)

    project.crawl(board.url)
    assert current(project) == sorted(TRADES[:10])
    assert news(project) == [("new", title) for title in sorted(TRADES[:10])]
    first_seen = dict(project.rows("SELECT title, first_seen FROM jobs"))

    # Week two: a rise, a move, a removal, a posting whose page answers 404, a new one, and counters that tick.
    board.jobs[0]["salary"], board.jobs[1]["city"], board.views = "£35,000 a year", "Truro", 170
    board.jobs[2]["listed"], board.broken["/job/3"] = False, Reply("Closed", 404)
    board.post(10)
    project.crawl(board.url)
    assert news(project) == [
        ("changed", "Baker", "salary", "£20,000 a year", "£35,000 a year"),
        ("changed", "Potter", "city", "York", "Truro"),
        ("gone", "Mason"),
        ("gone", "Weaver"),
        ("new", "Miller"),
    ]
    week_two = current(project, "title, company, city, salary_min, views")
    assert (len(week_two), week_two[0]) == (9, ("Baker", "Alder Works", "Leeds", 35000, 170))
    (captures,) = project.rows("SELECT old_capture, capture FROM changes WHERE field = 'salary'")
    assert len({each.partition("#")[0] for each in captures}) == 2

    # Week three: the site is down, and then shows a maintenance page.
    for outage, message in ((Reply("Denied", 403), "Nothing was mined"), ("<h1>Back soon</h1>", "9 of 9 records")):
        board.broken = {"*": outage}
        assert message in project.crawl(board.url, status=1)
        assert (current(project, "title, company, city, salary_min, views"), news(project)) == (week_two, [])

    # Week four: a redesign, along with a rise, a removal and a new posting.
    board.broken, board.layout, board.jobs[4]["salary"] = {}, "new", "£41,000 a year"
    del board.jobs[3], board.jobs[5]
    board.views = 305
    board.post(11)
    assert "jobs: 8 of" in project.crawl(board.url, status=1)
    assert (current(project, "title, company, city, salary_min, views"), news(project)) == (week_two, [])
    assert "no longer match" in project.run("status", status=1)

    project.run("rules", "repair", "--site", "s", "--yes")
    assert news(project) == [
        ("changed", "Cooper", "salary", "£24,000 a year", "£41,000 a year"),
        ("gone", "Glazier"),
        ("new", "Saddler"),
    ]
    listed = sorted(
        (job["title"], job["company"], job["city"], job["salary"]) for job in board.jobs.values() if job["listed"]
    )
    assert current(project, "title, company, city, salary") == listed
    assert gone(project) == ["Glazier", "Mason", "Weaver"]
    assert dict(project.rows("SELECT title, first_seen FROM jobs")).items() >= first_seen.items()
    project.run("status")
    assert len(project.xml().findall("record")) == 9
