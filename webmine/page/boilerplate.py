"""Of the blocks that a site repeats, which are layout, and which are the labels and stock values of a record."""

import re

from webmine.page.cues import CUES, cues
from webmine.page.document import ContentBlock
from webmine.page.evidence import EDGE, block_key

_CHROME_CUES = {CUES.index(name) + 1 for name in ("legal", "onward", "talk", "act")}
_LABELLED = re.compile(r"[^:：。.!！]{1,24}[:：]")
_SENTENCE_ENDS = ("。", ".", "!", "！", "?", "？")
_LONGEST_LABEL = 36  # bytes: twelve Chinese characters


def without_layout(blocks: list[ContentBlock], repeated: set[int]) -> list[ContentBlock]:
    edges = [*range(min(EDGE, len(blocks))), *range(max(EDGE, len(blocks) - EDGE), len(blocks))] if repeated else []
    common = {at for at in edges if block_key(blocks[at]) in repeated}
    own = [at for at in range(len(blocks)) if at not in common] if common else []
    if not own:  # nothing is repeated, or everything: a page is never emptied
        return blocks
    layout: set[int] = set()
    for at in sorted(common):
        previous = blocks[at - 1] if at and at - 1 not in layout else None
        if _is_layout(blocks[at], previous, at < own[-1], at > own[0]):
            layout.add(at)
    return [block for at, block in enumerate(blocks) if at not in layout]


def _is_layout(block: ContentBlock, previous: ContentBlock | None, own_follows: bool, own_precedes: bool) -> bool:
    if block.type in ("row", "code"):
        return False
    if block.type == "image":
        return not (own_follows and own_precedes)
    if _is_label(block) and own_follows:
        return False
    if cues([block.text])[0] in _CHROME_CUES:
        return True
    if (own_follows and own_precedes) or block.type == "heading" or _is_fact(block):
        return False
    is_value = previous and (_is_label(previous) or previous.type == block.type == "item")
    return not is_value


def _is_label(block: ContentBlock) -> bool:
    is_short = len(block.text.encode()) <= _LONGEST_LABEL and not block.text.endswith(_SENTENCE_ENDS)
    return (
        block.type == "heading"
        or block.text.endswith((":", "："))
        or (is_short and not _LABELLED.match(block.text) and not cues([block.text])[0] in _CHROME_CUES)
    )


def _is_fact(block: ContentBlock) -> bool:
    """As in "Location: Leeds"."""
    return len(block.text.encode()) < 120 and bool(_LABELLED.match(block.text))
