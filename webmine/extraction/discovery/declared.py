"""The lists of JSON and of attachments, which need no finding: their keys and headers name the fields."""

from collections.abc import Iterator
from itertools import islice

from webmine.extraction.discovery.columns.column import MOST_FIELDS
from webmine.extraction.names import field_name
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Element, shown
from webmine.extraction.template import Record
from webmine.extraction.values import FieldType, infer_type
from webmine.formats.made import AREA, FIELD


def declared_lists(root: Element, base_url: str | None) -> list[list[Record]]:
    """The largest first."""
    areas = root.findall(f"*/div[@class='{AREA}']")
    tables = [rows for area in areas for table in area.iterfind("table") if (rows := list(_rows(table)))]
    arrays = [rows for area in areas for array in _arrays(area) if len(rows := _items(array, base_url)) > 1]
    lists = [records for rows in (*tables, *arrays) if (records := _named(rows))]
    return sorted(lists, key=lambda records: -sum(len(text or "") for record in records for text in record.values()))


def types_of(records: list[Record]) -> dict[str, FieldType]:
    return {name: _type(name, records) for name in records[0]}


def _type(name: str, records: list[Record]) -> FieldType:
    return infer_type(name, list(islice(filter(None, (record.get(name) for record in records)), 20)))


def _rows(table: Element) -> Iterator[Record]:
    headers = [shown(each) for each in table.iterfind("thead/tr/th")]
    names = [name if name and headers.count(name) == 1 else f"{name} column {n}" for n, name in enumerate(headers, 1)]
    for row in table.iterfind("tbody/tr[@class='record']"):
        yield {names[n] if names else f"column {n + 1}": shown(cell) for n, cell in enumerate(row)}


def _arrays(element: Element) -> Iterator[Element]:
    """The outermost that hold several things."""
    for child in element:
        if child.tag == "ul" and len(child) > 1:
            yield child
        elif child.tag in ("ul", "li") or child.get(FIELD) is not None:
            yield from _arrays(child)


def _items(array: Element, base_url: str | None) -> list[Record]:
    return [record for item in array if (record := dict(_members(item, "", base_url)))]


def _members(element: Element, prefix: str, base_url: str | None) -> Iterator[tuple[str, str | None]]:
    for member in element:
        if (key := member.get(FIELD)) is None:
            continue
        if member.find(f"*[@{FIELD}]") is not None:
            yield from _members(member, f"{prefix}{key} ", base_url)
        elif member.find(f"ul/li/*[@{FIELD}]") is None:
            text, is_link = shown(member), member.find("*[@class='link']") is not None
            yield prefix + key, (resolve(text, base_url) or text) if is_link else text


def _named(rows: list[Record]) -> list[Record]:
    fields: dict[str, FieldType] = {}
    keys = list(islice(dict.fromkeys(key for row in rows for key, text in row.items() if text), MOST_FIELDS))
    for key in keys:
        kind = _type(key, rows)
        fields[field_name(key, kind, fields)] = kind
    records = ({name: row.get(key) or None for name, key in zip(fields, keys, strict=True)} for row in rows)
    return [record for record in records if any(record.values())]
