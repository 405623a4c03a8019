"""Attachments as offices make them, from rows of cells and the ranges that are merged."""

from io import BytesIO

import docx
import openpyxl
import xlwt
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

TITLE = "2026年公开招聘工作人员岗位表"
HEADER = ["序号", "招聘单位", "岗位名称", "招聘人数", "学历", "专业"]
UNITS = ["市图书馆", "市水文站", "市档案馆", "市测绘院", "市第二医院", "市农科所"]
ROLES = ["采编员", "水质分析员", "档案修复师", "遥感工程师", "药剂师", "育种研究员", "会计"]
DEGREES, MAJORS = ["本科", "硕士研究生", "大专"], ["图书馆学", "环境科学", "历史学", "测绘工程", "药学"]
pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))


def posts(first, count):
    """Each unit has two posts."""
    return [
        [str(n - first + 1), UNITS[n // 2 % 6], f"{ROLES[n % 7]}{n:03}", str(n % 3 + 3), DEGREES[n % 3], MAJORS[n % 5]]
        for n in range(first, first + count)
    ]


def laid_out(records):
    """Under a title and a header of two rows, above a total and a note. A range is (top, bottom, left, right)."""
    rows = [
        ["附件1"],
        [TITLE],
        ["序号", "招聘\n单位", "岗位名称", "招聘人数", "岗位条件"],
        ["", "", "", "", "学历", "专业"],
    ]
    merges = [(1, 1, 0, 5), (2, 2, 4, 5), *((2, 3, column, column) for column in range(4))]
    merges += [(row, row + 1, 1, 1) for row in range(4, 4 + len(records), 2)]
    rows += [
        [cell if column != 1 or n % 2 == 0 else "" for column, cell in enumerate(row)] for n, row in enumerate(records)
    ]
    rows += [["合计", "", "", str(sum(int(row[3]) for row in records))], ["注：年龄计算到报名首日。"]]
    merges.append((len(rows) - 1, len(rows) - 1, 0, 5))
    return [row + [""] * (6 - len(row)) for row in rows], merges


def saved(save):
    save(stream := BytesIO())
    return stream.getvalue()


def typed(text):
    return int(text) if isinstance(text, str) and text.isdigit() else text


def xlsx(rows, merges=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([typed(cell) or None for cell in row])
    for top, bottom, left, right in merges:
        book.active.merge_cells(start_row=top + 1, end_row=bottom + 1, start_column=left + 1, end_column=right + 1)
    return saved(book.save)


def xls(rows, merges=()):
    book = xlwt.Workbook("utf-8")
    sheet = book.add_sheet("Sheet1", cell_overwrite_ok=True)
    for merge in merges:
        sheet.merge(*merge)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, typed(cell))
    return saved(book.save)


def word(rows, merges=(), paragraphs=()):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    table = document.add_table(len(rows), len(rows[0]) if rows else 1)
    for top, bottom, left, right in merges:
        table.cell(top, left).merge(table.cell(bottom, right))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            if text:
                cell.text = text
    return saved(document.save)


def pdf(rows, merges=(), paragraphs=(), repeat=0, **options):
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONTNAME", (0, 0), (-1, -1), "STSong-Light")]
    style += [("SPAN", (left, top), (right, bottom)) for top, bottom, left, right in merges]
    prose = ParagraphStyle("prose", fontName="STSong-Light", wordWrap="CJK", spaceAfter=6)
    story = [Paragraph(text, prose) for text in paragraphs] + (
        [Table(rows, style=style, repeatRows=repeat)] if rows else []
    )

    def number(canvas, document):
        canvas.drawString(290, 30, f"- {document.page} -")

    return saved(lambda to: SimpleDocTemplate(to, pagesize=A4, **options).build(story, number, number))


def html(rows, merges=()):
    spans = {
        (top, left): f' rowspan="{bottom - top + 1}" colspan="{right - left + 1}"'
        for top, bottom, left, right in merges
    }
    covered = {
        (y, x) for top, bottom, left, right in merges for y in range(top, bottom + 1) for x in range(left, right + 1)
    }
    lines = (
        "".join(
            f"<td{spans.get((y, x), '')}>{cell}</td>"
            for x, cell in enumerate(row)
            if (y, x) in spans or (y, x) not in covered
        )
        for y, row in enumerate(rows)
    )
    return ("<html><meta charset=utf-8><table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>").encode()


MAKERS = {"xlsx": xlsx, "xls": xls, "docx": word, "pdf": pdf}
