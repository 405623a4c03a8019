import csv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from io import BytesIO, StringIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdfium2 import PdfDocument, PdfMatrix
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

import webmine
from tests.formats import files
from tests.formats.files import HEADER, MAKERS, TITLE, laid_out, posts, saved
from tests.support.web import Reply, links
from webmine.errors import PageError
from webmine.formats.numbers import as_shown
from webmine.formats.recognition import OFFICE


def tables(page):
    return [
        [["\n".join(cell.itertext()) for cell in row] for row in table.xpath("*/tr[not(@class='note')]")]
        for table in page.root.iter("table")
    ]


def as_csv(rows, **dialect):
    csv.writer(stream := StringIO(), **dialect).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("make", [*MAKERS.values(), files.html])
def test_titles_merged_cells_and_a_header_of_two_rows(make):
    page = webmine.read(make(*laid_out(posts(0, 6))), "http://example.org/a.xls")  # whatever its name says
    assert (page.kind, page.title, page.language) == ("file", TITLE, "zh")
    assert tables(page) == [[HEADER, *posts(0, 6)]]
    assert page.text.endswith("合计 24\n注：年龄计算到报名首日。")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("separator", ",;\t")
def test_csv_as_people_save_it(encoding, separator):
    rows = [*laid_out(posts(0, 6))[0][:4], [], *posts(0, 6), [""] * 6]
    page = webmine.read(as_csv(rows, delimiter=separator).encode(encoding), content_type="text/csv")
    assert (page.title, tables(page)) == (TITLE, [[HEADER, *posts(0, 6)]])


def test_the_lines_of_an_html_cell_stay_apart():
    html = "<table><tr><td>Job<br>title<td>City<tr><td><p>Head</p><p>cook</p><td><b>L</b>eeds"
    assert tables(webmine.read(html, "http://example.org/a.xls")) == [[["Job title", "City"], ["Head cook", "Leeds"]]]


def test_labels_that_repeat_keep_their_groups():
    rows = [["Role", "Pay", "", "Age", ""], ["", "Min", "Max", "Min", "Max"], ["Cook", 1, 2, 18, 60]]
    assert tables(webmine.read(files.xlsx(rows)))[0][0] == ["Role", "Pay Min", "Pay Max", "Age Min", "Age Max"]


def test_groups_above_the_header_and_units_below_it():
    page = webmine.read("Post,,,Terms\nRole,Unit,City,Pay\n,,-,(GBP)\nCook,Inn,Leeds,9", content_type="text/csv")
    assert tables(page) == [[["Role", "Unit", "City", "Pay"], ["Cook", "Inn", "Leeds", "9"]]]


def test_a_first_record_of_words_is_no_second_header():
    rows = [["Role", "", "City"], ["Cook", "Senior", "Leeds"], ["Porter", "Junior", "York"]]
    assert tables(webmine.read(files.xlsx(rows, [(0, 0, 0, 1)])))[0][1:] == rows[1:]


def test_tables_one_below_another():
    upper, lower = [["Role", "City", "Pay"], ["Cook", "Leeds", "9"]], [["City", "Role", "Hours"], ["York", "Maid", "8"]]
    assert tables(webmine.read(files.xlsx([*upper, [], *lower]))) == [upper, lower]


@pytest.mark.parametrize("repeat", [0, 4])
def test_a_pdf_table_runs_on_over_its_pages(repeat):
    assert tables(webmine.read(files.pdf(*laid_out(posts(0, 100)), repeat=repeat))) == [[HEADER, *posts(0, 100)]]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_pdf_page_is_read_as_it_is_seen(rotation):
    source, turned = PdfDocument(files.pdf(*laid_out(posts(0, 6)))), PdfDocument.new()
    page, drawing = turned.new_page(1000, 1000), source.page_as_xobject(0, turned).as_pageobject()
    drawing.transform(PdfMatrix().translate(-500, -500).rotate(rotation, ccw=True).translate(500, 500))
    page.insert_obj(drawing)
    page.gen_content()
    page.set_rotation(rotation)
    assert tables(webmine.read(saved(turned.save))) == [[HEADER, *posts(0, 6)]]


def test_a_pdf_table_needs_no_outer_border():
    rows = [["Role", "City", "Pay"], ["Head cook", "Leeds", "9"], ["Porter", "York", "8"]]
    table = Table(rows, style=[("INNERGRID", (0, 0), (-1, -1), 0.5, "black")])
    assert tables(webmine.read(saved(lambda to: SimpleDocTemplate(to).build([table])))) == [rows]


def test_raised_and_lowered_letters_stay_in_their_line():
    cell = Paragraph("90 m<super>2</super> with H<sub>2</sub>O<br/>and light")
    page = webmine.read(files.pdf([["Role", "Room"], ["Cook", cell]]))
    assert tables(page)[0][1] == ["Cook", "90 m2 with H2O and light"]


def test_justified_chinese_gains_no_spaces():
    def draw(stream):
        canvas = Canvas(stream)
        canvas.setFont("STSong-Light", 12)
        canvas.grid([100, 200, 300], [700, 720])
        for left, character in zip((104, 122, 140, 204), "工程师三", strict=True):
            canvas.drawString(left, 705, character)
        canvas.save()

    assert tables(webmine.read(saved(draw))) == [[["工程师", "三"]]]


