import csv
import json
from datetime import datetime, timedelta
from io import BytesIO

import pytest
from lxml import etree
from openpyxl import load_workbook

from tests.store.mill import DAY, add_pages, add_records
from tests.support.project import SCHEMA
from webmine.errors import InputError
from webmine.export import workbook
from webmine.export.jobs import export
from webmine.export.tables import write_table
from webmine.history.periods import moment
from webmine.store.reading.sheets import Filter, Sheet

FIELDS = {"职位": "text", "pay": "money", "posted": "date"}
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "\t=1", "＝1", "#REF!"]


@pytest.fixture
def filled(database):
    add_records(database, "a", FIELDS, [('工程师,\n"高级"', "8k-12k", "2027-01-03")])
    add_records(database, "a", FIELDS, [("Later", None, None)], time=DAY + timedelta(days=7))
    add_records(database, "b", {"title": "text"}, [("Notice",)], name="notices")
    add_pages(database, "a", {"Page": "text"})
    return database


def test_each_format_by_site_template_and_date(filled, tmp_path):
    def written(format, output="out", **wanted):
        return [path for path, _ in export(filled, format, Filter(**wanted), tmp_path / output)]

    assert [path.name for path in written("csv")] == ["jobs.csv", "notices.csv"]
    (path,) = written("csv", site="a", until=moment("2027-01-04", end=True))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["职位"], row["pay_min"], row["first_seen"]) == ('工程师,\n"高级"', "8000.0", "2027-01-04 08:00:00")

    (path,) = written("jsonl", "new.jsonl", template="jobs", since=moment("2027年1月5日"))
    assert json.loads(path.read_text("utf-8"))["职位"] == "Later"
    assert json.loads(written("jsonl", template="pages")[0].read_text("utf-8"))["title"] == "Page"

    book = load_workbook(written("xlsx", "all.xlsx", until=DAY + timedelta(days=1))[0])
    cells = dict(zip(*book["jobs"].values, strict=True))
    assert (book.sheetnames, cells["pay_max"], cells["posted"]) == (["jobs", "notices"], 12000, datetime(2027, 1, 3))  # noqa: DTZ001

    tree = etree.parse(written("xml", site="a", since=DAY + timedelta(days=1))[0])
    SCHEMA.assertValid(tree)
    assert tree.xpath("//field/text()") == ["Later"]

    for output, wanted in (
        ("one.csv", {}),
        ("one.xlsx", {}),
        ("one.tsv", {"template": "jobs"}),
        ("out", {"template": "job"}),
    ):
        with pytest.raises(InputError):
            written("csv", output, **wanted)


def test_no_cell_becomes_a_formula():
    rows = [(text,) for text in (*FORMULAS, "-5", -5)]
    write_table("csv", Sheet("t", ["a"], rows), text := BytesIO())
    cells = [row[0] for row in csv.reader(text.getvalue().decode("utf-8-sig").splitlines())][1:]
    assert cells == [f"'{each}" for each in FORMULAS[:-1]] + ["#REF!", "-5", "-5"]
    write_table("xlsx", Sheet("t", ["a"], rows), book := BytesIO())
    cells = [(row[0].value, row[0].data_type) for row in load_workbook(book).active][1:]
    assert cells == [(each, "s") for each in (*FORMULAS, "-5")] + [(-5, "n")]


def test_a_workbook_holds_what_excel_cannot_take_as_it_is(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    file = BytesIO()
    assert write_table("xlsx", Sheet("t", ["a"], [("bell\x07",), (10**17 + 1,), ("😀" * 20_000,)]), file) == 3
    first, second = ([row[0] for row in sheet.values][1:] for sheet in load_workbook(file))
    assert first == ["bell", "100000000000000001"]
    assert second[0].endswith("[cut]") and len(second[0].encode("utf-16-le")) <= 2 * workbook.MAX_CHARACTERS


@pytest.mark.parametrize("text", ["03/04/2027", "soon", "2027-13-01", "0001-01-01", ""])
def test_an_unclear_date_is_refused(text):
    with pytest.raises(InputError):
        moment(text)


def test_the_command_leaves_the_published_xml_whole(project, local):
    add_records(local, "a", FIELDS, [("工程师", None, None)])
    assert json.loads(project.run("export", "jsonl", "-o", "-"))["职位"] == "工程师"
    project.run("export", "xml", "--since", "2030-01-01")
    assert [path.parent.name for path in project.data.glob("*/a.xml")] == ["export"]
