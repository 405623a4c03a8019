"""The chosen blocks as paragraphs, headings, items, rows, code and quotes, with their images and attachments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from webmine.page.document import BlockType, ContentBlock
from webmine.page.traversal.marks import HEADING
from webmine.page.traversal.outline import Outline

Placed = tuple[float, ContentBlock]  # with its place among the blocks

_TYPES: dict[str, BlockType] = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **dict.fromkeys(["li", "dt", "dd"], "item"),
    **dict.fromkeys(["pre", "xmp", "listing", "plaintext"], "code"),
    "blockquote": "quote",
}
_MOST_IN_CELL = 12  # blocks: a cell with more lays the page out


class Tables:
    """The rows that hold data, as against those that lay the page out."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.cells: dict[int, list[int]] = defaultdict(list)
        self.row_of: dict[int, int] = {}  # by block
        if "tr" in outline.tags:
            self._find_rows()

    def _find_rows(self) -> None:
        outline, layout = self._outline, set[int]()
        for box, tag in enumerate(outline.tags):
            if tag in ("td", "th"):
                self.cells[outline.parents[box]].append(box)
                if outline.ends[box] - outline.starts[box] > _MOST_IN_CELL:
                    layout.add(outline.parents[box])
            elif tag in ("table", "pre") or outline.marks[box] & HEADING:
                self._mark_rows_around(box, layout)
        for row, cells in self.cells.items():
            if len(cells) > 1 and row not in layout:
                self.row_of.update(dict.fromkeys(range(outline.starts[row], outline.ends[row]), row))

    def _mark_rows_around(self, box: int, seen: set[int]) -> None:
        while (box := self._outline.parents[box]) and box not in seen:
            seen.add(box)

    def completed(self, kept: list[int]) -> list[int]:
        """A table that is mostly kept is kept whole, with its header."""
        if not self.row_of:
            return kept
        parents, chosen, tables = self._outline.parents, set(kept), defaultdict[int, list[int]](list)
        for block, row in self.row_of.items():
            tables[parents[row]].append(block)
        for blocks in tables.values():
            if 2 * len(chosen.intersection(blocks)) > len(blocks):
                chosen.update(blocks)
        return sorted(chosen)

    def text(self, row: int) -> str:
        """Empty cells keep their place, so that the columns stay in line."""
        texts, starts, ends = self._outline.texts, self._outline.starts, self._outline.ends
        return "\t".join([" ".join(texts[starts[cell] : ends[cell]]) for cell in self.cells[row]])


def assemble(outline: Outline, kept: list[int], extras: Sequence[Placed] = ()) -> list[ContentBlock]:
    """`extras` are the images and attachments."""
    tables = Tables(outline)
    placed = list(_text_blocks(outline, tables, tables.completed(kept)))
    if extras:
        bare = {(int(place), block.text) for place, block in extras if block.type == "attachment"}
        placed = [(place, block) for place, block in placed if (place, block.text) not in bare]
        placed = sorted([*placed, *extras], key=itemgetter(0))
    return [block for _, block in placed]


def _text_blocks(outline: Outline, tables: Tables, kept: list[int]) -> Iterator[Placed]:
    texts, tags, boxes, parents = outline.texts, outline.tags, outline.boxes, outline.parents
    for row, blocks in groupby(kept, tables.row_of.get):
        if row:
            yield next(blocks), ContentBlock("row", tables.text(row))
            continue
        for block in blocks:
            box = boxes[block]
            kind = _TYPES.get(tags[box]) or _TYPES.get(tags[parents[box]], "paragraph")
            yield block, ContentBlock(kind, texts[block])
