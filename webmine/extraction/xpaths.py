"""Running XPath, without the slow ways that libxml2 has, and writing it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from math import isnan

from lxml import etree

from webmine.extraction.shown import Element, Node

_TEST = r"(?:@[\w-]+|normalize-space\(\)|(?:contains|starts-with)\((?:@[\w-]+|\.|text\(\)), *'[^']*'\))(?:='[^']*')?"
_PREDICATE = rf"\[(?:{_TEST}|(?:text\(\)|\w+)\[{_TEST}\])\]"  # one that does not depend on a position
SEARCH_STEP = rf"[\w*-]+(?:{_PREDICATE})?"
_SEARCH = re.compile(rf"^(\.?|count\()//(?=[\w*-]+{_PREDICATE}(?!\[))")
# A search of the page, then only steps downwards, which keep the order of the page.
_DOWNWARDS = re.compile(rf"//({SEARCH_STEP})((?://?(?:@?\w[\w-]*|text\(\))(?:\[[^][]*\])*)*)")
_HEADING = re.compile(
    r"((?:\.\./)*)preceding-sibling::(\w+(?:\[(?![\d\s]|[^]]*(?:position|last)\()(?:[^][]|\[[^][]*\])*\])?)\[1\]"
    r"((?:/[\w@-]+(?:\(\))?(?:\[[^][]*\])*)*)"
)


@lru_cache(maxsize=4096)
def compiled(xpath: str) -> etree.XPath:
    # libxml2 runs `//a[@b]` as a search from every node; `descendant::a[@b]` finds the same in one walk.
    return etree.XPath(_SEARCH.sub(r"\1/descendant::", xpath), regexp=False)


def find(xpath: str, context: Element) -> list[Node]:
    """The nodes that an XPath finds. A number or string is one node, and so is `true`."""
    if "preceding-sibling" in xpath and (heading := _HEADING.fullmatch(xpath)):
        return _find_heading(context, *heading.groups(""))
    found = compiled(xpath)(context)
    if isinstance(found, list):
        return found
    if isinstance(found, float):
        return [] if isnan(found) else [f"{found:.15g}"]
    return [found if isinstance(found, str) else "true"] if found else []


def find_elements(xpath: str, context: Element) -> list[Element]:
    return [node for node in find(xpath, context) if not isinstance(node, str)]


def find_lazily(xpath: str, context: Element) -> Iterator[Node]:
    """What `find` gives. For the first nodes, the page is searched only as far as they are."""
    early: list[Node] = []
    if parts := _split_search(xpath):
        step, rest = parts
        if not (heads := find_elements(f"/descendant::{step}[1]", context)):
            return
        if not rest:
            early = [heads[0]]
        elif not find(f"descendant::{step}[1]", heads[0]):
            early = find(f".{rest}", heads[0])
    yield from early
    yield from find(xpath, context)[len(early) :]


@lru_cache(maxsize=4096)
def _split_search(xpath: str) -> tuple[str, str] | None:
    match = _DOWNWARDS.fullmatch(xpath)
    return match and (match[1], match[2])


def _find_heading(record: Element, up: str, step: str, rest: str) -> list[Node]:
    """libxml2 would test all the earlier siblings again for each record of a list."""
    start = next(islice(chain([record], record.iterancestors()), up.count("/"), None), None)
    if start is None or (parent := start.getparent()) is None:
        return []
    heading = _headings(parent, step).get(start)
    return [] if heading is None else find(f".{rest}", heading)


@lru_cache(maxsize=64)
def _headings(parent: Element, step: str) -> dict[Element, Element | None]:
    """For each child, the last one before it that the step finds."""
    headings: dict[Element, Element | None] = {}
    found, last = set(find(step, parent)), None
    for child in parent:
        headings[child], last = last, child if child in found else last
    return headings


@lru_cache(maxsize=1024)
def from_css(css: str) -> str:
    from cssselect import HTMLTranslator, SelectorError

    try:
        return HTMLTranslator().css_to_xpath(css)
    except (SelectorError, RecursionError) as error:
        raise ValueError(f"{css!r} is not a CSS selector ({error}). For attributes and bare text, use XPath.") from None


def literal(text: str) -> str:
    """Any text as an XPath string."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + "', \"'\", '".join(text.split("'")) + "')"


def tag(element: Element) -> str:
    name = str(element.tag)
    return name if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII) else f"*[name()={literal(name)}]"
