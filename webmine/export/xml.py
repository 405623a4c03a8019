"""A site's current documents and records as XML, valid against webmine.xsd.

It is written as text, which is several times faster than building a tree. Every value passes `_text` or `_attribute`.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from msgspec import json

from webmine.files import replacing
from webmine.store import Connection, documents, views
from webmine.store.database import Database
from webmine.store.reading.sheets import PAGES, Filter, stored_records
from webmine.store.statements import AnyRow

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType
    from webmine.page import Document

FORMAT = 1
_MONEY = ("min", "max", "currency", "period")
_CONTROLS = bytes(set(range(32)) - {9, 10, 13})
_NEEDS_QUOTING = re.compile('[&<>"\t\n\r]')


class _Form(NamedTuple):
    """What a field's elements share in all records."""

    name: str
    attributes: str
    columns: list[tuple[str, str]]  # the further attributes, each with its typed column


def export_xml(database: Database, site: str, folder: Path) -> Path:
    path = folder / f"{site}.xml"
    with database.reading() as connection, replacing(path) as file:
        write_xml(connection, site, file, Filter())
    return path


def write_xml(connection: Connection, site: str, file: IO[bytes], wanted: Filter) -> None:
    """With a template, only its records are written. A period is of when pages were captured and records first seen."""
    for part in _site(connection, site, wanted):
        # No XML can hold these characters, even escaped.
        file.write(part.replace("\ufffe", "").replace("\uffff", "").encode().translate(None, _CONTROLS))


def _site(connection: Connection, site: str, wanted: Filter) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<site{_attribute("name", site)} format="{FORMAT}">\n'
    if wanted.template in (None, PAGES):
        for rows in documents.content(connection, site):
            yield from (document_xml(row) for row in rows if wanted.spans(row.captured_at))
    for template, fields in views.templates_of(connection, site).items():
        if wanted.template in (None, template):
            yield from _records(template, fields, stored_records(connection, site, template, wanted))
    yield "</site>\n"


def document_xml(row: AnyRow) -> str:
    document = documents.decode(row.document)
    about = (
        _attribute("url", row.url),
        _attribute("language", document.language),
        _attribute("published", document.published),
        _attribute("author", document.author),
        _attribute("duplicate-of", row.duplicate_of),
    )
    parts = (
        f'<capture time="{row.captured_at.isoformat()}"{_attribute("location", row.capture)}/>',
        _element("title", document.title),
        _group("subtitles", _subtitles(document)),
        _group("categories", [_element("category", name) for name in json.decode(row.categories or "[]")]),
        _group("content", _blocks(document)),
        _element("summary", row.summary),
        _group("keywords", [_element("keyword", word) for word in json.decode(row.keywords or "[]")]),
    )
    return f"<document{''.join(about)}>\n  " + "\n  ".join(parts) + "\n</document>\n"


def _subtitles(document: "Document") -> Iterator[str]:
    for each in document.subtitles:
        about = f' type="{each.type}"{_attribute("url", each.url)}{_attribute("number", each.number)}'
        yield _element("subtitle", each.text, about)


def _blocks(document: "Document") -> list[str]:
    return [
        f'<block type="{each.type}">{_text(each.text)}</block>'
        if each.url is None
        else _element("block", each.text, f' type="{each.type}"{_attribute("url", each.url)}')
        for each in document.blocks
    ]


def _records(template: str, fields: "dict[str, FieldType]", rows: Iterable[AnyRow]) -> Iterator[str]:
    opening, forms = f"<record{_attribute('template', template)}", [_form(*field) for field in fields.items()]
    return (_record(opening, forms, row) for row in rows)


def _form(name: str, kind: "FieldType") -> _Form:
    if kind == "money":
        columns = [(part, f"{name}_{part}") for part in _MONEY]
    else:
        columns = [] if kind in ("text", "list") else [("value", name)]
    return _Form(name, f'{_attribute("name", name)} type="{kind}"', columns)


def _record(opening: str, forms: list[_Form], row: AnyRow) -> str:
    _, url, first_seen, last_seen, gone_at, duplicate_of, capture, shown, typed = row
    about = (
        _attribute("url", url),
        f' first-seen="{first_seen.isoformat()}" last-seen="{last_seen.isoformat()}"',
        _attribute("gone-at", gone_at and gone_at.isoformat()),
        _attribute("duplicate-of", duplicate_of),
        _attribute("capture", capture),
    )
    lines = [f"{opening}{''.join(about)}>"]
    for name, attributes, columns in forms:
        if (text := shown.get(name)) is not None:
            values = "".join([_attribute(part, typed.get(column)) for part, column in columns]) if columns else ""
            lines.append(_element("field", text, attributes + values))
    return "\n  ".join(lines) + "\n</record>\n"


def _group(tag: str, children: Iterable[str]) -> str:
    inner = "\n    ".join(children)
    return f"<{tag}>\n    {inner}\n  </{tag}>" if inner else f"<{tag}/>"


def _element(tag: str, text: str | None, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{_text(text)}</{tag}>" if text else f"<{tag}{attributes}/>"


def _attribute(name: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and _NEEDS_QUOTING.search(value):
        value = _text(value).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
    return f' {name}="{value}"'


def _text(text: str) -> str:
    if "&" in text or "<" in text or ">" in text or "\r" in text:  # seldom, and this test is the cheaper
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    return text
