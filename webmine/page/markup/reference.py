"""html5lib: the reference parser, and the report of a page's markup errors."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import html5lib
from html5lib.constants import E as MESSAGES
from html5lib.treebuilders import getTreeBuilder
from lxml import etree

from webmine.page.markup.building import MAX_DEPTH, Event, build, xml_safe
from webmine.page.markup.tidy import tidy as default_tidy

_PREFIXES = {
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/2000/xmlns/": "xmlns",
}
_STRUCTURAL = frozenset(["table", "caption", "colgroup", "tbody", "thead", "tfoot", "tr", "td", "th", "select"])
_MOST_REOPENED = 50_000
_TreeBuilder: Any = getTreeBuilder("etree")


class MarkupError(NamedTuple):
    line: int
    column: int
    code: str
    message: str


class _ShallowBuilder(_TreeBuilder):  # type: ignore[misc]
    """html5lib searches all open elements at every tag. Closing the deepest, as browsers do, keeps that bounded."""

    _reopened = 0

    def reconstructActiveFormattingElements(self) -> None:  # noqa: N802
        """Each paragraph reopens every unclosed <b>, so a small page could ask for millions of elements."""
        if self._reopened < _MOST_REOPENED:
            depth = len(self.openElements)
            super().reconstructActiveFormattingElements()
            self._reopened += max(0, len(self.openElements) - depth)

    def insertElementNormal(self, token: dict[str, Any]) -> Any:  # noqa: N802
        if len(self.openElements) >= MAX_DEPTH and self.openElements[-1].name not in _STRUCTURAL:
            closed = self.openElements.pop()
            if self.activeFormattingElements and self.activeFormattingElements[-1] is closed:
                self.activeFormattingElements.pop()
        return super().insertElementNormal(token)


def _parse(html: str) -> tuple[Element | None, list[Any]]:
    parser = html5lib.HTMLParser(_ShallowBuilder)
    try:
        return parser.parse(html), parser.errors
    except AssertionError:  # it takes <svg><select> and <svg><html> for their HTML namesakes, and gives up
        return None, [*parser.errors, (parser.tokenizer.stream.position(), "html5lib-cannot-read-further", {})]


def tidy(html: str) -> etree._Element:
    """A page that html5lib gives up on is read by the default parser rather than lost."""
    root = _parse(html)[0]
    return default_tidy(html) if root is None else build(_events(root))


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
