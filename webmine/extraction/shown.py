"""The text of nodes as a reader sees it: no scripts, single spaces, and a line for each block."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
Node: TypeAlias = Element | str
"""What an XPath finds: an element, or the string of a text node or attribute."""

UNSEEN = frozenset({"script", "style", "noscript", "template", "iframe", "svg"})
BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details dir div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 head header hr legend li main menu nav ol option p pre section summary table tbody
    td tfoot th thead title tr ul""".split()
)
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BREAK = "\0"  # XML cannot hold it, so it is never a page's own character.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")


def shown(node: Node) -> str:
    if isinstance(node, str):
        return clean(node)
    return clean(raw(node) if len(node) or node.tag == "pre" else node.text or "")


def shown_together(nodes: Iterable[Node]) -> str:
    """Several nodes as one text. Inline elements that do not touch get a space between them."""
    parts: list[str] = []
    last: Node = ""
    for node in nodes:
        if not isinstance(node, str) and not isinstance(last, str) and (last.tail or last.getnext() is not node):
            parts.append(" ")
        parts.append(node if isinstance(node, str) else raw(node))
        last = node
    return clean("".join(parts))


def raw(element: Element) -> str:
    """The text inside an element, with `BREAK` wherever a line ends."""
    parts = []
    open_pres = 0
    walk = etree.iterwalk(element, events=("start", "end", "comment", "pi"))
    for event, node in walk:
        if (tag := node.tag) in BLOCKS:
            parts.append(BREAK)
            if tag == "pre":
                open_pres += 1 if event == "start" else -1
        if event == "start" and tag in UNSEEN:
            walk.skip_subtree()
        elif text := node.text if event == "start" else node is not element and node.tail:
            parts.append(text.replace("\n", BREAK) if open_pres else text)
    return "".join(parts)


def clean(text: str) -> str:
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    if BREAK not in text:
        return " ".join(text.split())
    return "\n".join(" ".join(words) for line in text.split(BREAK) if (words := line.split()))


def holder(node: Node) -> Element | None:
    """The element itself, or the one that a text node or attribute is in. Computed strings have none."""
    if not isinstance(node, str):
        return node
    if not isinstance(node, etree._ElementUnicodeResult) or (parent := node.getparent()) is None:
        return None
    element: Element = parent
    return element.getparent() if node.is_tail else element


def attribute_name(node: Node) -> str:
    """Empty for a node that is no attribute."""
    return (node.attrname or "") if isinstance(node, etree._ElementUnicodeResult) else ""
