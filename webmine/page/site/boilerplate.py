"""Of the blocks that a site repeats, which are layout, and which are the labels and stock values of a record."""

import re

from webmine.page.document import ContentBlock
from webmine.page.site.evidence import EDGE, block_key
from webmine.page.traversal.cues import cue, cue_numbers

_CHROME_CUES = cue_numbers("legal", "onward", "talk", "act", "sibling")
_LABELLED = re.compile(r"[^:：。.!！]{1,24}[:：]")
_SENTENCE_ENDS = ("。", ".", "!", "！", "?", "？")
_LONGEST_LABEL = 36  # bytes: twelve Chinese characters
_LONGEST_FACT = 75


def without_layout(blocks: list[ContentBlock], repeated: set[int]) -> list[ContentBlock]:
    edges = [*range(min(EDGE, len(blocks))), *range(max(EDGE, len(blocks) - EDGE), len(blocks))] if repeated else []
    common = {at for at in edges if block_key(blocks[at]) in repeated}
    own = [at for at in range(len(blocks)) if at not in common] if common else []
    if not own:  # nothing is repeated, or everything: a page is never emptied
        return blocks
    layout = {at for at in common if _is_chrome(blocks[at], own[0] < at < own[-1])}
    for at in sorted(common - layout):
        if not own[0] < at < own[-1] and not _is_part_of_record(blocks, at, layout):
            layout.add(at)
    return [block for at, block in enumerate(blocks) if at not in layout]


def _is_chrome(block: ContentBlock, amid_own_text: bool) -> bool:
    """Amid a page's own text, "Next steps" or "Email:" is a label, though it opens as chrome does."""
    is_spared = block.type in ("row", "code") or (amid_own_text and _is_label(block))
    return not is_spared and cue(block.text) in _CHROME_CUES


def _is_part_of_record(blocks: list[ContentBlock], at: int, layout: set[int]) -> bool:
    block = blocks[at]
    if block.type == "image":
        return False
    if block.type in ("row", "code") or _is_fact(block):
        return True
    if _is_label(block) and at + 1 < len(blocks) and at + 1 not in layout:
        return True
    previous = blocks[at - 1] if at and at - 1 not in layout else None
    return previous is not None and (
        _is_label(previous, strictly=len(block.text.encode()) > _LONGEST_FACT) or previous.type == block.type == "item"
    )


def _is_label(block: ContentBlock, strictly: bool = False) -> bool:
    if block.type == "heading" or block.text.endswith((":", "：")):
        return True
    is_bare = block.type != "image" and not block.text.endswith(_SENTENCE_ENDS) and not _LABELLED.match(block.text)
    return is_bare and not strictly and len(block.text.encode()) <= _LONGEST_LABEL


def _is_fact(block: ContentBlock) -> bool:
    """As in "Location: Leeds"."""
    return len(block.text.encode()) <= _LONGEST_FACT and bool(_LABELLED.match(block.text))
