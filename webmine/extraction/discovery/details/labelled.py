"""The labelled fields of detail pages: `工作地点：合肥`, a header cell and its neighbour, a heading and its text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.standing import standing
from webmine.extraction.discovery.tree import Node
from webmine.extraction.discovery.wording import flavour, has_words, is_button, split_label, split_labels
from webmine.extraction.labels import labelled
from webmine.extraction.shown import HEADINGS

_MOST_LABELS = 60
SIGNPOST = re.compile(
    r"[上下前后]一[篇条页个章]|位置|分享|相关|推荐|热门"
    r"|(?i:^(?:next|prev|up$|you are|share|related|see also|table of contents|(?:note|tip|warning|caution|important)$))"
)


def labelled_columns(outlines: list[Outline]) -> Iterator[Column]:
    found = [_single(list(_labels(outline))) for outline in outlines]
    counts = Counter(label for labels in found for label in labels)
    common = {label for label, count in counts.most_common(_MOST_LABELS) if count >= 0.25 * len(outlines)}
    for label in filter(common.__contains__, counts):
        nodes = {number: labels[label] for number, labels in enumerate(found) if label in labels}
        values = {number: next(labelled(label, outlines[number].page.root), (None, ""))[1] for number in nodes}
        # On one page alone, only a colon or a header cell shows that a text is a label.
        if len(outlines) > 1 or _is_sure(nodes[0]):
            yield Column({number: value for number, value in values.items() if value}, nodes, label=label)


def usual_labels(outlines: list[Outline]) -> set[str]:
    counts = Counter(label for outline in outlines[:3] for label in _single(list(_labels(outline))))
    return {label for label, count in counts.items() if count > len(outlines[:3]) / 2}


def _single(labels: list[tuple[str, Node]]) -> dict[str, Node]:
    """A label that a page repeats in one kind of place belongs to a list."""
    counts = Counter((label, node.place(4)) for label, node in labels)
    first = dict(reversed(labels))
    return {label: first[label] for label, _ in labels if counts[label, first[label].place(4)] == 1}


def _labels(outline: Outline) -> Iterator[tuple[str, Node]]:
    for node, text in outline.texts.items():
        labels = [label for label, _ in split_labels(text) if label] if len(text) < 300 else []
        around = node.nearby(4)
        is_header = any(each.tag == "th" and each.leaves == 1 for each in around)
        is_quoted = any(each.tag in ("a", "button", "pre", "code") for each in around)
        is_wording = has_words(text) if is_header else text[:1].isalpha() and flavour(text) != "date"
        if not labels and node.size <= (50 if is_header else 30) and is_wording and _is_caption(node):
            labels = [text]
        if labels and (is_header or not is_quoted) and standing(node) > 0.35:
            yield from ((label, node) for label in labels if not SIGNPOST.search(label) and not is_button(label))


def _is_sure(node: Node) -> bool:
    return bool(split_label(node.text)[0]) or any(each.tag in ("th", "dt") for each in node.nearby(3))


def _is_caption(node: Node) -> bool:
    """Whether a text with no colon stands where labels do: alone in an element, just before what is no menu."""
    while node.parent and node.parent.leaves == 1:
        node = node.parent
    siblings = node.parent.children[:60] if node.parent and not node.raw else []
    if node not in siblings[:-1] or node.tag in ("a", "li", "h1"):
        return False
    place = siblings.index(node)
    value = siblings[place + 1]
    linked = sum(each.size for each in islice(value.walk(), 200) if each.tag == "a")
    if value.tag == "th" or linked > 0.5 * value.size > 30:
        return False
    if node.tag in HEADINGS:
        return value.tag not in HEADINGS and not any(each.tag in ("th", "dt") for each in islice(value.walk(), 50))
    if value.raw.lstrip().startswith((":", "：")):
        return True
    return node.tag in ("th", "dt") or (place % 2 == 0 and (node.tag == "td" or len(siblings) == 2))