def test_pdfs_are_read_in_many_threads_at_once():
    bodies = [files.pdf(*laid_out(posts(first, 6))) for first in range(0, 16, 2)] * 4
    with ThreadPoolExecutor(8) as pool:
        found = [tables(page) for page in pool.map(webmine.read, bodies)]
    assert found == [[[HEADER, *posts(first, 6)]] for first in range(0, 16, 2)] * 4


@pytest.mark.parametrize("make", [files.pdf, files.word])
def test_paragraphs_come_back_whole(make):
    paragraphs = [
        "招聘公告",
        "根据事业单位人事管理有关规定，现面向社会公开招聘工作人员。" * 4,
        "一、报名时间另行通知。",
    ]
    page = webmine.read(make([], paragraphs=paragraphs))
    assert (page.title, page.text.splitlines()) == ("招聘公告", paragraphs)


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (7, "000", "007"),
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0_ ", "3"),
        (-1234.5, '"¥"#,##0.00;[Red]-#,##0.00', "-¥1,234.50"),
        (5, '0"人"', "5人"),
        (1.5, "0.0#", "1.5"),
        (13800138000, "000-0000-0000", "13800138000"),
        (datetime.fromisoformat("2026-03-05"), "m/d/yy", "2026-03-05"),
    ],
)
def test_numbers_are_as_the_sheet_shows_them(value, style, text):
    assert as_shown(value, style) == text


def test_hidden_sheets_are_left_out_and_a_far_cell_costs_little():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD90000"] = "near", "far"
    book.create_sheet("codes").sheet_state = "hidden"
    book["codes"]["A1"] = "secret"
    assert webmine.read(saved(book.save)).text.split() == ["near", "far"]


def scan(stream):
    canvas = Canvas(stream)
    canvas.rect(10, 10, 200, 200, fill=True)
    canvas.save()


def bomb(stream):
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("xl/workbook.xml", b" " * (129 << 20))


UNREADABLE = {
    "locked.pdf": (lambda: files.pdf([], paragraphs=["x"], encrypt="password"), "encrypted"),
    "locked.xlsx": (lambda: OFFICE + "EncryptedPackage\0".encode("utf-16-le"), "encrypted"),
    "scan.pdf": (lambda: saved(scan), "scanned"),
    "cut.xlsx": (lambda: files.xlsx([["a"]])[:900], "damaged"),
    "cut.xls": (lambda: files.xls([["a"]])[:900], "damaged"),
    "cut.pdf": (lambda: files.pdf([["a"]])[:300], "damaged"),
    "text.docx": (lambda: b"Access denied", "damaged"),
    "bomb.xlsx": (lambda: saved(bomb), "too large"),
    "large.csv": (lambda: b"a,b\n" * (9 << 20), "too large"),
    "old.doc": (lambda: OFFICE + "WordDocument\0".encode("utf-16-le"), "not read"),
}


def test_what_cannot_be_read_is_archived_with_the_reason(project, serve):
    routes = {f"/{name}": Reply(make(), type="application/octet-stream") for name, (make, _) in UNREADABLE.items()}
    routes["/get?id=1"] = Reply(saved(lambda to: zipfile.ZipFile(to, "w").writestr("a.txt", "a")), type=None)
    web = serve({"/": links(*routes), **routes})
    expected = {name: reason for name, (_, reason) in UNREADABLE.items()} | {"get?id=1": ""}
    for run in (lambda: project.crawl(web.url), project.replay):
        run()
        rows = project.rows("SELECT url, error FROM pages WHERE kind = 'file' AND capture IS NOT NULL")
        assert {
            url.removeprefix(web.url): (error or "").split(":")[0].removesuffix(" to read") for url, error in rows
        } == expected


def test_a_file_is_read_once_its_extra_is_installed(project, serve):
    web = serve(
        {"/": links("/a.docx"), "/a.docx": Reply(files.word(*laid_out(posts(0, 2))), type="application/msword")}
    )
    absent = project.write("docx.py", "raise ModuleNotFoundError('docx')")
    output = project.crawl(web.url)
    assert "webmine[attachments]" in output
    assert "Failures" not in output
    absent.unlink()
    project.crawl(web.url)
    assert web.visits[-1].status == 304
    assert project.rows("SELECT title, error, linked_from FROM pages WHERE kind = 'file'") == [(TITLE, None, web.url)]


CELLS = st.lists(st.sampled_from(["Role", "City", "", "1", "Total", "Note:", "合计", "a\x01"]), max_size=4)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(CELLS, max_size=8))
def test_any_grid_keeps_its_words(rows):
    page = webmine.read(as_csv(rows), content_type="text/csv")
    assert all(cell.rstrip("\x01") in page.text for row in rows for cell in row if cell in ("1", "Note:"))


SOUND = [make(*laid_out(posts(0, 2))) for make in MAKERS.values()]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.sampled_from(range(len(SOUND))), st.floats(0.01, 0.99), st.binary(min_size=1, max_size=20))
def test_damage_gives_a_page_or_a_reason(which, where, noise):
    body = BytesIO(SOUND[which])
    body.seek(int(where * len(SOUND[which])))
    body.write(noise)
    try:
        assert webmine.read(body.getvalue()).kind == "file"
    except PageError as error:
        assert str(error).startswith(("damaged", "scanned", "too large", "encrypted", "a zip"))
