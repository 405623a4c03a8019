"""What a click means: the value, and the field that it most likely belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable

from webmine.errors import InputError
from webmine.extraction.ancestry import below, common_ancestor, lineage
from webmine.extraction.discovery import split_label
from webmine.extraction.markup import IMAGE_SOURCES, alike, stems
from webmine.extraction.matching import abridged, fold
from webmine.extraction.names import field_name
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Element, attribute_name, clean, shown
from webmine.extraction.template import Record
from webmine.extraction.values import FieldType, infer_type
from webmine.extraction.xpaths import find
from webmine.formats.made import FIELD
from webmine.page import Page
from webmine.web.picking.cache import Numbering, SiteCache
from webmine.web.picking.draft import Click, Draft, Pick

_HEADINGS = ("h1", "h2", "h3", "h4")
_CELLS = ("td", "th", "dd", "span", "p")
_LONGEST = 400  # A longer value is given as a passage, by its first and last words.
_BY_TYPE = {"date": "date", "money": "price", "integer": "number", "decimal": "number"}


def interpret(cache: SiteCache, draft: Draft, click: Click) -> Pick:
    known = cache.discovered.get(draft.page, [])
    page = cache.archived(draft.page)
    numbering = cache.numbering(page)
    element = numbering.element(click.node)
    take = click.take or ("text" if click.text or shown(element) else "image")
    label, text = _text(element, click.text) if take == "text" else (take, _address(page, element, take))
    if not fold(text):
        raise InputError("There is no text, link or image there. Click on the value itself.")
    field, value = click.field, text if len(text) <= _LONGEST else abridged(text, 60)
    if not (field or click.is_new):
        field = _repeated_field(draft, click, value) or (
            _twin_field(element, draft, numbering) if take == "text" else None
        )
    field = field or _field_for(draft, _label(element, text, label, known), click.is_new)
    return Pick(draft.page, field, click.node, value)


def _repeated_field(draft: Draft, click: Click, value: str) -> str | None:
    """A second click on a value makes no second column of it."""
    same = (pick for pick in draft.picks if (pick.page, pick.node, pick.text) == (draft.page, click.node, value))
    return next((pick.field for pick in same), None)


def _twin_field(element: Element, draft: Draft, numbering: Numbering) -> str | None:
    """The field whose text was picked at the same place in another record."""
    for pick in draft.picks:
        is_text = pick.page == draft.page and pick.text and "://" not in pick.text
        if is_text and pick.node is not None and _are_twins(element, numbering.element(pick.node)):
            return pick.field
    return None


def _text(element: Element, selected: str | None) -> tuple[str, str]:
    """The label, if there is one, and the value. What was selected is taken as it is."""
    text = clean(selected) if selected else shown(element)
    is_title = any(each.tag in ("a", *_HEADINGS) for each in (*lineage(element)[:3], *element[:1]))
    if not selected and not is_title and "\n" not in text and all(labelled := split_label(text)):
        return labelled
    before = shown(element).partition(text)[0].strip() if selected else ""
    inline = re.search(r"([^\W\d]{2,12})\s*[:：]$", before)
    return inline[1] if inline else _label_before(element), text


def _address(page: Page, element: Element, take: str) -> str:
    path = "(ancestor-or-self::a|.//a)/@href" if take == "link" else "descendant-or-self::img/@*"
    wanted = ("href", *IMAGE_SOURCES)
    found = {attribute_name(node): str(node) for node in reversed(find(path, element))}
    return next((resolve(found[name], page.base_url) or "" for name in wanted if name in found), "")


def _label_before(element: Element) -> str:
    for each in lineage(element)[:3]:
        previous, parent = each.getprevious(), each.getparent()
        between = clean((previous.tail if previous is not None else None if parent is None else parent.text) or "")
        text = between or ("" if previous is None else shown(previous))
        is_header = not between and previous is not None and previous.tag in ("dt", "th", "label")
        if text:
            return text.rstrip(":： ") if len(text) < 30 and (is_header or text.endswith((":", "："))) else ""
    return ""


def _are_twins(one: Element, other: Element) -> bool:
    """Whether two elements are the same part of two records of a list."""
    top = common_ancestor(one, other)
    mine, theirs = (below(top, each)[::-1] for each in (one, other))
    labels = {_caption(one), _caption(other)} - {""}
    if not mine or not theirs or len(labels) > 1 or alike(mine[-1], theirs[-1]) <= 0.6:
        return False
    if len(mine) == 1 and stems(one) != stems(other):
        return False
    inside = [each.tag for each in mine[-1].iter("*")]
    is_cell = len(inside) < 4 and (inside[0] in _CELLS or (len(mine) == 1 and inside[0] == "li"))
    places = [list(map(_place, line[:-1])) for line in (mine, theirs)]
    # One record may wrap its heading in something that another lacks.
    is_heading = places[0][:2] == places[1][:2] and any(each.tag in _HEADINGS for each in mine[:2])
    return not is_cell and (places[0] == places[1] or is_heading)


def _caption(element: Element) -> str:
    """What a table of facts calls a value. Its rows look like records, but each has another caption."""
    row, first = element.getparent(), element.getprevious()
    if element.tag == "td" and row is not None and len(row) == 2 and first is not None and first.find(".//a") is None:
        return shown(first)
    return _text(element, None)[0]


def _place(element: Element) -> tuple[object, object]:
    """A class tells an element from its siblings, except in a table's row. Otherwise its position does."""
    classes = element.tag != "td" and element.get("class") and stems(element)
    return element.tag, classes or len(list(element.itersiblings(str(element.tag), preceding=True)))


def _label(element: Element, text: str, label: str, known: Iterable[Record]) -> str:
    folded = fold(text)
    discovered = next((name for record in known for name, value in record.items() if fold(value or "") == folded), "")
    is_heading = any(each.tag in _HEADINGS for each in lineage(element)[:3])
    usual = "title" if is_heading else _BY_TYPE.get(infer_type("", [text]), "text")
    key = next((name for each in lineage(element)[:2] if (name := each.get(FIELD))), "")  # of a JSON value
    return label or discovered or key or usual


def _field_for(draft: Draft, label: str, is_new: bool) -> str:
    """A field that was picked only on other pages is meant again, if its name says anything."""
    plain, pages = field_name(label, "text", {}), defaultdict(set)
    for pick in draft.picks:
        pages[pick.field].add(pick.page)
    if pages[plain] and draft.page not in pages[plain] and not is_new and not re.match("text|number", plain):
        return plain
    taken: dict[str, FieldType] = {field.name: field.type or "text" for field in draft.fields}
    return field_name(label, "text", taken)
