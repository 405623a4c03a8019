"""The fields of detail pages: what differs from page to page at one label, or at one place."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise

from webmine.extraction.discovery.columns.cutting import Column
from webmine.extraction.discovery.columns.tidying import parts_of
from webmine.extraction.discovery.columns.wholes import read_as_one
from webmine.extraction.discovery.details.labelled import SIGNPOST, labelled_columns
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.standing import standing
from webmine.extraction.discovery.tree import HEADINGS, INLINE, Node
from webmine.extraction.discovery.wording import flavour, is_mark, split_label
from webmine.extraction.shown import shown


def fields_of(outlines: list[Outline], frame: set[str]) -> list[Column]:
    """A column for each field, with a cell for each page."""
    title = _title(outlines, frame)
    columns = [title] if title else []
    labels = [column for column in labelled_columns(outlines) if _is_field(column, len(outlines))]
    labels = [column for column in labels if not _is_section(column, labels)]
    for column in [*labels, *_placed(outlines), *_passage(outlines, frame)]:
        if _is_field(column, len(outlines)) and not _is_known(column, columns):
            columns.append(column)
    return columns


def _is_field(column: Column, pages: int) -> bool:
    return len(column.cells) >= max(0.25 * pages, min(2, pages)) and (column.variety > 0 or pages < 3)


def _is_section(column: Column, others: list[Column]) -> bool:
    """A heading above other labelled fields is no field itself."""
    number, text = next(iter(column.cells.items()))
    inner = (other for other in others if other is not column and number in other.cells)
    return sum(other.label in text and other.cells[number] in text for other in inner) > 1


def _is_known(column: Column, others: list[Column]) -> bool:
    """Whether other fields already hold this one's text. Two labels are two fields, whatever they say."""
    if column.label not in ("", "body"):
        return any(other.label == "title" and other.cells == column.cells for other in others)
    if column.label and _is_section(column, others):
        return True
    known = 0

    for number, text in column.cells.items():
        cells = [other.cells[number] for other in others if number in other.cells]
        known += any(text in cell for cell in cells if len(text) > 3 or len(cell) < 60) or sum(
            len(cell) for cell in cells if cell in text
        ) > 0.5 * len(text)
    return known > 0.6 * len(column.cells)


def _title(outlines: list[Outline], frame: set[str]) -> Column | None:
    """The place whose text the pages' <title> repeats, or else their first heading."""
    slots: dict[object, dict[int, Node]] = defaultdict(dict)
    marks: dict[object, float] = defaultdict(float)
    for number, outline in enumerate(outlines):
        name = " ".join((outline.page.root.findtext("head/title") or "").split())
        for node in outline.nodes:
            if 1 < node.size < 300 and (node.tag in HEADINGS or node.raw) and (mark := _title_mark(node, name, frame)):
                place = tuple((each.tag, each.classes) for each in islice(node.lineage(), 3))
                marks[place] += mark * (slots[place].setdefault(number, node) is node)
    best = (slots[place] for place in sorted(marks, key=marks.__getitem__, reverse=True)[:3])
    columns = (Column({number: node.text for number, node in slot.items()}, slot, label="title") for slot in best)
    return next((column for column in columns if _is_field(column, len(outlines))), None)


def _title_mark(node: Node, name: str, frame: set[str]) -> float:
    text = node.text
    if is_mark(text):
        return 0
    mark = 0.0
    if text in name and node.element.tag != "a":
        mark = (len(text) / len(name) + 0.5 * name.startswith(text)) * (2 if node.tag in HEADINGS else 1)
    mark = (mark if mark > 0.25 else 0) + {"h1": 0.5, "h2": 0.05}.get(node.tag, 0)
    return mark * (0.1 if text in frame else 1)


def _placed(outlines: list[Outline]) -> Iterator[Column]:
    """Values with no label, each known by a place that its page has only once."""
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
        if (
            len(slot) >= 0.5 * len(outlines)
            and sum(bool(split_label(text)[0]) for text in column.cells.values()) <= len(slot) / 3
        ):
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
    around = next((each for each in islice(node.lineage(), 1, 3) if each.classes or _id(each)), None)
    return (around.tag, around.classes, _id(around), node.tag, kind) if kind and around else None


def _id(node: Node) -> str:
    name = node.element.get("itemprop") or node.element.get("id") or ""
    return "" if any(map(str.isdigit, name)) else name


def _is_value(node: Node) -> bool:
    if any(SIGNPOST.search(each.text[:6]) for each in islice(node.lineage(), 2) if each.size < 300):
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
    return "\n".join(node.lines) or node.text


def _passage(outlines: list[Outline], frame: set[str]) -> Iterator[Column]:
    """The body: the innermost element that holds most of the page's own running text."""
    paths = {number: _towards_body(outline, frame) for number, outline in enumerate(outlines)}
    counts = Counter(place for path in paths.values() for place in path)
    usual = [place for place, count in counts.items() if count >= 0.7 * len(outlines)]
    if usual and len(place := max(usual, key=len)) > 1:
        nodes = {number: path[place] for number, path in paths.items() if place in path}
        size = sum(node.size for node in nodes.values())
        own = sum(outlines[number].own_size([node], frame) for number, node in nodes.items())
        if size > 150 * len(nodes) and own > 0.7 * size:
            yield Column({number: shown(node.element) for number, node in nodes.items()}, nodes, label="body")


def _towards_body(outline: Outline, frame: set[str]) -> dict[tuple[object, ...], Node]:
    sizes: Counter[Node] = Counter()
    for node in reversed(outline.nodes):
        sizes[node] += node.size if node.size > 40 and node.raw and outline.texts[node] not in frame else 0
        if node.parent and node.tag != "a" and node.tag not in HEADINGS:
            sizes[node.parent] += sizes[node]
    chain = [
        node for node in outline.nodes if not node.raw and node.tag != "p" and sizes[node] > 0.8 * sizes[outline.root]
    ]
    path: dict[tuple[object, ...], Node] = {}
    place: tuple[object, ...] = ()
    for _, node in pairwise(chain):
        path[place := (*place, (node.tag, node.classes))] = node
    return path
