"""A rough rule, straight from the places that were clicked. It stands in for the learner's until that is ready."""

from dataclasses import replace
from itertools import islice

from webmine.extraction import Template
from webmine.extraction.ancestry import below, common_ancestor, lineage
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Selector
from webmine.extraction.shown import Element, shown
from webmine.extraction.values import infer_type
from webmine.extraction.xpaths import find, literal, tag
from webmine.formats.views import View
from webmine.page import Page
from webmine.web.picking.cache import Numbering
from webmine.web.picking.draft import Pick
from webmine.web.picking.grouping import repeated
from webmine.web.picking.marks import locate

_LONGEST_RECORD = 4  # siblings
_CUT = 4  # characters before and after a value that say where it starts and ends


def sketched(template: Template, page: Page, numbering: Numbering, picks: list[Pick], new: list[Pick]) -> Template:
    """The template, with a selector for each of the page's picks that is new to it."""
    guessed = {pick.field: infer_type(pick.field, [pick.text]) for pick in new if pick.text}
    template = replace(template, fields=guessed | template.fields)
    pair = repeated(picks)
    if pair and not any(found.nodes for found in locate(template, page, numbering)):
        others = [rule for rule in template.rules if rule not in template.rules_for(page)]
        template, new = replace(template, rules=(*others, _list_rule(page, numbering, *pair))), picks
    for pick in new:
        if pick.text and pick.node is not None:
            template = _with_pick(template, page, numbering.element(pick.node), pick)
    return template


def _list_rule(page: Page, numbering: Numbering, first: Pick, second: Pick) -> Rule:
    one, other = (numbering.element(pick.node or 0) for pick in (first, second))
    top = common_ancestor(one, other)
    records = [next(iter(below(top, element)), element) for element in (one, other)]
    both = zip((one, other), records, (first, second), strict=True)
    selectors = tuple(_selector(_path(element, record), element, pick.text or "") for element, record, pick in both)
    each = f"{_path(top, None)}/{tag(records[0])}[{selectors[0].xpath} or {selectors[1].xpath}]"
    return _reading(page, Rule(each=each, select={first.field: selectors}))


def _with_pick(template: Template, page: Page, element: Element, pick: Pick) -> Template:
    rules = template.rules_for(page)
    places = ((rule, path) for rule in rules if rule.each and (path := _in_record(rule, page, element)))
    own = next((rule for rule in rules if not rule.each), None)
    if (place := next(places, None)) is None and not own and rules:
        return template  # beside a list, where only the learner can tell what it belongs to
    rule, path = place or (own, _path(element, None))
    selector = _selector(path, element, pick.text or "")
    if rule is None:
        return replace(template, rules=(*template.rules, _reading(page, Rule(select={pick.field: (selector,)}))))
    changed = rule.replace(select=rule.select | {pick.field: (selector, *rule.select.get(pick.field, ()))})
    return replace(template, rules=tuple(changed if each is rule else each for each in template.rules))


def _in_record(rule: Rule, page: Page, element: Element) -> str | None:
    """The path from the record that holds an element, or that it follows as `dd` follows `dt`."""
    starts = set(find(rule.each or "", page.root))
    for part in lineage(element):
        earlier = islice(part.itersiblings("*", preceding=True), _LONGEST_RECORD - 1)
        for distance, start in enumerate([part, *earlier]):
            if start in starts:
                step = f"*[{distance + 1}]" if rule.span else f"following-sibling::*[{distance}]" if distance else "."
                return f"{step}/{_path(element, part)}"
    return None


def _reading(page: Page, rule: Rule) -> Rule:
    """A page that is shown with its embedded JSON is read with it."""
    return rule.replace(embedded=True) if isinstance(page, View) and page.embedded else rule


def _path(element: Element, top: Element | None) -> str:
    return "/".join(["" if top is None else ".", *map(_step, below(top, element))])


def _step(element: Element) -> str:
    """By its class if that tells it from its siblings, and otherwise by its position."""
    name, kind = str(element.tag), element.get("class")
    before, after = list(element.itersiblings(name, preceding=True)), list(element.itersiblings(name))
    if not before and not after:
        return tag(element)
    is_unique = kind and all(each.get("class") != kind for each in before + after)
    return f"{tag(element)}[@class={literal(kind)}]" if kind and is_unique else f"{tag(element)}[{len(before) + 1}]"


def _selector(path: str, element: Element, text: str) -> Selector:
    before, found, after = shown(element).partition(text)
    if not found and "://" in text:
        is_link = element.xpath("ancestor-or-self::a|.//a") and not text.endswith(tuple(element.xpath(".//@src")))
        attribute = f"({path}/ancestor-or-self::a|{path}//a)/@href" if is_link else f"{path}//@src"
        return Selector(xpath=attribute, absolute=True)
    start, end = before.strip()[-_CUT:].lstrip("0123456789"), after.strip()[:_CUT].rstrip("0123456789")
    return Selector(xpath=path, after=(start or None) if found else None, before=end or None)
