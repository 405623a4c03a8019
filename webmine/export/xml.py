"""A site's current documents and records as XML, valid against webmine.xsd.

It is written as text, which is several times faster than building a tree. Every value passes `_text` or `_attribute`.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from msgspec import json

from webmine.files import replacing
from webmine.store import Connection, documents, views
from webmine.store.database import Database
from webmine.store.reading.sheets import PAGES, Filter, stored_records
from webmine.store.statements import AnyRow, Values

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType
    from webmine.page import Document

FORMAT = 1
_MONEY = ("min", "max", "currency", "period")
_CONTROLS = bytes(set(range(32)) - {9, 10, 13})
_NEEDS_QUOTING = re.compile('[&<>"\t\n\r]')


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
            yield from (_record(template, fields, row) for row in stored_records(connection, site, template, wanted))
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


def _record(template: str, fields: "dict[str, FieldType]", row: AnyRow) -> str:
    _, url, first_seen, last_seen, gone_at, duplicate_of, capture, shown, typed = row
    about = (
        _attribute("template", template),
        _attribute("url", url),
        f' first-seen="{first_seen.isoformat()}" last-seen="{last_seen.isoformat()}"',
        _attribute("gone-at", gone_at and gone_at.isoformat()),
        _attribute("duplicate-of", duplicate_of),
        _attribute("capture", capture),
    )
    parts = [_field(name, kind, text, typed) for name, kind in fields.items() if (text := shown.get(name)) is not None]
    return "\n  ".join([f"<record{''.join(about)}>", *parts]) + "\n</record>\n"


def _field(name: str, kind: "FieldType", text: str, typed: Values) -> str:
    about = f'{_attribute("name", name)} type="{kind}"'
    if kind == "money":
        about += "".join([_attribute(part, typed.get(f"{name}_{part}")) for part in _MONEY])
    elif kind not in ("text", "list"):
        about += _attribute("value", typed.get(name))
    return _element("field", text, about)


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
