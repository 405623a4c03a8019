"""html5lib: the reference parser, and the report of a page's markup errors."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import html5lib
from html5lib.constants import E as MESSAGES
from html5lib.treebuilders import getTreeBuilder
from lxml import etree

from webmine.page.building import MAX_DEPTH, Event, build, xml_safe

_PREFIXES = {
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/2000/xmlns/": "xmlns",
}
_TreeBuilder: Any = getTreeBuilder("etree")


class MarkupError(NamedTuple):
    line: int
    column: int
    code: str
    message: str


class _ShallowBuilder(_TreeBuilder):  # type: ignore[misc]
    """html5lib searches all open elements at every tag. Closing the deepest, as browsers do, keeps that bounded."""

    def insertElementNormal(self, token: dict[str, Any]) -> Any:  # noqa: N802
        if len(self.openElements) >= MAX_DEPTH and self.openElements[-1].name not in _STRUCTURAL:
            closed = self.openElements.pop()
            if self.activeFormattingElements and self.activeFormattingElements[-1] is closed:
                self.activeFormattingElements.pop()
        return super().insertElementNormal(token)


_STRUCTURAL = frozenset(["table", "caption", "colgroup", "tbody", "thead", "tfoot", "tr", "td", "th", "select"])


def _parse(html: str) -> tuple[Element, list[Any]]:
    parser = html5lib.HTMLParser(_ShallowBuilder)
    return parser.parse(html), parser.errors


def tidy(html: str) -> etree._Element:
    return build(_events(_parse(html)[0]))


def errors(html: str) -> list[MarkupError]:
    return [
        MarkupError(line, column, code, xml_safe(_message(code, details)))
        for (line, column), code, details in _parse(html)[1]
    ]


def _message(code: str, details: dict[str, object]) -> str:
    try:
        return str(MESSAGES[code] % details)
    except KeyError:  # html5lib has no wording for a few of its codes
        return code.replace("-", " ").capitalize() + "."


def _events(root: Element) -> Iterator[Event]:
    stack: list[tuple[Iterator[Element], str | None]] = [(iter([root]), None)]
    while stack:
        element = next(stack[-1][0], None)
        if element is None:
            yield None
            yield stack.pop()[1] or ""
        elif isinstance(element.tag, str):
            yield element.tag.rpartition("}")[2], {_attribute_name(name): value for name, value in element.items()}
            yield element.text or ""
            stack.append((iter(element), element.tail))
        else:  # a comment
            yield element.tail or ""


def _attribute_name(name: str) -> str:
    namespace, _, local = name[1:].partition("}")
    return f"{_PREFIXES[namespace]}:{local}" if namespace in _PREFIXES else name
