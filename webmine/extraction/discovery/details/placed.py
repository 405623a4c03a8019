"""The fields of detail pages that have no label, each known by a place that its page has only once."""

from collections import defaultdict
from collections.abc import Iterator

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.columns.tidying import parts_of
from webmine.extraction.discovery.columns.wholes import read_as_one
from webmine.extraction.discovery.details.labelled import SIGNPOST
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.standing import standing
from webmine.extraction.discovery.tree import INLINE, Node
from webmine.extraction.discovery.wording import flavour, is_mark, split_label


def placed_columns(outlines: list[Outline]) -> Iterator[Column]:
    slots: dict[object, dict[int, Node]] = defaultdict(dict)
    for number, outline in enumerate(outlines if len(outlines) > 1 else ()):
        places: dict[object, list[Node]] = defaultdict(list)
        for node in outline.nodes:
            if 0 < node.size < (1000 if node.leaves == 1 else 200) and (place := _place(node)):
                places[place].append(node)
        for place, nodes in places.items():
            if len(nodes) == 1 and _is_value(nodes[0]) and standing(nodes[0]) > 0.5:
                slots[place][number] = nodes[0]
    for slot in slots.values():
        column = Column({number: _text(node) for number, node in slot.items()}, slot)
        labelled = sum(bool(split_label(text)[0]) for text in column.cells.values())
        if len(slot) >= 0.5 * len(outlines) and labelled <= len(slot) / 3:
            yield from parts_of(column)


def _place(node: Node) -> object:
    """By its own names. Without any, only a date, a price or a link is known by those of the element around it."""
    if not node.parent:
        return None
    if not node.raw and (node.classes or node.tag == "time" or _id(node)):
        return node.parent.tag, node.parent.classes, node.tag, node.numbered or _id(node)
    if node.leaves > 1 or node.parent.leaves == 1 or node.size > 60:
        return None
    kind = flavour(node.text) if flavour(node.text) in ("date", "money") else node.tag == "a"
    around = next((each for each in node.nearby(3)[1:] if each.classes or _id(each)), None)
    return (around.tag, around.classes, _id(around), node.tag, kind) if kind and around else None


def _id(node: Node) -> str:
    name = node.element.get("itemprop") or node.element.get("id") or ""
    return "" if any(map(str.isdigit, name)) else name


def _is_value(node: Node) -> bool:
    if any(SIGNPOST.search(each.text[:6]) for each in node.nearby(2) if each.size < 300):
        return False
    return not is_mark(node.text) and (
        node.leaves == 1
        or read_as_one([node])
        or _is_row_of_tags(node)
        or ("|" in node.text and all(each.tag in INLINE for each in node.children))
    )


def _is_row_of_tags(node: Node) -> bool:
    return len({(child.tag, child.numbered, child.leaves) for child in node.children}) == 1 and all(
        child.leaves == 1 and child.size < 40 and child.tag in (*INLINE, "li") for child in node.children
    )


def _text(node: Node) -> str:
    if node.leaves > 1 and _is_row_of_tags(node) and not read_as_one([node]):
        node.lines = [child.text for child in node.children]
    return node.value
