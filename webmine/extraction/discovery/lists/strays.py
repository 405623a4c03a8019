"""The blocks of a list that are no records: its header, adverts, subheadings and pager."""

from collections import Counter
from itertools import islice

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.tree import Block, size_of
from webmine.extraction.discovery.wording import flavour, is_pager


def strays_among(columns: list[Column], count: int) -> set[int]:
    """Adverts, subheadings and pagers: blocks that lack what nearly all the others have."""
    core = [column for column in columns if len(column.cells) >= 0.7 * count and column.source in ("text", "href")]
    filled = Counter(number for column in core for number in column.cells)
    texts = [column for column in columns if column.is_text]
    pagers = {number for column in texts for number, text in column.cells.items() if is_pager(text)}
    strays = {number for number in range(count) if filled[number] < min(3, 0.5 * len(core))}
    own = Counter(number for column in texts if len(column.cells) <= 2 for number in column.cells)
    strays |= {end for end in (0, count - 1) if count > 4 and filled[end] < len(core) and 2 * own[end] >= filled[end]}
    wordless = set(range(count)).difference(*(column.cells for column in texts))
    return strays | wordless | (pagers if len(pagers) <= 2 else set())


def is_header(block: Block, columns: list[Column], count: int) -> bool:
    """A first block of short words, above dates, numbers or links."""
    cells = [node.tag for node in block[0].children]
    if len(cells) > 1 and set(cells) == {"th"}:
        return True
    texts = [column.cells[0] for column in columns if column.is_text and 0 in column.cells]
    if count < 3 or len(texts) < 2 or any(cell.leaves > 2 for cell in block[0].children if cell.tag == "td"):
        return False
    if any(size_of(text) > 30 or flavour(text) != "words" for text in texts):
        return False
    return any(_differs(column, count) for column in columns if len(column.cells) >= 0.8 * (count - 1))


def _differs(column: Column, count: int) -> bool:
    if not column.is_text:
        return column.source == "href" and 0 not in column.cells and len(column.cells) == count - 1
    return all(flavour(text) != "words" for text in islice(column.cells.values(), 1, 20))
