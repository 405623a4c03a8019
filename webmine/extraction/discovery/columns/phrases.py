"""Which neighbours read as one value: a title with a word in bold, a summary with links, a row of tags."""

import re
from collections import Counter, defaultdict
from itertools import groupby

from webmine.extraction.discovery.tree import EMPHASIS, INLINE, TEXT, Form, Node, joined
from webmine.extraction.discovery.wording import flavour, has_words, is_mark, split_label
from webmine.extraction.shown import HEADINGS

Rows = dict[int, list[Node]]
"""The nodes that lie side by side at one place in each record, by the record's number."""


def join_phrases(rows: Rows) -> Rows:
    if all(len(row) == 1 for row in rows.values()):
        return rows
    highlights = _highlights(rows)
    if highlights:
        rows = {number: _join(row, highlights | {(TEXT, ())}) for number, row in rows.items()}
    if several := _several(rows):
        rows = {number: _join_several(row, several) for number, row in rows.items()}
    return rows


def _highlights(rows: Rows) -> set[Form]:
    """The forms of element that interrupt free text. Those between the template's own words are fields."""
    texts = Counter(node.text for row in rows.values() for node in row if node.tag == TEXT)
    common = max(2, 0.4 * len(rows))

    def is_free(node: Node) -> bool:
        return node.tag == TEXT and (texts[node.text] < common or node.size > 24) and _is_prose(node.text)

    sides: dict[Form, list[int]] = defaultdict(list)
    holders: dict[Form, list[Node]] = defaultdict(list)
    for row in rows.values() if texts else ():
        free = [False, *map(is_free, row), False]
        for index, node in enumerate(row):
            if node.tag in INLINE and node.tag != TEXT and node.leaves and not split_label(node.text)[0]:
                sides[node.form].append(free[index] + free[index + 2])
                holders[node.form].append(node)
    return {form for form in sides if _is_highlight(holders[form], sides[form], len(rows))} | _breaks(rows)


def _breaks(rows: Rows) -> set[Form]:
    """A passage has any number of lines, where fields set a line each have always as many."""
    lines = [[node for node in row if node.tag == TEXT and node.size > 30] for row in rows.values()]
    counts = Counter(map(len, lines))
    is_free = len(counts) > 1 and max(counts) > 1 and counts.most_common(1)[0][1] < 0.8 * len(rows)
    return {("br", ())} if is_free and not any(split_label(node.text)[0] for row in lines for node in row) else set()


def _is_prose(text: str) -> bool:
    return has_words(text) and flavour(text) == "words" and not text.endswith((":", "："))


def _is_highlight(nodes: list[Node], sides: list[int], records: int) -> bool:
    first = nodes[0]
    if sum(flavour(node.text) in ("date", "money") for node in nodes) > len(nodes) / 2:
        return False
    if sides.count(2) >= 0.2 * len(sides):
        return first.tag in EMPHASIS or first.tag == "span" or len(nodes) != records
    if not any(sides) or first.tag == "a":
        return False
    in_title = any(node.tag == "a" or node.tag in HEADINGS for node in first.nearby(3)[1:])
    is_keyword = len({node.text.lower() for node in nodes}) <= max(1, len(nodes) / 4)
    return (in_title and is_keyword) or (first.tag in EMPHASIS and not first.classes and len(nodes) != records)


def _join(row: list[Node], forms: set[Form]) -> list[Node]:
    joint: list[Node] = []
    for inside, group in groupby(row, lambda node: node.form in forms):
        run = list(group)
        joint += [joined(run)] if inside and any(node.leaves for node in run) else run
    return joint


def _several(rows: Rows) -> set[Form]:
    """The forms of which a record has any number in a row: authors, tags, paragraphs."""
    lengths: dict[Form, list[int]] = defaultdict(list)
    for row in rows.values():
        longest: Counter[Form] = Counter()
        for form, group in groupby(filter(_is_no_joint, row), _repeatable_form):
            if form:
                longest[form] = max(longest[form], len(list(group)))
        for form, length in longest.items():
            lengths[form].append(length)
    return {form for form, each in lengths.items() if _is_any_number(form, each)} | _enumerated(rows)


def _enumerated(rows: Rows) -> set[Form]:
    """The forms that commas join."""
    triples = (triple for row in rows.values() for triple in zip(row, row[1:], row[2:], strict=False))
    pairs = ((one, other) for one, mark, other in triples if mark.raw.strip() in (",", "，", "、") and one.tag == "a")
    return {form for one, other in pairs if (form := _repeatable_form(one)) and form == _repeatable_form(other)}


def _is_no_joint(node: Node) -> bool:
    return node.tag != TEXT or not (is_mark(node.text) or node.text == "and")


def _repeatable_form(node: Node) -> Form | None:
    if node.tag in (TEXT, "td", "th", "br") or not node.leaves or (node.size < 400 and split_label(node.text)[0]):
        return None
    return (node.tag, (node.numbered,)) if re.search(r"(?<!\d)\d\b", node.numbered) else node.form


def _is_any_number(form: Form, lengths: list[int]) -> bool:
    usual = Counter(lengths).most_common(1)[0][1] / len(lengths)
    if form[0] in INLINE or form[0] == "li":
        return max(lengths) > 1 and (usual < 0.75 or max(lengths) > 12)
    return max(lengths) > (4 if usual < 0.75 else 12)


def _join_several(row: list[Node], forms: set[Form]) -> list[Node]:
    runs: list[list[Node]] = []
    between: list[Node] = []
    for node in row:
        if not _is_no_joint(node):
            between.append(node)
            continue
        form = _repeatable_form(node)
        if form in forms and runs and _repeatable_form(runs[-1][-1]) == form:
            runs[-1] += [*between, node]
        else:
            runs += [*([each] for each in between), [node]]
        between = []
    return [_one_of_several(run) if _repeatable_form(run[0]) in forms else run[0] for run in runs] + between


def _one_of_several(run: list[Node]) -> Node:
    node = joined(run)
    if all(each.tag != TEXT for each in run):
        node.lines = [each.text for each in run]
    node.tag, node.classes, node.shape = run[0].tag, run[0].classes, run[0].shape
    return node
