"""A site's current documents and records as XML, valid against webmine.xsd."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from msgspec import json

from webmine.files import replacing
from webmine.store import documents, views
from webmine.store.database import Database
from webmine.store.reading.sheets import PAGES, Filter, record_rows

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType
    from webmine.page import ContentBlock

FORMAT = 1
_RECORD_ATTRIBUTES = ("template", "url", "first_seen", "last_seen", "gone_at", "duplicate_of", "capture")
_CONTROLS = bytes(set(range(32)) - {9, 10, 13})
_NON_CHARACTER = re.compile("[\ufffe\uffff]")


def export_xml(database: Database, site: str, folder: Path) -> Path:
    path = folder / f"{site}.xml"
    with database.reading() as connection, replacing(path) as file:
        write_xml(connection, site, file, Filter())
    return path


def write_xml(connection: Any, site: str, file: IO[bytes], wanted: Filter) -> None:
    """With a template, only its records are written. A period is of when pages were captured and records first seen."""
    for part in _site(connection, site, replace(wanted, site=site)):
        # No XML can hold these characters, even escaped.
        file.write((part if part.isascii() else _NON_CHARACTER.sub("", part)).encode().translate(None, _CONTROLS))


def _site(connection: Any, site: str, wanted: Filter) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<site{_attributes(name=site, format=FORMAT)}>\n'
    for rows in documents.content(connection, site) if wanted.template in (None, PAGES) else ():
        yield from (document_xml(row) for row in rows if wanted.spans(row.captured_at))
    for template, fields in views.templates_of(connection, site).items():
        for some in record_rows(connection, template, wanted) if wanted.template in (None, template) else ():
            yield from (_record(row, fields) for row in some)
    yield "</site>\n"


def document_xml(row: Any) -> str:
    document = documents.decode(row.document)
    about = _attributes(
        url=row.url,
        language=document.language,
        published=document.published,
        author=document.author,
        duplicate_of=row.duplicate_of,
    )
    subtitles = (
        _element("subtitle", each.text, type=each.type, url=each.url, number=each.number) for each in document.subtitles
    )
    parts = (
        _element("capture", "", time=row.captured_at, location=row.capture),
        _element("title", document.title or ""),
        _group("subtitles", subtitles),
        _group("categories", (_element("category", name) for name in json.decode(row.categories or "[]"))),
        _group("content", map(_block, document.blocks)),
        _element("summary", row.summary or ""),
        _group("keywords", (_element("keyword", word) for word in json.decode(row.keywords or "[]"))),
    )
    return f"<document{about}>\n  " + "\n  ".join(parts) + "\n</document>\n"


def _block(block: "ContentBlock") -> str:
    if block.url is None:
        return f'<block type="{block.type}">{_escaped(block.text)}</block>'
    return _element("block", block.text, type=block.type, url=block.url)


def _record(row: Any, fields: "dict[str, FieldType]") -> str:
    about = _attributes(**{name: getattr(row, name) for name in _RECORD_ATTRIBUTES})
    shown = ((name, kind, text) for name, kind in fields.items() if (text := row.shown.get(name)) is not None)
    parts = (
        _element("field", text, name=name, type=kind, **_typed(name, kind, row.typed)) for name, kind, text in shown
    )
    return f"<record{about}>" + "".join(f"\n  {part}" for part in parts) + "\n</record>\n"


def _typed(name: str, kind: str, typed: dict[str, Any]) -> dict[str, Any]:
    if kind == "money":
        return {part: typed.get(f"{name}_{part}") for part in ("min", "max", "currency", "period")}
    return {} if kind in ("text", "list") else {"value": typed.get(name)}


def _group(tag: str, children: Iterable[str]) -> str:
    inner = "\n    ".join(children)
    return f"<{tag}>\n    {inner}\n  </{tag}>" if inner else f"<{tag}/>"


def _element(tag: str, text: str, /, **attributes: object) -> str:
    start = tag + _attributes(**attributes) if attributes else tag
    return f"<{start}>{_escaped(text)}</{tag}>" if text else f"<{start}/>"


def _attributes(**values: object) -> str:
    return "".join(
        [f' {name.replace("_", "-")}="{_quoted(value)}"' for name, value in values.items() if value is not None]
    )


def _quoted(value: object) -> str:
    text = value.isoformat() if isinstance(value, datetime) else str(value)
    return _escaped(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
