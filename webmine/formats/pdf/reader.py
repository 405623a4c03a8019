"""Read a PDF page by page."""

import re
from collections.abc import Iterator
from contextlib import closing
from operator import itemgetter

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from webmine.errors import PageError
from webmine.formats.errors import encrypted, too_large
from webmine.formats.parts import Part
from webmine.formats.pdf.flow import Grid, Piece, joined, paragraphs
from webmine.formats.pdf.frames import Frame, frames_of
from webmine.formats.pdf.shapes import Letter, letters_on, lines_of, rules_on
from webmine.formats.tables import tables_in

MAX_PAGES = 2000
_PAGE_NUMBER = re.compile(r"[-—–\s]*\d+[-—–\s]*|第\s*\d+\s*页.{0,12}|page \d+(?: of \d+)?|\d+\s*/\s*\d+", re.IGNORECASE)


def in_pdf(body: bytes) -> Iterator[Part]:
    with closing(_opened(body)) as document:
        if len(document) > MAX_PAGES:
            raise too_large(f"{MAX_PAGES:,} pages")
        pieces = joined(piece for page in document for piece in _without_page_number(_pieces(page)))
    if not pieces:
        raise PageError("scanned: the PDF has no text")
    for piece in pieces:
        yield from tables_in(piece.rows) if isinstance(piece, Grid) else paragraphs(piece)


def _opened(body: bytes) -> PdfDocument:
    try:
        return PdfDocument(body)
    except PdfiumError as error:
        raise (encrypted() if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else error) from None


def _pieces(page: PdfPage) -> list[Piece]:
    with closing(page), closing(page.get_textpage()) as text:
        frames = frames_of(*rules_on(page)) if text.count_chars() else []
        if pieces := frames and _with_tables(frames, letters_on(page, text)):
            return pieces
        plain = text.get_text_bounded().replace("\x02", "").replace("\ufffe", "")  # marks of hyphenation
        return [[line.strip() for line in plain.splitlines() if line.strip()]]


def _with_tables(frames: list[Frame], letters: Iterator[Letter]) -> list[Piece]:
    """A page's tables and the lines between them, from the top. Nothing if no frame holds text."""
    rest = [letter for letter in letters if not any(frame.take(letter) for frame in frames)]
    tables: list[tuple[float, Piece]] = [(frame.top, Grid(rows)) for frame in frames if (rows := frame.filled())]
    lines: list[tuple[float, Piece]] = [(height, [text]) for height, text in lines_of(rest) if text]
    return [piece for _, piece in sorted(tables + lines, key=itemgetter(0))] if tables else []


def _without_page_number(pieces: list[Piece]) -> list[Piece]:
    for end in (0, -1):
        if isinstance(lines := pieces[end], list) and lines and _PAGE_NUMBER.fullmatch(lines[end]):
            del lines[end]
    return [piece for piece in pieces if piece]
