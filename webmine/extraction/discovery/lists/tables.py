"""A page's lists as tables, the main one first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.columns.tidying import columns_of
from webmine.extraction.discovery.lists.blocks import similar_blocks
from webmine.extraction.discovery.lists.merit import merit, promise
from webmine.extraction.discovery.lists.strays import is_header, strays_among
from webmine.extraction.discovery.tree import Block, Node, likeness
from webmine.extraction.discovery.wording import flavour

LEAST_MERIT = 10  # Below this, similar blocks are a menu or a few paragraphs.
_TRIED = 24
_JUDGED = 40  # The records by which a list is judged. Only the chosen lists are read to their end.


@dataclass
class Table:
    blocks: list[Block]
    columns: list[Column]
    header: Block
    merit: float


@dataclass
class _Candidate:
    blocks: list[Block]
    sample: Table
    merit: float

    def __post_init__(self) -> None:
        self.nodes = {node for block in self.blocks for node in block}
        self.above = {each for parent in {node.parent for node in self.nodes} if parent for each in parent.lineage()}
        self.size = sum(node.size for node in self.nodes)

    def overlaps(self, other: "_Candidate") -> bool:
        return bool(self.nodes & other.nodes or self.nodes & other.above or other.nodes & self.above)


def find_tables(root: Node, limit: int = 8, least_size: float = 0) -> list[Table]:
    """At most `limit`, each with at least `least_size` bytes of text."""
    sets = [each for each in similar_blocks(root) if sum(node.size for block in each for node in block) >= least_size]
    candidates = sorted(_promising(sets), key=lambda candidate: -candidate.merit)
    chosen: list[_Candidate] = []
    for candidate in candidates:
        candidate = _finest(candidate, candidates)
        if len(chosen) < limit and not any(map(candidate.overlaps, chosen)):
            chosen.append(candidate)
    return list(map(_read_to_end, chosen))


def _read_to_end(candidate: _Candidate) -> Table:
    table = candidate.sample if len(candidate.blocks) <= _JUDGED else _tabulate(candidate.blocks)
    return replace(table, merit=candidate.merit)


def _promising(sets: list[list[Block]]) -> Iterator[_Candidate]:
    best = 0.0
    for guess, blocks in sorted(((promise(blocks), blocks) for blocks in sets), key=lambda pair: -pair[0])[:_TRIED]:
        if guess >= 0.1 * best and (candidate := _judge(blocks)).merit > 0:
            best = max(best, candidate.merit)
            yield candidate


def _judge(blocks: list[Block]) -> _Candidate:
    sample = _tabulate(blocks[:_JUDGED])
    count = len(sample.blocks) * len(blocks) / len(blocks[:_JUDGED])
    return _Candidate(blocks, sample, merit(sample.blocks, sample.columns, count) if len(sample.blocks) > 1 else 0)


def _finest(candidate: _Candidate, others: list[_Candidate]) -> _Candidate:
    """A grid's rows, or a list's sections, are no records: what they hold is."""
    for other in others:
        is_finer = len(other.blocks) >= 1.5 * len(candidate.blocks) and 0.75 <= other.size / candidate.size <= 1
        if is_finer and other.merit >= 0.3 * candidate.merit and other.overlaps(candidate) and _are_whole(other.sample):
            return _finest(replace(other, merit=candidate.merit), others)
    return candidate


def _are_whole(table: Table) -> bool:
    """Whether the blocks are each of them a record, rather than the different fields of one."""
    full = [column for column in table.columns if len(column.cells) >= 0.8 * len(table.blocks) and column.variety > 0.1]
    links = any(column.source == "href" and column.variety > 0.5 for column in full)
    texts = [column for column in full if column.is_text]
    is_even = all(Counter(map(flavour, c.cells.values())).most_common(1)[0][1] >= 0.8 * len(c.cells) for c in texts)
    alike = fmean(likeness(one[0].shape, other[0].shape) for one, other in pairwise(table.blocks))
    return is_even and alike > 0.7 and (len(texts) > 2 or (links and bool(texts)))


def _tabulate(blocks: list[Block]) -> Table:
    columns = columns_of(blocks)
    strays = strays_among(columns, len(blocks))
    header = blocks[0] if is_header(blocks[0], columns, len(blocks)) else []
    strays |= {0} if header else set()
    if strays and len(strays) < len(blocks):
        blocks = [block for number, block in enumerate(blocks) if number not in strays]
        columns = columns_of(blocks)
    return Table(blocks, columns, header, 0)
