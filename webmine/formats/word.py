"""Read DOCX files: paragraphs, headings and tables, in order."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn

from webmine.formats.errors import too_large
from webmine.formats.parts import Heading, Part
from webmine.formats.tables import MAX_CELLS, Cell, Row, tables_in

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN = (qn(f"w:{name}") for name in ("p", "tbl", "tr", "tc", "r"))
_BOX, _MOVED = qn("w:txbxContent"), qn("w:moveFrom")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MOST_COLUMNS = 64  # Word's own limit


def in_docx(body: bytes) -> Iterator[Part]:
    document = docx.Document(BytesIO(body))
    headings = {each.style_id for each in document.styles if (each.name or "").lower().startswith(("heading", "title"))}
    for element in _outermost(document.element.body, _PARAGRAPH, _TABLE):
        if element.tag == _TABLE:
            yield from tables_in(_grid(element))
        elif text := _text(element):
            yield Heading(text) if element.style in headings else text


def _outermost(parent: Any, *tags: str) -> Iterator[Any]:
    """Content controls, links and tracked insertions wrap what they hold."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in (_FALLBACK, _MOVED):
            yield from _outermost(child, *tags)


def _text(paragraph: Any) -> str:
    runs = list(_outermost(paragraph, _RUN))
    boxes = (_lines(box) for run in runs for box in _outermost(run, _BOX))
    return "\n".join(["".join(run.text for run in runs), *boxes]).strip()


def _lines(parent: Any) -> str:
    return "\n".join(filter(None, map(_text, _outermost(parent, _PARAGRAPH))))


def _grid(table: Any) -> list[Row]:
    grid: list[Row] = [[]]
    size = 0
    for row in _outermost(table, _ROW):
        above, cells = grid[-1], [Cell() for _ in range(min(row.grid_before, _MOST_COLUMNS))]
        for element in _outermost(row, _CELL):
            continues = element.vMerge == "continue" and len(cells) < len(above)
            cells += [above[len(cells)] if continues else Cell(_lines(element))] * min(element.grid_span, _MOST_COLUMNS)
        grid.append(cells)
        if (size := max(size, len(cells))) * len(grid) > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells")
    return grid
