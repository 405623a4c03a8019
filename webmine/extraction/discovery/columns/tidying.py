"""From similar blocks to the columns of a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean

from webmine.extraction.discovery.columns.column import MOST_FIELDS, Column
from webmine.extraction.discovery.columns.cutting import side_by_side
from webmine.extraction.discovery.tree import Block, size_of
from webmine.extraction.discovery.wording import is_button, is_lead_in, split_label, split_labels

_BAR = re.compile(r" ?[|｜丨] ?| [·•] ")


def columns_of(blocks: list[Block]) -> list[Column]:
    """In the page's order, without labels, buttons, punctuation and repeats."""
    columns: dict[object, Column] = {}
    for column in _captioned(part for each in side_by_side(dict(enumerate(blocks))) for part in _by_labels(each)):
        columns.setdefault((column.source, column.variety or column.label, *column.cells.items()), column)
    return list(columns.values())[:MOST_FIELDS]


def _captioned(columns: Iterable[Column]) -> Iterator[Column]:
    """A column that holds only a label, or the template's own words, names the next."""
    caption: Column | None = None
    for column in columns:
        if not column.is_text:
            yield column
        elif not column.cells:
            caption = column
        elif (caption is None or caption.cells) and _is_wording(column):
            text = next(iter(column.cells.values()))
            caption = None if is_button(text) else replace(column, label=text)
        else:
            is_its = caption and len(caption.nodes.keys() & column.cells.keys()) > len(column.cells) / 2
            yield replace(column, label=column.label or caption.label) if caption and is_its else column
            caption = None


def _without_label(column: Column) -> Column:
    parts = {number: split_label(text) for number, text in column.cells.items()}
    label, count = Counter(label for label, _ in parts.values()).most_common(1)[0]
    if not label or count < 0.6 * len(parts) or (count == 1 and any(value for _, value in parts.values())):
        return column
    if column.is_link and fmean(size_of(value) for _, value in parts.values()) > 24:
        return column  # `招聘：` is part of a title.
    cells = {number: value if own == label else column.cells[number] for number, (own, value) in parts.items()}
    return replace(column, cells={number: text for number, text in cells.items() if text}, label=label)


def _is_wording(column: Column) -> bool:
    """The template's own words, such as `posted by`. A city that every record shares is a value all the same."""
    if column.label or len(texts := set(column.cells.values())) > 2:
        return False
    if all(map(is_button, texts)):
        return True
    is_caption = any(node.tag in ("th", "dt", "label", "button") for node in column.node.nearby(2))
    return len(texts) == 1 < len(column.cells) and (is_lead_in(*texts) or (is_caption and column.flavour == "words"))


def _by_labels(column: Column) -> list[Column]:
    """A column for each label that a text holds."""
    if not column.is_text:
        return [column]
    pairs = {number: dict(split_labels(text)) for number, text in column.cells.items() if len(text) < 200}
    counts = Counter(label for each in pairs.values() for label in each)
    labels = [label for label, count in counts.items() if count >= max(2, 0.3 * len(column.cells))]
    if len(labels) < 2 or len(pairs) < len(column.cells) or column.is_link:
        return [_without_label(column)]
    return [
        replace(column, cells={number: each[label] for number, each in pairs.items() if each.get(label)}, label=label)
        for label in labels
    ]


def parts_of(column: Column) -> list[Column]:
    """`合肥 | 3-5年 | 本科` is three columns, if every record has all three."""
    if not column.is_text:
        return [column]
    parts = {number: list(filter(None, _BAR.split(text))) for number, text in column.cells.items()}
    if len(counts := set(map(len, parts.values()))) > 1 or len(parts) < 2 or column.is_link or column.is_heading:
        return [column]
    split = [replace(column, cells={number: each[i] for number, each in parts.items()}) for i in range(counts.pop())]
    return [_without_label(each) for each in split] if len(split) > 1 else split
