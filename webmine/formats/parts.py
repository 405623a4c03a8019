"""What an attachment is made of, and the tree and document that it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from webmine.formats.made import Element, add, blank_page
from webmine.formats.tables import Table
from webmine.page import ContentBlock, Document
from webmine.page.fields.language import language_of
from webmine.page.markup.building import xml_safe

_NUMBERING = re.compile(
    r"(?:附[件表录]|attachment|annex|appendix)\s*[\d一二三四五六七八九十A-Z-]{0,4}\s*(?:[:：.、\n]\s*|$)", re.IGNORECASE
)
_LONGEST_TITLE = 150
_LEAST_PROSE = 400  # bytes
_MOST_COLUMNS = 15


class Heading(NamedTuple):
    text: str


class SheetName(NamedTuple):
    text: str


Part = str | Heading | SheetName | Table  # a string is a paragraph


def to_tree(parts: Iterable[Part]) -> Element:
    root, area = blank_page("attachment")
    for part in parts:
        if isinstance(part, Table):
            _add_table(add(area, "table"), part)
        elif isinstance(part, str):
            add(area, "p", part)
        else:
            add(area, "h2", part.text, {"class": "sheet"} if isinstance(part, SheetName) else None)
    return root


def _add_table(element: Element, table: Table) -> None:
    if table.header:
        header = add(add(element, "thead"), "tr")
        for name in table.header:
            add(header, "th", name)
    body = add(element, "tbody")
    for row in table.rows:
        if isinstance(row, str):
            add(add(body, "tr", "", {"class": "note"}), "th", row, {"colspan": str(len(table.header) or 1)})
        else:
            line = add(body, "tr", "", {"class": "record"})
            for cell in row:
                add(line, "td", cell.text)


def to_document(parts: Sequence[Part], name: str) -> Document:
    blocks = [block for part in parts for block in _blocks(part) if block.text]
    title = _title(parts) or _plain(name.rpartition(".")[0] or name) or None
    language = language_of(" ".join(block.text for block in blocks[:30]))
    return Document("file", title, language=language, blocks=blocks)


def table_summary(parts: Sequence[Part], document: Document) -> str | None:
    """For a file that is little but tables, whose only sentences are footnotes: its title, size and columns."""
    tables = [part for part in parts if isinstance(part, Table) and part.header]
    if not tables or sum(len(part.encode(errors="replace")) for part in parts if isinstance(part, str)) > _LEAST_PROSE:
        return None
    rows = sum(not isinstance(row, str) for table in tables for row in table.rows)
    names = list(dict.fromkeys(_plain(name) for table in tables for name in table.header if name))[:_MOST_COLUMNS]
    if document.language == "zh":
        return f"{document.title or '表格'}，共{rows}行：{'、'.join(names)}。"
    return f"{document.title or 'A table'}, {rows:,} row{'s' * (rows != 1)}: {', '.join(names)}."


def _blocks(part: Part) -> Iterator[ContentBlock]:
    if isinstance(part, str):
        yield ContentBlock("paragraph", _plain(part))
    elif not isinstance(part, Table):
        yield ContentBlock("heading", _plain(part.text))
    else:
        yield ContentBlock("row", "\t".join(map(_plain, part.header)))
        for row in part.rows:
            if isinstance(row, str):
                yield ContentBlock("paragraph", _plain(row))
            else:
                yield ContentBlock("row", "\t".join(_plain(cell.text) for cell, _ in groupby(row)))


def _title(parts: Sequence[Part]) -> str | None:
    """The first line, past any "Annex 2", if it reads like a title."""
    for part in parts[:4]:
        if isinstance(part, Table):
            break
        if not isinstance(part, SheetName):
            text = (part if isinstance(part, str) else part.text).strip()
            if text := _plain(text[found.end() :] if (found := _NUMBERING.match(text)) else text):
                return text if len(text) <= _LONGEST_TITLE and not text.endswith(("。", "：", ":")) else None
    return None


def _plain(text: str) -> str:
    return xml_safe(" ".join(text.split()))
