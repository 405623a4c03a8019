"""How likely similar blocks are to be what a page is about, rather than its menus, sidebars or paragraphs."""

from statistics import fmean

from webmine.extraction.discovery.columns.column import Column, filled_in
from webmine.extraction.discovery.standing import standing
from webmine.extraction.discovery.tree import TEXT, Block, size_of


def promise(blocks: list[Block]) -> float:
    """A quick guess at `merit`, to choose the sets that are worth aligning."""
    sample = blocks[:: len(blocks) // 20 + 1]
    sizes = [(sum(node.size for node in block), sum(node.leaves for node in block)) for block in sample]
    worth = fmean((min(size, 600) * min(leaves, 8)) ** 0.5 for size, leaves in sizes)
    return float(worth * _number(len(blocks)) * _place(blocks))


def merit(blocks: list[Block], columns: list[Column], count: float) -> float:
    """0 for what is no list at all. `blocks` are the first of `count`."""
    full = filled_in(columns, 0.5 * len(blocks))
    texts = [column for column in full if column.is_text and (column.variety or column.flavour == "date")]
    if not texts:
        return 0
    worths = sorted((_worth(column, len(blocks)) for column in texts), reverse=True)
    worth = sum(each * 0.85**rank for rank, each in enumerate(worths))
    is_linked = any(column.source == "href" and column.variety > 0.6 for column in full)
    has_figures = any(column.flavour != "words" for column in texts)
    form = _single(texts[0], is_linked, full) if len(texts) == 1 else 1.0 if is_linked else 0.7 if has_figures else 0.4
    form *= 1.4 if any(column.flavour in ("date", "money") for column in texts) else 1
    form *= 1.2 if any(column.is_heading for column in texts) else 1
    form *= 0.15 if _are_paragraphs(blocks) and not any(column.flavour == "date" for column in texts) else 1
    return worth * form * _regularity(blocks, columns) * _number(count) * _place(blocks)


def _number(count: float) -> float:
    """Two blocks are alike by chance, and two hundred links say little more than fifty."""
    return float(min(count, 30) ** 0.8 * max(1, min(count, 300) / 30) ** 0.35 * min(1, (count - 1) / 2.5))


def _worth(column: Column, count: int) -> float:
    size = sum(min(size_of(text), 160) ** 0.6 for text in column.cells.values())
    size *= 0.3 if any(node.lines for node in column.nodes.values()) and column.node.tag in ("a", "li") else 1
    return float(size / count * (0.3 + 0.7 * column.variety))


def _single(column: Column, is_linked: bool, columns: list[Column]) -> float:
    """With one text a record, short links are a menu and texts with no links are paragraphs."""
    if not is_linked:
        return 0.08
    if any(each.source == "src" and each.variety > 0.6 for each in columns):
        return 0.9
    size = column.mean_size
    return 0.8 if size > 30 else 0.4 if size > 18 else 0.08


def _regularity(blocks: list[Block], columns: list[Column]) -> float:
    """Low where each block has columns of its own, or one block has most of the text."""
    sizes = [(sum(map(len, c.cells.values())), len(c.cells)) for c in columns if c.is_text]
    shared = sum(size for size, filled in sizes if filled >= max(2, 0.3 * len(blocks))) / sum(size for size, _ in sizes)
    totals = [sum(node.size for node in block) for block in blocks]
    return shared * min(1, 1.6 * (1 - max(totals) / sum(totals)) / (1 - 1 / len(totals)))


def _place(blocks: list[Block]) -> float:
    return max(standing(block[0]) for block in (blocks[0], blocks[len(blocks) // 2]))


def _are_paragraphs(blocks: list[Block]) -> bool:
    """A record starts with its link, where a paragraph has links here and there."""
    starts = [block[0].children[0] for block in blocks if block[0].tag == "p" and block[0].children]
    return sum(start.tag == TEXT and start.size > 20 for start in starts) > len(blocks) / 2
