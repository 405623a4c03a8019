"""A page whose tree we make, where HTML's is parsed."""

from collections.abc import Callable
from functools import cached_property

from lxml import etree
from turbohtml import Element as Tree

from webmine.page import Document, Page
from webmine.page.markup.building import xml_safe
from webmine.page.markup.tidy import from_lxml

Element = etree._Element
AREA = "webmine"  # the class of the element that holds what was made
FIELD = "field"  # the attribute that holds a JSON value's key

# For whoever looks at the tree, as in the picker. Keys are drawn, and so stay out of the text.
_STYLE = """
.webmine { font: 14px/1.5 system-ui, sans-serif; padding: 8px; color: #222; background: #fff }
.webmine table { border-collapse: collapse; margin-bottom: 16px }
.webmine td, .webmine th { border: 1px solid #ccc; padding: 4px 8px }
.webmine th { background: #f3f3f3 }
.webmine [field] { padding-left: 16px; overflow-wrap: anywhere }
.webmine [field]::before { content: attr(field) ": "; color: #777; margin-left: -16px }
.webmine [field] > ul { list-style: none; margin: 0; padding: 0 }
.webmine li:has(> [field]) { list-style: none; border: 1px solid #ddd; margin: 6px 0; padding: 6px }
.webmine a.detail::before { content: "→" }
"""


class MadePage(Page):
    def __init__(self, url: str | None, encoding: str, understand: Callable[[], Document]) -> None:
        super().__init__("", url, encoding, "turbohtml")
        self.base_url, self._understand = self.url, understand

    @cached_property
    def tree(self) -> Tree:
        return from_lxml(self.root)

    @cached_property
    def lines(self) -> list[str]:
        return [block.text for block in self.blocks]

    @cached_property
    def document(self) -> Document:
        return self._understand()

    @property
    def own_summary(self) -> str | None:
        """For a page that its sentences would not sum up."""
        return None


def blank_page(kind: str) -> tuple[Element, Element]:
    """A root, and the element in it that takes the content."""
    root = etree.Element("html")
    etree.SubElement(root, "head")
    return root, add_area(root, etree.SubElement(root, "body"), kind)


def add_area(root: Element, parent: Element, kind: str) -> Element:
    etree.SubElement(root[0], "style").text = _STYLE
    return etree.SubElement(parent, "div", {"class": AREA, "id": kind})


def add(parent: Element, tag: str, text: str = "", attributes: dict[str, str] | None = None) -> Element:
    """A line break in the text becomes a <br>."""
    element = etree.SubElement(parent, tag, attributes)
    if text:
        set_text(element, text)
    return element


def set_text(element: Element, text: str) -> None:
    first, *rest = [text] if text.isprintable() else xml_safe(text).strip().splitlines() or [""]
    element.text = first
    for line in rest:
        etree.SubElement(element, "br").tail = line
