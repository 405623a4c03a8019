"""The part of a page in which one record is looked for."""

import re
from collections import Counter
from functools import cached_property

from webmine.extraction.learning.locating.texts import PageTexts
from webmine.extraction.markup import names
from webmine.extraction.matching import fold
from webmine.extraction.shown import Element, Node, attribute_name, shown
from webmine.extraction.xpaths import SEARCH_STEP, find
from webmine.page import Page

_LAYOUT = re.compile(r"style|width|height|border|cell\w+|\w+span|size|v?align|tabindex|\w*color|[hv]space")
_INNER_SEARCH = re.compile(rf"(//{SEARCH_STEP})(/text\(\))?")
_SEARCH = re.compile(r"""(//\w+(?:\[(?:[^]['"]|'[^']*')*\])?)(/.*)""")


class Scope:
    """Where selectors start: a whole page, or one record of a list."""

    def __init__(self, texts: PageTexts, element: Element, page: Page, listed: bool = False) -> None:
        self.texts, self.element, self.page, self.listed = texts, element, page, listed
        self.start, self.end = texts.extent(element)
        self._found: dict[str, list[Node]] = {}
        self._counts: dict[str, int] = {}
        self._shown: dict[Element, str] = {}

    def find(self, xpath: str) -> list[Node]:
        if xpath not in self._found:
            self._found[xpath] = self._find(xpath)
        return self._found[xpath]

    def _find(self, xpath: str) -> list[Node]:
        """Many candidates start or end with the same search of the page, which is made only once."""
        if match := _SEARCH.fullmatch(xpath):
            heads, rest = self.elements(match[1]), match[2]
            if len(heads) < 2:
                return find(f".{rest}", heads[0]) if heads else []
            if inner := _INNER_SEARCH.fullmatch(rest):
                outer = set(heads)
                found = [each for each in self.elements(inner[1]) if not outer.isdisjoint(each.iterancestors())]
                return [node for each in found for node in (find("text()", each) if inner[2] else [each])]
        return find(xpath, self.element)

    def elements(self, xpath: str) -> list[Element]:
        return [node for node in self.find(xpath) if not isinstance(node, str)]

    def shown(self, node: Node) -> str:
        if isinstance(node, str):
            return shown(node)
        if node not in self._shown:
            self._shown[node] = shown(node)
        return self._shown[node]

    def count(self, folded: str) -> int:
        if folded not in self._counts:
            self._counts[folded] = self.texts.folded.count(folded, self.start, self.end)
        return self._counts[folded]

    def has_text(self, folded: str) -> bool:
        return self.texts.folded.find(folded, self.start, self.end) >= 0

    @cached_property
    def attributes(self) -> list[tuple[Node, str]]:
        """Those that may hold a value, each with its folded text."""
        found = find("descendant-or-self::*/@*", self.element)
        return [(node, fold(str(node))) for node in found if not _LAYOUT.fullmatch(attribute_name(node))]

    @cached_property
    def names(self) -> Counter[str]:
        """How often each class and id occurs."""
        return Counter(name for element in self.element.iter("*") for name in names(element))
