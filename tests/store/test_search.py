import pytest

from tests.store.mill import add_pages, add_records
from webmine.errors import InputError
from webmine.store import records
from webmine.store.search import backlog, catch_up, engines, search

PAGES = {
    "招聘公告": "合肥市某研究所招聘数据分析师两名，工作地点在高新区。",
    "Opening hours": "The café is run by engineers who write C++ in it. " + "Nothing else happens here. " * 30,
    "Engineer wanted": "We bake bread.",
    "北京通知": "工程师培训将于下月举行。",
    "Sets": "Data about science, and science about sets of data.",
    "Course": "A course in data science.",
}


def titles(database, query, **options):
    return [hit.content.title for hit in search(database, query, **options)]


def test_words_are_found_alike_on_every_database(database):
    assert titles(database, "anything") == []
    add_pages(database, "a", PAGES)
    for query in ("合肥", "数据分析", "肥", "区", "合肥 研究所", "分析师"):
        assert titles(database, query) == ["招聘公告"], query
    for query in ("CAFE", "c++", "it", "ｗｒｉｔｉｎｇ", "happened"):
        assert titles(database, query) == ["Opening hours"], query
    assert titles(database, "engineers") == ["Engineer wanted", "Opening hours"]
    assert titles(database, "北京工程师") == ["北京通知"]
    assert (titles(database, "data science"), titles(database, '"data science"')) == (["Sets", "Course"], ["Course"])
    assert titles(database, "合肥 bread") == titles(database, "c#") == []
    assert titles(database, "bread' ) * -\"(+ :& \\") == ["Engineer wanted"]


@pytest.mark.parametrize(
    ("phrase", "text", "decoy"),
    [
        ("data science", "Data science", "science of data"),
        ("数据 分析", "做数据分析的", "分析数据"),
        ("数据 分析", "数据，分析", "分析数据"),
        ("高级 go 岗", "招高级Go岗位", "Go高级岗位"),
    ],
)
def test_a_phrase_is_found_behind_any_number_of_its_words(local, monkeypatch, phrase, text, decoy):
    monkeypatch.setattr(engines, "RANKED", 3)
    add_pages(local, "a", {"Wanted": text})
    catch_up(local)
    add_pages(local, "a", dict.fromkeys("ABCD", decoy))
    assert titles(local, f'"{phrase}"') == ["Wanted"]


def test_a_title_that_is_just_the_words_comes_first(local):
    add_pages(local, "a", {"Vacuuming": "vacuum " * 30, "VACUUM": "Reclaims storage. " * 30})
    assert titles(local, "vacuum") == ["VACUUM", "Vacuuming"]


def test_a_snippet_marks_the_words(local):
    add_pages(local, "a", {"Long": "Filler text. " * 99 + "Our engineers live in 合肥市. " + "More filler. " * 99})
    (hit,) = search(local, "engineer 合肥")
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["engineers", "合肥"]
    assert hit.snippet[0] == hit.snippet[-1] == "…" and len(hit.snippet) < 200


def test_the_index_follows_the_tables(database):
    add_pages(database, "a", {"Notice": "apples"})
    (record,) = add_records(database, "b", {"title": "text", "city": "text"}, [("Picker of apples", "合肥")])
    assert (titles(database, "apple"), backlog(database)) == (["Picker of apples", "Notice"], 0)
    assert titles(database, "apple", site="a") == titles(database, "apple", kind="page") == ["Notice"]
    assert titles(database, "合肥", template="jobs") == ["Picker of apples"]

    add_pages(database, "a", {"Notice": "pears"})
    database.write(lambda connection: records.withdraw(connection, [record.id]))
    assert (titles(database, "apple"), titles(database, "pear")) == ([], ["Notice"])


def test_a_page_of_very_many_different_words_is_indexed(database):
    add_pages(database, "a", {"Register": " ".join(f"name{number:07}" for number in range(120_000))})
    assert titles(database, "name0000007") == titles(database, "name0059999") == ["Register"]


@pytest.mark.parametrize("query", ["", "!?", "word " * 3 + " ".join(map(str, range(99)))])
def test_a_search_with_no_word_or_too_many_is_refused(local, query):
    with pytest.raises(InputError):
        search(local, query)


def test_the_command(project, local):
    add_pages(local, "a", {"Bell \x1b[2J": "合肥 \x07"})
    assert "\x1b" not in (output := project.run("search", "合肥")) and "Bell" in output
    assert project.json("search", "合肥", "--site", "a")[0]["marks"] == [[0, 2]]
    assert "no site 'b'" in project.run("search", "x", "--site", "b", status=2)
