"""Finding a value by the label beside it, or the header above it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from lxml import etree

from webmine.extraction.shown import BLOCKS, BREAK, UNSEEN, Element, Node, clean, holder, raw, shown
from webmine.extraction.xpaths import find, literal

HAN = "\u3400-\u9fff"
_HAN_LABEL = rf"(?:[{HAN}]{{2,7}}|[{HAN}](?:\s{{1,8}}[{HAN}]){{1,3}})\s?[:：]"
_NEXT_LABEL = re.compile(rf"(?:^|[\s|｜;；【]){_HAN_LABEL}")
_STARTS_WITH_LABEL = re.compile(rf"{_HAN_LABEL}|[^\W\d][^:：\n]{{0,30}}[:：](?:$|\n)")
_MARKS = " :：|｜\n"
_REACH = 200  # siblings that one value can span


def bare(label: str) -> str:
    """A label without the spaces, colon and letter case that vary from page to page."""
    return "".join(label.split()).rstrip(":：").casefold()


def labelled(label: str, area: Element) -> Iterator[tuple[Node, str]]:
    """Each place where the label stands in the area, with its value. An empty value stays empty."""
    search, pattern = _patterns(label)
    for node in find(search, area):
        assert isinstance(node, etree._ElementUnicodeResult)
        parent = holder(node)
        if parent is not None and parent.tag not in UNSEEN and (match := pattern.search(node)):
            yield _value(node, node[match.end() :], area)


@lru_cache(maxsize=1024)
def _patterns(label: str) -> tuple[str, re.Pattern[str]]:
    letters = r"\s*".join(map(re.escape, bare(label)))
    clue = label.strip()[0] if re.match(f"[{HAN}]", label.strip()) else label.split()[0].rstrip(":：")
    pattern = rf"^\s*{letters}\s*$|(?:^\s*|(?<=[\s|｜;；,，(（【\[])(?<![A-Za-z] )){letters}\s*(?:】[:：]?|[:：])"
    return f"descendant::text()[contains(., {literal(clue)})]", re.compile(pattern, re.IGNORECASE)


def _value(node: "etree._ElementUnicodeResult", rest: str, area: Element) -> tuple[Node, str]:
    """Read on from the label, climbing out of the elements that hold nothing more."""
    owner: Element | None = node.getparent()
    assert owner is not None
    parent, after = (owner.getparent(), owner) if node.is_tail else (owner, None)
    while parent is not None:
        siblings = iter(parent) if after is None else after.itersiblings()
        if found := _first_value(node, rest, list(islice(siblings, _REACH)), None if node.is_tail else after):
            return found
        if parent is area or parent.tag in ("body", "li") or (parent.tag == "tr" and len(parent) > 1):
            break
        rest, after, parent = parent.tail or "", parent, parent.getparent()
    return node, ""


def _first_value(node: Node, rest: str, siblings: list[Element], label: Element | None) -> tuple[Node, str] | None:
    """The rest of the label's line or else the next cell or line. None if nothing at all follows."""
    parts, fresh_line = [rest], label is not None and label.tag in BLOCKS
    started = bool(clean(rest).strip(_MARKS))
    for sibling in siblings:
        text = shown(sibling) if isinstance(sibling.tag, str) and sibling.tag not in UNSEEN else ""
        if _is_label(sibling, text, label if started else None) or (started and sibling.tag in BLOCKS):
            return node, _trimmed(parts, fresh_line)
        if sibling.tag in BLOCKS and (text or sibling.tag in ("td", "dd")):
            return sibling, text
        node = sibling if text and not started else node
        fresh_line = fresh_line or sibling.tag == "br"
        parts += [raw(sibling) if text else "", sibling.tail or ""]
        started = started or bool(clean(text + parts[-1]).strip(_MARKS))
    return (node, _trimmed(parts, fresh_line)) if started else None


def _is_label(element: Element, text: str, like: Element | None) -> bool:
    if element.tag in ("th", "dt") or (len(text) < 80 and _STARTS_WITH_LABEL.match(text)):
        return True
    return like is not None and element.tag == like.tag and element.get("class") == like.get("class")


def _trimmed(parts: list[str], fresh_line: bool) -> str:
    text = clean("".join(parts).strip(BREAK)).strip(_MARKS)
    if fresh_line and re.match(r"[^\W\d][\w ]{0,24}: ", text):
        return ""
    return _NEXT_LABEL.split(text, maxsplit=1)[0].strip(_MARKS)


def cell_at(row: Element, column: int) -> Element | None:
    return next((cell for start, cell in cells(row) if start == column), None)


def cells(row: Element) -> Iterator[tuple[int, Element]]:
    """A row's cells, each with the column where it starts."""
    column = 0
    for cell in row.iterchildren("td", "th"):
        yield column, cell
        column += span(cell, "colspan")


def span(cell: Element, attribute: str) -> int:
    count = cell.get(attribute, "1").strip()
    return int(count) if count.isdecimal() and len(count) < 5 else 1


def under(header: str, context: Element) -> Iterator[Element]:
    """The cell of a row that is under a header. From anything but a row, the cells just below that header."""
    if context.tag == "tr":
        column = _column(bare(header), next(context.iterancestors("table"), context))
        found = [] if column is None else [cell_at(context, column)]
    else:
        found = [_below(node, header) for node in find(_patterns(header)[0], context)]
    return (cell for cell in found if cell is not None and bare(shown(cell)) != bare(header))


@lru_cache(maxsize=16)
def _column(header: str, table: Element) -> int | None:
    rows = islice(table.iter("tr"), 5)
    return next((start for row in rows for start, cell in cells(row) if bare(shown(cell)) == header), None)


def _below(node: Node, header: str) -> Element | None:
    parent = holder(node)
    for cell in (
        [] if parent is None or bare(str(node)) != bare(header) else find("ancestor-or-self::*[../self::tr][1]", parent)
    ):
        assert not isinstance(cell, str)
        row = next(cell.iterancestors())
        column = next((start for start, each in cells(row) if each is cell), -1)
        for below in find("following-sibling::tr[1] | parent::thead/following-sibling::tbody[1]/tr[1]", row):
            assert not isinstance(below, str)
            return cell_at(below, column)
    return None
