"""The fields of detail pages: what differs from page to page at one label, or at one place."""

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.details.article import body_columns, title_columns
from webmine.extraction.discovery.details.labelled import labelled_columns
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.details.placed import placed_columns


def detail_columns(outlines: list[Outline], frame: set[str]) -> list[Column]:
    """A column for each field, with a cell for each page."""
    columns = [column for column in title_columns(outlines, frame) if _is_field(column, len(outlines))][:1]
    labels = [column for column in labelled_columns(outlines) if _is_field(column, len(outlines))]
    labels = [column for column in labels if not _is_section(column, labels)]
    for column in [*labels, *placed_columns(outlines), *body_columns(outlines, frame)]:
        if _is_field(column, len(outlines)) and not _is_known(column, columns):
            columns.append(column)
    return columns


def _is_field(column: Column, pages: int) -> bool:
    return len(column.cells) >= max(0.25 * pages, min(2, pages)) and (column.variety > 0 or pages < 3)


def _is_section(column: Column, others: list[Column]) -> bool:
    """A heading above other labelled fields is no field itself."""
    number, text = next(iter(column.cells.items()))
    inner = (other for other in others if other is not column and number in other.cells)
    return sum(other.label in text and other.cells[number] in text for other in inner) > 1


def _is_known(column: Column, others: list[Column]) -> bool:
    """Whether other fields already hold this one's text. Two labels are two fields, whatever they say."""
    if column.label not in ("", "body"):
        return any(other.label == "title" and other.cells == column.cells for other in others)
    if column.label and _is_section(column, others):
        return True
    known = (_is_among(text, [each.cells[n] for each in others if n in each.cells]) for n, text in column.cells.items())
    return sum(known) > 0.6 * len(column.cells)


def _is_among(text: str, cells: list[str]) -> bool:
    """Whether it is a part of one, or mostly made of them."""
    is_part = any(text in cell for cell in cells if len(text) > 3 or len(cell) < 60)
    return is_part or sum(len(cell) for cell in cells if cell in text) > 0.5 * len(text)
