"""JSON and attachments name their own fields, so their rules go by keys and headers, and never by looks or places."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from webmine.extraction.labels import cells
from webmine.extraction.learning.hooks import Path
from webmine.extraction.learning.urls import skipping
from webmine.extraction.learning.view import Scope, lineage
from webmine.extraction.selector import Selector, Selectors
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find, literal
from webmine.formats.data import DataPage
from webmine.formats.made import AREA, FIELD
from webmine.formats.webtables import FLATTENED

if TYPE_CHECKING:
    from webmine.extraction.learning.lessons import Sheet

_MOST_SIGNS = 5
_DETAIL = "a[@class='detail']"


def format_at(element: Element) -> str | None:
    """`json` or `attachment`, inside what was made from one."""
    return next((each.get("id") for each in lineage(element) if each.get("class") == AREA), None)


def key_paths(scope: Scope, element: Element) -> list[Path]:
    """The ways to a JSON value by its keys: none for anything else, such as an element of its markup."""
    line = lineage(element)
    if format_at(element) != "json" or scope.element not in line:
        return []
    chain = list(takewhile(lambda each: each is not scope.element and each.get("class") != AREA, line))[::-1]
    if not all(map(_is_structure, chain)):
        return []
    start = [] if format_at(scope.element) else ["//div[@id='json']"]
    plain, counted = ("/".join([*start, *(_step(each, count) for each in chain)]) for count in (False, True))
    return [Path(plain, 0), *([Path(counted, 1.5)] if counted != plain else [])]


def _is_structure(element: Element) -> bool:
    if element.tag in ("a", "cite"):
        return element.get("class") in ("link", "detail")
    return element.tag in ("ul", "li") or element.get(FIELD) is not None


def _step(element: Element, count: bool = False) -> str:
    if (key := element.get(FIELD)) is not None:
        return f"div[@{FIELD}={literal(key)}]"
    if count and element.tag == "li":
        return f"li[{sum(1 for _ in element.itersiblings(preceding=True)) + 1}]"
    return str(element.tag)


def list_options(
    record: Element, sheet: "Sheet", select: Mapping[str, Selectors], own: Sequence["Sheet"], foreign: Iterable["Sheet"]
) -> dict[str, Any]:
    """A list rule's `each`, and the signs by which it knows its pages: most of the same headers, or keys."""
    if _is_clean_row(record):
        return _for_table(record, [selector.column for selectors in select.values() for selector in selectors[:1]])
    if record.tag != "li" or not (paths := key_paths(sheet.scope, record)):
        return {}
    each = paths[0].xpath
    used = [selectors[0].xpath or "" for selectors in select.values()]
    keys = [key for key in dict.fromkeys([*used, *_keys(record)]) if key.startswith("div")]
    signs = [f"{each}/{key}" for key in keys[:_MOST_SIGNS]] or [each]
    leaks = [other.url for other in foreign if 2 * sum(bool(find(sign, other.root)) for sign in signs) > len(signs)]
    return {"each": each, "signs": tuple(signs), "skip": skipping(leaks, [each.url for each in own])}


def detail_link(record: Element) -> Selectors:
    """The link that the site's options make for a JSON record."""
    return (Selector(xpath=f"{_DETAIL}/@href"),) if format_at(record) and record.find(_DETAIL) is not None else ()


def detail_signs(select: Mapping[str, Selectors], sheet: "Sheet") -> dict[str, Any]:
    """For a JSON response about one thing: its keys."""
    used = [selectors[0].xpath or "" for selectors in select.values()]
    if not isinstance(sheet.page, DataPage) or not used or not used[0].startswith("//div[@id='json']/"):
        return {}
    parent = used[0].rpartition(f"/div[@{FIELD}")[0]
    keys = [
        f"{parent}/{key}"
        for thing in find(parent, sheet.root)[:1]
        if not isinstance(thing, str)
        for key in _keys(thing)
    ]
    return {"signs": tuple(dict.fromkeys([*used[:3], *keys]))[:_MOST_SIGNS]}


def _keys(record: Element) -> Iterator[str]:
    """The longest first, since every kind of record has an id and a name."""
    return map(_step, sorted(record.iterfind(f"*[@{FIELD}]"), key=lambda each: -len(each.get(FIELD, ""))))


def _for_table(record: Element, columns: list[str | None]) -> dict[str, Any]:
    if not (headers := list(dict.fromkeys(filter(None, columns)))):
        return {}
    if not format_at(record):
        named = " or ".join(f"normalize-space()={literal(header)}" for header in headers)
        return {"each": f"//table[count(*/tr[position() < 6]/*[{named}]) > {len(headers) // 2}]/*/tr[td]"}
    named = " or ".join(f".={literal(header)}" for header in headers)
    table = f"//div[@id='attachment']/table[count(thead/tr/th[{named}]) > {len(headers) // 2}]"
    return {"each": f"{table}/tbody/tr[@class='record']", "signs": ("//div[@id='attachment']",), "skip": ()}


def is_under_header(scope: Scope, element: Element) -> bool:
    """Whether it is a cell of a record, in a column that has a name of its own."""
    row = scope.element
    if not scope.listed or element.getparent() is not row or not _is_clean_row(row):
        return False
    column = next((start for start, cell in cells(row) if cell is element), -1)
    tops = islice(takewhile(lambda top: top is not row, lineage(row)[2].iter("tr")), 5)
    names = next(
        (
            {start: cell.text for start, cell in cells(top)}
            for top in tops
            if len(top) >= len(row) and top.find("td") is None
        ),
        {},
    )
    return bool(name := names.get(column)) and list(names.values()).count(name) == 1


def _is_clean_row(row: Element) -> bool:
    """Whether it is in a table whose header we have worked out."""
    return row.tag == "tr" and (
        format_at(row) == "attachment" or any(FLATTENED in each.attrib for each in lineage(row)[2:3])
    )
