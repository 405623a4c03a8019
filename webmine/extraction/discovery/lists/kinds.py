"""Sorting the children of like parents into kinds: rows, adverts, headings."""

from collections import Counter
from functools import partial, reduce
from operator import and_
from statistics import fmean

from webmine.extraction.discovery.tree import Node, likeness

_RIVALS = 24  # The kinds that a node is compared with. More would make a page of unlike siblings quadratic.


def kinds_of(nodes: list[Node]) -> list[list[Node]]:
    if len(nodes) == 1:
        return [nodes]
    return [kind for alike in _by_form(nodes) for kin in _by_parent(alike) for kind in _by_turn(kin)]


def by_parent(nodes: list[Node]) -> list[list[Node]]:
    families: dict[Node | None, list[Node]] = {}
    for node in nodes:
        families.setdefault(node.parent, []).append(node)
    return list(families.values())


def _by_form(nodes: list[Node]) -> list[list[Node]]:
    """The commonest form founds a kind, and each rarer one joins the kind that it is most like."""
    forms: dict[object, list[Node]] = {}
    for node in nodes:
        forms.setdefault((node.tag, node.classes, node.shape, _cells(node)), []).append(node)
    founders: dict[str, list[Node]] = {}
    founder_of: dict[Node, Node] = {}
    for form in sorted(forms.values(), key=len, reverse=True):
        rivals = founders.setdefault(form[0].tag, [])
        margins = [_margin(form[0], rival) for rival in rivals]
        founder = rivals[margins.index(max(margins))] if max(margins, default=-1) >= 0 else form[0]
        if founder is form[0] and len(rivals) < _RIVALS:
            rivals.append(founder)
        founder_of |= dict.fromkeys(form, founder)
    kinds: dict[Node, list[Node]] = {}
    for node in nodes:
        kinds.setdefault(founder_of[node], []).append(node)
    return list(kinds.values())


def _cells(node: Node) -> int:
    return len(node.children) if node.tag == "tr" else 0


def _margin(node: Node, other: Node) -> float:
    """How much more alike the two are than one kind needs. The more their classes agree, the less their shapes must."""
    alike = likeness(node.shape, other.shape)
    few, many = sorted((_cells(node), _cells(other)))
    if few == many >= 3:
        return alike - 0.15
    if few < many and few <= many / 2 and alike < 0.9:
        return -1
    shared = len(set(node.classes) & set(other.classes))
    if node.classes == other.classes:
        return alike - (0.2 if shared else 0.33)
    if shared:
        return alike - (0.25 if shared == min(len(node.classes), len(other.classes)) else 0.35)
    if node.tag in ("li", "tr", "article"):
        return alike - 0.45
    return alike - 0.7 if node.shape.bit_count() > 2 else -1


def _by_parent(nodes: list[Node]) -> list[list[Node]]:
    """Where markup has no classes, a side list passes for more of the main one, until their usual rows are compared."""
    families = by_parent(nodes)
    if len(families) == 1:
        return [nodes]
    usual = [Counter((node.shape, node.leaves) for node in family).most_common(1)[0] for family in families]
    (shape, leaves), _ = max(zip(usual, families, strict=True), key=lambda x: sum(node.size for node in x[1]))[0]
    apart = {
        family[0].parent
        for ((own, own_leaves), count), family in zip(usual, families, strict=True)
        if count >= max(3, 0.8 * len(family)) and own_leaves != leaves and likeness(own, shape) < 0.8
    }
    parts = [node for node in nodes if node.parent not in apart], [node for node in nodes if node.parent in apart]
    return [part for part in parts if part]


def _by_turn(nodes: list[Node]) -> list[list[Node]]:
    """Siblings that take turns, such as a title's row and its byline's, are different kinds however alike."""
    family = max(by_parent(nodes), key=len)[:60]
    if len(family) < 6 or (neighbours := _echo(family, 1)) > 0.75 or _are_cards(family):
        return [nodes]
    for period in range(2, min(6, len(family) // 3 + 1)):
        if _echo(family, period) >= max(0.8, neighbours + 0.25):
            models = [_typical(family[turn::period]) for turn in range(period)]
            if len({(model.shape, _cells(model)) for model in models}) == period:
                return _nearest(nodes, models)
    return [nodes]


def _are_cards(family: list[Node]) -> bool:
    """Records that alternate by chance or for the look of it: all have the same core, and some have more."""
    core = reduce(and_, (node.shape for node in family)).bit_count()
    least = min(node.shape.bit_count() for node in family)
    is_classed = bool(set.intersection(*(set(node.classes) for node in family)))
    return (
        family[0].tag != "tr"
        and min(node.leaves for node in family) > 1
        and (core == least or (is_classed and core > 2))
    )


def _alike(one: Node, other: Node) -> float:
    return likeness(one.shape, other.shape) * (1 if _cells(one) == _cells(other) else 0.5)


def _echo(family: list[Node], distance: int) -> float:
    return fmean(map(_alike, family, family[distance:]))


def _typical(nodes: list[Node]) -> Node:
    counts = Counter((node.shape, _cells(node)) for node in nodes)
    return max(nodes, key=lambda node: counts[node.shape, _cells(node)])


def _nearest(nodes: list[Node], models: list[Node]) -> list[list[Node]]:
    kinds: dict[Node, list[Node]] = {}
    for node in nodes:
        kinds.setdefault(max(models, key=partial(_alike, node)), []).append(node)
    return list(kinds.values())
