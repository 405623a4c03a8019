import random
from datetime import date, timedelta
from pathlib import Path
from subprocess import DEVNULL

import numpy as np
import pytest
from lxml import html

from tests.analysis import stock
from webmine import analysis
from webmine.analysis import Request, analyze
from webmine.analysis.report.wording import Wording
from webmine.analysis.subjects.categories import labels_from
from webmine.analysis.subjects.labels import read_labels
from webmine.analysis.trends.forecast import forecast
from webmine.analysis.trends.periods import cut
from webmine.errors import InputError, WebmineError
from webmine.store.database import Database
from webmine.store.reading.queries import query
from webmine.workspace import Workspace


@pytest.fixture
def run(project):
    def analyzed(pages, records=(), **options):
        workspace = Workspace.at(project.data, project.folder / "rules")
        stock.fill(workspace.database, pages, records)
        return analyze(workspace, Request(**options))

    return analyzed


def test_planted_patterns_are_found_and_stored_alike_twice(database_url, tmp_path):
    workspace = Workspace.at(tmp_path / "data", tmp_path / "rules", database_url)
    stock.fill(database_url, stock.pages(90), stock.jobs(900))
    found = analyze(workspace, Request())
    report = Path(found.report).read_bytes()
    assert analyze(workspace, Request()) == found
    assert Path(found.report).read_bytes() == report
    assert [cluster.pages for cluster in found.clusters] == [30, 30, 30]
    directions = {(each.measure, each.group): each.direction for each in found.trends[0].series}
    pay = "salary (EUR/month)"
    assert [directions[key] for key in ((None, None), (pay, "Leeds"), (pay, "York"))] == ["rising", "rising", "steady"]
    assert any(str(rule.given[0]) == "role = pilot" for rule in found.rules)
    assert not any({rule.given[0].field, rule.then.field} == {"city", "country"} for rule in found.rules)
    sql = "SELECT a.label, count(*) FROM pages p JOIN analysis_pages a ON a.page_id = p.id GROUP BY a.label"
    with Database(database_url) as database, query(database, sql) as (_, rows):
        counts = {label: number for label, number in rows if label}
    assert counts.keys() == {"sport", "food", "space"}
    assert all(27 <= number <= 30 for number in counts.values())


