"""Lining up the parts of records, where some records lack a part or have one more."""

from collections import Counter, defaultdict
from typing import NamedTuple

from webmine.extraction.discovery.columns.column import Slot
from webmine.extraction.discovery.columns.phrases import Rows
from webmine.extraction.discovery.tree import EMPHASIS, TEXT, Form, Node, likeness
from webmine.extraction.discovery.wording import flavour, split_label
from webmine.extraction.shown import HEADINGS

_MOST_SLOTS = 120
_PLAIN = EMPHASIS | {TEXT, "a", "span"}


class _Look(NamedTuple):
    tag: str
    classes: tuple[str, ...]
    numbered: str
    shape: int
    label: str
    flavour: str
    is_long: bool


def unwrap(rows: Rows) -> Rows:
    """Without the wrappers that only some records put around a part, such as <b> around a pinned row's link."""
    if not (wrappers := _wrappers(rows)):
        return rows
    return {
        number: [
            part for node in row for part in (node.children if node.children and node.form in wrappers else [node])
        ]
        for number, row in rows.items()
    }


def _wrappers(rows: Rows) -> set[Form]:
    """The forms that hold what only the records without them have in their place."""
    builds = {frozenset(node.form for node in row if node.leaves) for row in rows.values()}
    if not 1 < len(builds) <= 100:
        return set()
    inner: dict[Form, set[Form]] = defaultdict(set)
    for node in (node for row in rows.values() for node in row if node.leaves and node.tag not in ("td", "th")):
        inner[node.form].update(child.form for child in node.children if child.leaves and child.tag != TEXT)
    anywhere = set().union(*builds)
    return {form for form, held in inner.items() if (held & anywhere).difference(*(b for b in builds if form in b))}


def align(rows: Rows) -> list[Slot]:
    lengths = {len(row) for row in rows.values()}
    if lengths == {1} and len({row[0].tag for row in rows.values()}) == 1:
        return [{number: row[0] for number, row in rows.items()}]
    if len(lengths) == 1 and all(node.tag in ("td", "th") for row in rows.values() for node in row):
        return [dict(zip(rows, column, strict=True)) for column in zip(*rows.values(), strict=True)]
    return _align_looks(rows)


def _align_looks(rows: Rows) -> list[Slot]:
    """Records that look the same are lined up once, the fullest of the common ones first."""
    labels = {number: _labels(row) for number, row in rows.items()}
    counts = Counter(label for row in labels.values() for label in set(row))
    known = {label for label, count in counts.items() if count >= max(2, len(rows) / 5)}
    alike: dict[tuple[_Look, ...], list[int]] = {}
    for number, row in rows.items():
        looks = (_look(node, label if label in known else "") for node, label in zip(row, labels[number], strict=True))
        alike.setdefault(tuple(looks), []).append(number)
    master: list[tuple[_Look, Slot]] = []
    for pattern, numbers in sorted(alike.items(), key=lambda item: -len(item[0]) * len(item[1]) ** 0.3):
        merged = []
        for old, new in _pair([look for look, _ in master], pattern):
            look, slot = master[old] if old is not None else (pattern[new or 0], {})
            if new is not None:
                slot |= {number: rows[number][new] for number in numbers}
            if old is not None or len(master) < _MOST_SLOTS:
                merged.append((look, slot))
        master = merged
    return [slot for _, slot in master]


def _labels(row: list[Node]) -> list[str]:
    """The label that each node starts with, or that stands alone before it."""
    labels, pending = [], ""
    for node in row:
        label, value = split_label(node.text) if node.size < 600 else ("", "…")
        labels.append(label or (pending and f"{pending}:"))
        pending = "" if value else label
    return labels


def _look(node: Node, label: str) -> _Look:
    kind = flavour(node.text) if node.size < 80 else "words"
    return _Look(_tag(node), node.classes, node.numbered, node.shape, label, kind, node.size > 40)


def _tag(node: Node) -> str:
    """One for the tags that stand in for each other."""
    if (
        node.tag in EMPHASIS
        and not node.classes
        and node.leaves == 1
        and node.children
        and node.children[0].tag == TEXT
    ):
        return TEXT
    return "h" if node.tag in HEADINGS else "td" if node.tag == "th" else node.tag


def _score(one: _Look, other: _Look) -> float:
    """What pairing the two is worth; below zero where they cannot be one column."""
    if one.label != other.label and one.label and other.label:
        return -1
    shared = set(one.classes) & set(other.classes)
    same_flavour = one.flavour == other.flavour
    if one.tag != other.tag:
        # A name is a link where there is a page to link to.
        is_plain = {one.tag, other.tag} <= _PLAIN and (shared or not one.classes + other.classes)
        return 0.3 if same_flavour and (is_plain or (one.label and one.label == other.label)) else -1
    every = {*one.classes, *other.classes}
    classes = 2 * len(shared) / len(every) if shared else -1.6 if every else 0
    labels = 3 * bool(one.label) if one.label == other.label else -1
    flavours = 0.7 if same_flavour else -1.4 if "" in (one.flavour, other.flavour) and one.tag == TEXT else -0.5
    shapes = likeness(one.shape, other.shape) + bool(shared and one.numbered == other.numbered)
    return 0.2 + 2 * (one.tag == "td") + classes + labels + flavours + shapes + 0.2 * (one.is_long == other.is_long)


def _pair(old: list[_Look], new: tuple[_Look, ...]) -> list[tuple[int | None, int | None]]:
    """The pairing in order that is worth the most (Needleman and Wunsch). Ties go to the earliest place."""
    best = [[0.0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + _score(old[i], new[j]))
    pairs: list[tuple[int | None, int | None]] = []
    i = j = 0
    while i < len(old) and j < len(new):
        if best[i][j] == best[i + 1][j + 1] + _score(old[i], new[j]):
            pairs.append((i, j))
        else:
            pairs.append((i, None) if best[i][j] == best[i + 1][j] else (None, j))
        i, j = i + (pairs[-1][0] is not None), j + (pairs[-1][1] is not None)
    return [*pairs, *((rest, None) for rest in range(i, len(old))), *((None, rest) for rest in range(j, len(new)))]
