"""Running, checking and writing XPath."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from lxml import etree

from webmine.extraction.shown import Element, Node

_FUNCTIONS = """and boolean ceiling comment concat contains count div false floor lang last local-name mod name node
    normalize-space not number or position round starts-with string string-length substring substring-after
    substring-before sum text translate true""".split()
_LITERAL = re.compile(r"""'[^']*'|"[^"]*\"""")
_TEST = r"(?:@[\w-]+|normalize-space\(\)|(?:contains|starts-with)\((?:@[\w-]+|\.|text\(\)), *'[^']*'\))(?:='[^']*')?"
_SEARCH = re.compile(
    r"^(\.?|count\()//"
    rf"(?=[\w*-]+\[(?:{_TEST}|(?:text\(\)|\w+)\[{_TEST}\])\](?!\[))"
)
_HEADING = re.compile(
    r"((?:\.\./)*)preceding-sibling::(\w+(?:\[(?![\d\s]|[^]]*(?:position|last)\()(?:[^][]|\[[^][]*\])*\])?)\[1\]"
    r"((?:/[\w@-]+(?:\(\))?(?:\[[^][]*\])*)*)"
)
# A search by tag and attribute, then only steps downwards, which keep the order of the page.
_SIMPLE = re.compile(r"//([a-z]\w*)(?:\[@([\w-]+)='([^']*)'\])?((?://?(?:@?\w[\w-]*|text\(\))(?:\[[^][]*\])*)*)")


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
        return [] if found != found else [f"{found:.15g}"]
    return [found if isinstance(found, str) else "true"] if found else []


def _find_heading(record: Element, up: str, step: str, rest: str) -> list[Node]:
    """libxml2 would test all the earlier siblings again for each record of a list."""
    line = [record, *islice(record.iterancestors(), up.count("/") + 1)][up.count("/") :]
    heading = _headings(line[1], step).get(line[0]) if len(line) == 2 else None
    return [] if heading is None else find("." + rest, heading)


@lru_cache(maxsize=64)
def _headings(parent: Element, step: str) -> dict[Element, Element | None]:
    """For each child, the last one before it that the step finds."""
    headings: dict[Element, Element | None] = {}
    found, last = set(find(step, parent)), None
    for child in parent:
        headings[child], last = last, child if child in found else last
    return headings


def find_early(xpath: str, context: Element) -> list[Node]:
    """A start of what `find` gives, or nothing. Unlike libxml2, it stops walking the page at the first match."""
    if not (plan := _plan(xpath)):
        return []
    name, attribute, value, rest = plan
    for head in _each(name, context):
        if not attribute or head.get(attribute) == value:
            if not rest:
                return [head]
            inner = head.iterdescendants(name)
            return [] if any(not attribute or each.get(attribute) == value for each in inner) else find(rest, head)
    return []


def _each(name: str, context: Element) -> Iterator[Element]:
    """lxml's iterator looks ahead, which after a page's only h1 means walking all the rest."""
    yield from (node for node in find(f"/descendant::{name}[1]", context) if not isinstance(node, str))
    yield from islice(context.getroottree().iter(name), 1, None)


@lru_cache(maxsize=4096)
def _plan(xpath: str) -> tuple[str, str, str, str] | None:
    match = _SIMPLE.fullmatch(xpath)
    return match and (match[1], match[2] or "", match[3] or "", "." + match[4] if match[4] else "")


@lru_cache(maxsize=1024)
def from_css(css: str) -> str:
    from cssselect import HTMLTranslator, SelectorError

    try:
        return HTMLTranslator().css_to_xpath(css)
    except SelectorError as error:
        raise ValueError(f"{css!r} is not a CSS selector ({error}). For attributes and bare text, use XPath.") from None


def check(xpath: str) -> str:
    """Raise ValueError for whatever would fail on a page, which lxml reports only when it gets there."""
    bare = _LITERAL.sub("''", xpath)
    if re.search(r"(?<![@\w-])[a-z]+\d?[.#][A-Za-z]|^[.#][A-Za-z]", bare):
        raise ValueError(f"{xpath!r} looks like CSS, not XPath. Write {{css: {xpath!r}}}.")
    for name in re.findall(r"([A-Za-z][\w-]*)\s*\(", bare):
        if name not in _FUNCTIONS:
            close = get_close_matches(name, _FUNCTIONS, n=1, cutoff=0.7) or ["contains"]
            raise ValueError(f"XPath 1.0 has no function {name}(). Use {close[0]}(), or the option 'regex'.")
    if re.search(r"\$|\w:[\w*]", bare):
        raise ValueError(f"{xpath!r} has a variable or a namespace prefix. Pages have neither: remove it.")
    try:
        for part in (xpath, *(f"self::*{predicate}" for predicate in re.findall(r"\[[^\[\]]*\]", bare))):
            find(part, etree.Element("html"))
    except (etree.XPathError, ValueError) as error:
        raise ValueError(f"{xpath!r} is not valid XPath ({error}). Check its brackets and straight quotes.") from None
    return xpath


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
