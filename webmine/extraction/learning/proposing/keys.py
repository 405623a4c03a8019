"""JSON and attachments name their own fields, so their selectors go by keys and headers, never by looks or places."""

from itertools import takewhile

from webmine.extraction.ancestry import lineage
from webmine.extraction.columns import cell_at, cells, column_of, top_rows
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.proposing.steps import Path
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import literal
from webmine.formats.made import AREA, FIELD
from webmine.formats.webtables import FLATTENED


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
    plain, counted = ("/".join([*start, *(key_step(each, count) for each in chain)]) for count in (False, True))
    return [Path(plain, 0), *([Path(counted, 1.5)] if counted != plain else [])]


def _is_structure(element: Element) -> bool:
    if element.tag in ("a", "cite"):
        return element.get("class") in ("link", "detail")
    return element.tag in ("ul", "li") or element.get(FIELD) is not None


def key_step(element: Element, count: bool = False) -> str:
    if (key := element.get(FIELD)) is not None:
        return f"div[@{FIELD}={literal(key)}]"
    if count and element.tag == "li":
        return f"li[{sum(1 for _ in element.itersiblings(preceding=True)) + 1}]"
    return str(element.tag)


def is_under_header(scope: Scope, element: Element) -> bool:
    """Whether it is a cell of a record, in a column that has a name of its own."""
    row = scope.element
    if not scope.listed or element.getparent() is not row or not is_clean_row(row):
        return False
    tops = takewhile(lambda top: top is not row, top_rows(row))
    header = next((top for top in tops if len(top) >= len(row) and top.find("td") is None), None)
    if header is None or (own := cell_at(header, column_of(element))) is None:
        return False
    return bool(own.text) and sum(cell.text == own.text for _, cell in cells(header)) == 1


def is_clean_row(row: Element) -> bool:
    """Whether it is in a table whose header we have worked out."""
    return row.tag == "tr" and (
        format_at(row) == "attachment" or any(FLATTENED in each.attrib for each in lineage(row)[2:3])
    )
