"""Read text PDFs. PDFium is fast and gives the text; pdfplumber is slow, and sees only the pages that have rules."""

import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing
from io import BytesIO
from itertools import islice
from typing import Any

import pdfplumber
import pypdfium2
from pypdfium2 import raw

from webmine.errors import PageError
from webmine.formats.errors import encrypted, too_large
from webmine.formats.parts import Part
from webmine.formats.pdflayout import Grid, grid_of, joined, paragraphs
from webmine.formats.tables import tables_in

MAX_PAGES = 2000
_MOST_RULES = 5000  # more lines than this on a page make a drawing
_PAGE_NUMBER = re.compile(r"[-—–\s]*\d+[-—–\s]*|第\s*\d+\s*页.{0,12}|page \d+(?: of \d+)?|\d+\s*/\s*\d+", re.IGNORECASE)
logging.getLogger("pdfminer").setLevel(logging.ERROR)  # Scrapy's log would get a line for each token


def in_pdf(body: bytes) -> Iterator[Part]:
    pieces = joined(_pieces(body, _texts(body)))
    if not pieces:
        raise PageError("scanned: the PDF has no text")
    for piece in pieces:
        yield from tables_in(piece.rows) if isinstance(piece, Grid) else paragraphs(piece)


def _texts(body: bytes) -> list[tuple[str, bool]]:
    """Each page's text, and whether it may hold a ruled table."""
    try:
        document = pypdfium2.PdfDocument(body)
    except pypdfium2.PdfiumError as error:
        raise (encrypted() if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else error) from None
    with closing(document):
        if len(document) > MAX_PAGES:
            raise too_large(f"{MAX_PAGES:,} pages")
        return [_text(page) for page in document]


def _text(page: Any) -> tuple[str, bool]:
    with closing(page), closing(page.get_textpage()) as letters:
        paths = islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), _MOST_RULES)
        segments = [raw.FPDFPath_CountSegments(path) for path in paths]
        text = letters.get_text_bounded().replace("\x02", "").replace("\ufffe", "")  # marks of hyphenation
        return text, bool(text.strip()) and sum(segments) >= 8 and len(segments) < _MOST_RULES


def _pieces(body: bytes, texts: list[tuple[str, bool]]) -> Iterator[Grid | list[str]]:
    with ExitStack() as stack:
        pages = stack.enter_context(pdfplumber.open(BytesIO(body))).pages if any(ruled for _, ruled in texts) else []
        for number, (text, ruled) in enumerate(texts):
            pieces = (ruled and _with_tables(pages[number])) or [text.splitlines()]
            yield from _without_page_number(pieces)


def _with_tables(page: Any) -> list[Grid | list[str]]:
    """A page's tables and the lines between them, from the top. Nothing if it has no table."""
    with closing(page):
        tables = [table for table in page.find_tables() if len(table.cells) > 1]
        if not tables:
            return []
        rest = page.filter(lambda each: not any(_is_inside(each, table.bbox) for table in tables))
        placed: list[tuple[float, Grid | list[str]]] = [(table.bbox[1], grid_of(table)) for table in tables]
        placed += [(line["top"], [line["text"]]) for line in rest.extract_text_lines(return_chars=False)]
        return [piece for _, piece in sorted(placed, key=lambda each: each[0])]


def _is_inside(shape: dict[str, Any], box: tuple[float, ...]) -> bool:
    return bool(
        box[0] <= (shape["x0"] + shape["x1"]) / 2 < box[2] and box[1] <= (shape["top"] + shape["bottom"]) / 2 < box[3]
    )


def _without_page_number(pieces: list[Grid | list[str]]) -> list[Grid | list[str]]:
    pieces = [
        piece if isinstance(piece, Grid) else [line.strip() for line in piece if line.strip()] for piece in pieces
    ]
    for end in (0, -1):
        if isinstance(lines := pieces[end], list) and lines and _PAGE_NUMBER.fullmatch(lines[end]):
            del lines[end]
    return [piece for piece in pieces if piece]
