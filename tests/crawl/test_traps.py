import calendar
import re
from uuid import uuid4

import pytest

from tests.support.web import article, links, prose


def number_in(visit):
    return int(re.findall(r"-?\d+", visit.path)[-1])


def months(visit):
    year, month = divmod(number_in(visit), 12)
    return f"<h1>{calendar.month_name[month + 1]} {year}</h1><p>No events.</p>" + "".join(
        f"<a href='/events?m={number_in(visit) + step}'>{word}</a>" for step, word in ((-1, "Previous"), (1, "Next"))
    )


def months_with_days(visit):
    year, month, *day = map(int, re.findall(r"\d+", visit.path))
    if day:
        return f"<h1>{year}年{month}月{day[0]}日</h1><p>没有活动</p>"
    days = "".join(f"<td><a href='/diary/{year}/{month}/{day}'>{day}</a>" for day in range(1, 29))
    after = f"{year + month // 12}/{month % 12 + 1}"
    heading = f"<h1>{year}年{month}月</h1>"
    return (
        f"{heading}<table>{days}</table><a href='/diary/{after}'>下月</a><a href='/diary/{year - 1}/{month}'>去年</a>"
    )


TRAPS = {
    "repeating path": ("/t/", lambda visit: article(visit.path, "more/"), 5),
    "branching path": ("/t/", lambda visit: "<p>Same</p>" + links(*(f"{name}/" for name in "abcdefgh")), 110),
    "growing query": ("/t?a=1", lambda visit: article(visit.path, f"{visit.path}&a=1"), 20),
    "calendar": ("/events?m=24300", months, 60),
    "calendar with days": ("/diary/2026/1", months_with_days, 130),
    "empty pages": (
        "/t?page=1",
        lambda visit: f"Page {number_in(visit)}: nothing found <a href='?page={number_in(visit) + 1}'>Next</a>",
        60,
    ),
    "two shapes": (
        "/a/1",
        lambda visit: f"<a href='/{'b' if '/a' in visit.path else 'a'}/{number_in(visit) + 1}'>On</a>",
        60,
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_ends_soon_and_no_later_on_the_next_pass(project, serve, name):
    entrance, page, most = TRAPS[name]
    web = serve({"/": article("Home", entrance)}, page)
    for _ in range(2):
        web.visits.clear()
        assert "trap: " in project.crawl(web.url)
        assert len(web.paths) <= most


def test_a_list_joined_only_by_next_is_followed_to_its_end(project, serve):
    def page(visit):
        number = number_in(visit)
        return f"<li>Item {number}</li>" + (f"<a href='?page={number + 1}'>Next</a>" if number < 1000 else "")

    web = serve(fallback=page)
    project.crawl(f"{web.url}list?page=1")
    assert len(project.paths()) == 1000
    assert re.search(r"page=1000 949\+L{50} ", (project.data / "logs" / "crawl.log").read_text())


def test_pages_that_only_lead_to_new_pages_are_no_trap(project, serve):
    def page(visit):
        number = number_in(visit)
        if "story" in visit.path:
            return f"<p>{prose(number)}</p>"
        onward = f"<a href='/daily?date={number + 1}'>Next</a>" if number < 150 else ""
        return f"<a href='/story?date={number}'>Read</a>{onward}"

    project.crawl(f"{serve(fallback=page).url}daily?date=1")
    assert len(project.paths()) == 300


def test_session_ids_merge(project, serve):
    web = serve(fallback=lambda visit: links(f"/a;jsessionid={uuid4().hex}", f"/b?PHPSESSID={uuid4().hex}"))
    project.crawl(web.url)
    assert project.paths() == ["/", "/a", "/b"]
    assert len(web.paths) == 3