def test_noise_gives_no_findings(run):
    chance, words = random.Random(0), [f"w{a}{b}x" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    pages = [{"text": " ".join(chance.choices(words, k=60))} for _ in range(200)]
    records = [{"city": chance.choice("ABCD"), "role": chance.choice("WXYZ")} for _ in range(500)]
    found = run(pages, records)
    assert (found.clusters, found.classes, found.rules) == ([], None, [])


def test_it_abstains_on_a_subject_it_was_not_taught_and_copies_follow_their_original(run, project):
    law = [{"text": stock.text("law", seed)} for seed in range(10)]
    run([*stock.pages(90), *law, {"text": "copy", "duplicate_of": stock.url(0)}])
    sql = "SELECT label_source FROM analysis_pages a JOIN pages p USING (url) WHERE text LIKE '{}'"
    assert set(project.column(sql.format("%court%"))) == {"unsure"}
    assert project.column(sql.format("copy")) == ["given"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("count", [0, 1, 3, 21])
def test_little_data_is_said_to_be_little(run, count, language):
    found = run(stock.pages(count), language=language)
    assert not any(each.series for each in found.trends)
    expected = Wording(language)("trends_few" if count else "nothing", subject="|", dated=0, total=0, rows=0, periods=0)
    assert expected[:9] in Path(found.report).read_text("utf-8")


def test_trends_say_how_few_pages_are_dated_and_draw_no_group_without_any(run):
    pages = stock.pages(120)
    for age, page in enumerate(pages[::3]):
        page["published"] = str((stock.NOW - timedelta(age + 1)).date())
    found = run(pages)
    assert {each.group for each in found.trends[0].series} == {None, "sport"}
    assert "That rests on the 40 of 120 pages that have a date." in found.sentences
    assert len(html.parse(found.report).xpath("//svg[@class='lines']")) == 1  # "sport" is all of them


def test_a_broken_template_does_not_stop_it(run, project):
    project.write("rules/s/jobs.yaml", "fields: [")
    assert run(stock.pages(3)).pages == 3


def test_crawled_text_stays_text(run):
    found = run([page | {"title": "<script>alert(1)</script>"} for page in stock.pages(60)])
    tree = html.parse(found.report)
    assert not tree.xpath("//script")
    assert "<script>alert(1)</script>" in tree.xpath("//a/text()")


def test_dates_limit_the_records(run):
    records = stock.jobs(200)
    found = run([], records, since=date(2026, 5, 1), template="jobs")
    assert found.records == sum(each["posted"] >= "2026-05-01" for each in records)


def test_the_command_learns_from_a_file(project):
    stock.fill(f"sqlite:///{project.data / 'webmine.db'}", stock.pages(60))
    rows = "".join(f"{stock.url(n)},{'ABC'[n % 3]}\n" for n in [*range(30), 999])
    found = project.json("analyze", "--labels", project.write("labels.csv", "url,label\n" + rows), stderr=DEVNULL)
    assert {label["name"] for label in found["classes"]["labels"]} == set("ABC")
    assert found["unmatched_labels"] == [stock.url(999)]


@pytest.mark.parametrize(
    "text",
    [
        "http://a.example/1,x\nhttp://a.example/2,y\n",
        "\ufeffMy labels\r\nLabel;Note;URL\r\nx;;http://a.example/1\r\n\r\n y ;;http://a.example/2\r\n;;http://a.example/3\r\n",
    ],
)
def test_labels_as_people_save_them(project, text):
    found = [(each.url, each.label) for each in read_labels(project.write("labels.csv", text))]
    assert found == [("http://a.example/1", "x"), ("http://a.example/2", "y")]


def test_contradicting_labels_are_refused(run, project):
    file = project.write("labels.csv", f"url,label\n{stock.url(1)},x\n{stock.url(1)},y\n")
    with pytest.raises(InputError, match=r"labels.csv:3: 'y' contradicts 'x' on line 2"):
        run(stock.pages(3), labels=file)


def test_categories_that_repeat_others_are_no_labels():
    listed = [["News", "Sport", "Latest"]] * 6 + [["News", "Food"]] * 6 + [["S"], ["2026"]] * 6
    assert list(labels_from(listed).values()) == ["Food"] * 6 + ["Sport"] * 6


def test_periods_leave_out_strays_and_the_unfinished():
    days = [date(2026, 1, 5) + timedelta(n) for n in range(87)]
    periods = cut([date(1970, 1, 1), *days], today=days[-1])
    assert (periods.unit, periods.counts().tolist()) == ("week", [7] * 12)


def test_a_line_is_continued():
    ahead = forecast(np.arange(10.0), "week", [])
    assert ahead.values == pytest.approx([10, 11, 12])
    assert ahead.errors == pytest.approx([0, 0, 0])


def test_both_languages_have_every_phrase():
    assert Wording("en").phrases.keys() == Wording("zh").phrases.keys()


def test_without_the_extra_it_says_how_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(analysis, "find_spec", lambda name: None)
    with pytest.raises(WebmineError, match=r"\.\[analysis\]"):
        analyze(Workspace.at(tmp_path, tmp_path), Request())


def test_a_term_that_spreads_is_rising(run):
    pages = stock.pages(300)
    for age, page in enumerate(pages):
        page["published"] = str((stock.NOW - timedelta(age + 1)).date())
        page["text"] += " heatwave" if age < 60 else " frost" if age > 200 else ""
    shifts = run(pages).trends[0].shifts
    assert [(each.item.value, each.lately > each.before) for each in shifts] == [("heatwave", True), ("frost", False)]
