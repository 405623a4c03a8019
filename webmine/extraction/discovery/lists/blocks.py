"""Similar blocks: every set of nodes on a page that could be the records of a list."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from statistics import median

from webmine.extraction.discovery.lists.kinds import by_parent, kinds_of
from webmine.extraction.discovery.standing import standing
from webmine.extraction.discovery.tree import INLINE, TEXT, Block, Node

_LONGEST_BLOCK = 20
_STARTS_TRIED = 8


def similar_blocks(root: Node) -> Iterator[list[Block]]:
    """The children of like parents are sorted together, so a list may lie under several parents."""
    generations = [[root]]
    while generations:
        children = [child for parent in generations.pop() for child in parent.children if child.size or child.shape]
        kinds = kinds_of(children) if children else []
        generations += [kind for kind in kinds if kind[0].tag != TEXT]
        yield from (blocks for blocks in _readings(kinds) if len(_families(blocks)) < len(blocks))


def _readings(kinds: list[list[Node]]) -> Iterator[list[Block]]:
    repeated = [kind for kind in kinds if len(by_parent(kind)) < len(kind)]
    yield from (_without_outsiders([[node] for node in kind]) for kind in repeated if kind[0].tag != TEXT)
    if len(repeated) > 1:
        kind_of = {node: number for number, kind in enumerate(kinds) for node in kind}
        yield from (_with_followers(kind, kind_of) for kind in sorted(repeated, key=len, reverse=True)[:_STARTS_TRIED])


def _with_followers(starts: list[Node], kind_of: dict[Node, int]) -> list[Block]:
    """Each start with the siblings that usually follow one: <dt> with <dd>, a title's row with its byline's."""
    runs = _without_outsiders([run for family in _families(_runs(starts)) if not _is_prose(family) for run in family])
    if not runs:
        return []

    closed = [number for number, (run, following) in enumerate(pairwise(runs)) if run[0].parent is following[0].parent]
    counts = Counter(kind for number in closed for kind in {kind_of.get(node) for node in runs[number][1:]})
    least = max(0.4 * len(closed), min(2, len(closed)))
    usual = {kind for kind, count in counts.items() if kind is not None and count >= least}
    # What every record has, the last too. If it comes before the first instead, records start earlier.
    missing = {kind for kind in usual if counts[kind] >= 0.9 * len(closed)} - set(map(kind_of.get, runs[-1]))
    first = next(run[0] for run in runs if run[0].parent is runs[-1][0].parent)
    before = takewhile(lambda node: node is not first, first.parent.children if first.parent else [])
    if not usual or any(kind_of.get(node) in missing for node in before):
        return []
    blocks = [
        run[:1] + [node for node in run[1:] if kind_of.get(node) in usual or node.tag in ("br", "hr")] for run in runs
    ]
    longest = max(len(blocks[number]) for number in closed)
    return [block[:longest] for block in blocks] if longest <= _LONGEST_BLOCK else []


def _runs(starts: list[Node]) -> list[Block]:
    """Each start with all its siblings up to the next."""
    chosen = set(starts)
    runs: list[Block] = []
    for parent in dict.fromkeys(node.parent for node in starts if node.parent):
        run: Block = []
        for child in parent.children:
            if child in chosen:
                runs.append(run := [])
            run.append(child)
    return runs


def _is_prose(blocks: list[Block]) -> bool:
    """Links in running text repeat too, but no line ends between them."""
    lines = sum(any(node.tag not in INLINE for node in block) for block in blocks)
    return lines < 0.5 * len(blocks) and any(node.tag == TEXT for block in blocks for node in block)


def _without_outsiders(blocks: list[Block]) -> list[Block]:
    """A pager or a sidebar may share the list's markup, but not the size or standing of its records."""
    families = _families(blocks)
    if not 1 < len(families) < 100:
        return blocks
    sizes = [median(sum(node.size for node in block) for block in family) for family in families]
    places = [standing(family[0][0], hidden=1) for family in families]
    main = max(range(len(families)), key=lambda n: sizes[n] * len(families[n]) * places[n])
    kept = (n for n in range(len(families)) if sizes[n] >= sizes[main] / 2.5 and places[n] > 0.5 * places[main])
    return [block for number in kept for block in families[number]]


def _families(blocks: list[Block]) -> list[list[Block]]:
    return [list(family) for _, family in groupby(blocks, lambda block: block[0].parent)]
