"""Where on a page a template finds its records and their values."""

from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec import Struct

from webmine.extraction import Template
from webmine.extraction.rule import Rule
from webmine.extraction.shown import Element, attribute_name, holder
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.web.picking.cache import Numbering


class Mark(Struct):
    field: str
    node: int | None
    text: str
    is_attribute: bool = False


class Found(Struct):
    """A record. One of a list has the numbers of the elements that it is made of, and of the last inside them."""

    marks: list[Mark]
    nodes: list[int] = []
    last: int = 0

    def holds(self, node: int | None) -> bool:
        return bool(self.nodes) and node is not None and self.nodes[0] <= node <= self.last

    def text_of(self, field: str) -> str | None:
        return "\n".join(mark.text for mark in self.marks if mark.field == field) or None


def locate(template: Template, page: Page, numbering: Numbering) -> list[Found]:
    """In the order of `Template.observe`: the page's own record, then those of its lists."""
    best: dict[Element, Found] = {}
    for rule in sorted(template.rules, key=lambda rule: bool(rule.each)):
        for start, element in rule.records(page.root) if rule.covers(page.root, page.url) else ():
            found, place = _record(template, rule, start, element, numbering), element if rule.reshape else start
            if _filled(found) > (_filled(best[place]) if place in best else 0):
                best[place] = found
    return list(best.values())


def marks_of(values: Record, template: Template | None, page: Page) -> list[Mark]:
    """Where a stored record's values are. One that the template no longer finds is left for the browser to look for."""
    records = locate(template, page, Numbering(page)) if template else []
    best = max(records, key=lambda each: sum(each.text_of(n) == text for n, text in values.items()), default=Found([]))
    placed = [mark for mark in best.marks if mark.is_attribute or mark.text in (values.get(mark.field) or "")]
    fields, near = {mark.field for mark in placed}, next(iter(best.nodes), None)
    return placed + [Mark(name, near, text) for name, text in values.items() if text and name not in fields]


def _record(template: Template, rule: Rule, start: Element, element: Element, numbering: Numbering) -> Found:
    if not rule.each:
        return Found(list(_marks(template, rule, element, numbering.of)))
    if rule.reshape:  # such a record has no elements on the page, so the browser looks for its texts in the block
        block = dict.fromkeys(element.iter("*"), numbering.of[start])
        return Found(list(_marks(template, rule, element, block)))
    # A record of several siblings is read from a copy, whose elements stand in the same order as theirs.
    parts = list(element) if rule.span else [element]
    inside = (each for part in parts for each in part.iter("*"))
    numbers = {each: number for number, each in enumerate(inside, numbering.of[start])}
    marks = list(_marks(template, rule, element, numbers))
    for mark in marks:
        mark.node = numbering.of[start] if mark.node is None else mark.node
    return Found(marks, [numbers[part] for part in parts], max(numbers.values()))


def _marks(template: Template, rule: Rule, context: Element, numbers: Mapping[Element, int]) -> Iterator[Mark]:
    for name, selectors in rule.select.items():
        most = None if template.fields[name] == "list" else 1
        for node, text in next(filter(None, (list(islice(each.values(context), most)) for each in selectors)), []):
            element = holder(node)
            yield Mark(name, None if element is None else numbers.get(element), text, bool(attribute_name(node)))


def _filled(found: Found) -> int:
    return len({mark.field for mark in found.marks})
