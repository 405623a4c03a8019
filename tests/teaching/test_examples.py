from datetime import date

import pytest
from openpyxl import Workbook

import webmine
from webmine.errors import InputError
from webmine.teaching.examples import Example, gather, read_examples, records_from
from webmine.teaching.spelling import respelled

CLEAN = "page,title,city\nhttp://a.test/1,会计,合肥\n,焊工,\n"
EXPECTED = [Example("http://a.test/1", [{"title": "会计", "city": "合肥"}, {"title": "焊工", "city": None}], True)]


def read(tmp_path, content, name="examples.csv", page=None):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_examples(tmp_path / name, page)


def test_a_repeated_field_starts_the_next_record():
    assert records_from(["a=1", "b=x=y", "a＝2", "b= "]) == [{"a": "1", "b": "x=y"}, {"a": "2", "b": None}]


def test_values_belong_to_the_page_before_them():
    examples = gather([["one", "a=1"], ["two", "a=2"]], [], None, ["three"])
    assert examples == [Example("one", [{"a": "1"}]), Example("two", [{"a": "2"}]), Example("three", [])]


@pytest.mark.parametrize(
    ("pages", "loose", "message"),
    [
        ([["p", "title=Data", "Engineer"]], [], "Quote"),
        ([["p"]], [], "No values"),
        ([["p"], ["q"]], ["a=1"], "unclear"),
    ],
)
def test_mistakes_on_the_command_line(pages, loose, message):
    with pytest.raises(InputError, match=message):
        gather(pages, loose, None, [])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My examples,,\n\n" + CLEAN + ",,\n",
        CLEAN.replace("page,title,city", " URL , Title,CITY,"),
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no examples"),
        ("title,city\n会计,合肥\n", ":2: this row names no page"),
        ("page,a,A\nx,1,2\n", ":1: two columns"),
        ("page,a\nx,1,000\n", ":2: '000' is under no field name"),
        (CLEAN.encode("gbk"), ":2: not UTF-8"),
        (CLEAN + "x,y,z\n" * 1000, "more than 1,000 rows"),
    ],
)
def test_mistakes_in_a_sheet(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Job Title", "posted", "openings"])
    book.active.append(["会计", date(2024, 3, 5), 3.0])
    book.save(tmp_path / "a.xlsx")
    (example,) = read_examples(tmp_path / "a.xlsx", "p")
    assert example.records == [{"job_title": "会计", "posted": "2024-03-05", "openings": "3"}]
    with pytest.raises(InputError, match="not an XLSX"):
        read(tmp_path, CLEAN, "b.xlsx")


def test_rewritten_values_are_found_as_the_page_spells_them():
    page = webmine.read("<p>2024年3月5日<p>1,200<p>9.50<p>1 February 2024")
    record = {"a": "2024/3/5", "b": "1200", "c": "9.5", "d": "2024-02-01", "e": "7", "f": None}
    assert list(respelled([record], page)[0].values()) == [
        "2024年3月5日",
        "1,200",
        "9.50",
        "1 February 2024",
        "7",
        None,
    ]
    assert respelled([{"a": "1\xa0200,00"}], page) == [{"a": "1,200"}]
    assert respelled([{"a": "45356"}], page) == [{"a": "2024年3月5日"}]
    with pytest.raises(InputError, match="either of two days"):
        respelled([{"a": "01/02/2024"}], page)
