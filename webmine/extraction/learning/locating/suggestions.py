"""Suggestions for a value that is not on its page."""

from difflib import SequenceMatcher
from heapq import nlargest

from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.matching import fold, unfold
from webmine.extraction.shown import clean


def nearest(scope: Scope, value: str) -> list[str]:
    """The page's texts that are most like a value which it lacks."""
    folded = fold(value)[:200]
    pairs = {folded[index : index + 2] for index in range(max(1, len(folded) - 1))}
    texts = dict.fromkeys(clean(piece.text) for piece in scope.texts.pieces)
    likely = nlargest(40, texts, key=lambda text: sum(map(fold(text[:2000]).__contains__, pairs)) - len(text) / 1e4)
    scored = [_closest_part(text[:2000], folded) for text in likely]
    return list(dict.fromkeys(text for score, text in sorted(scored, key=lambda each: -each[0]) if score > 0.3))[:3]


def _closest_part(text: str, folded: str) -> tuple[float, str]:
    if len(text) > len(folded) + 40:
        match = SequenceMatcher(None, fold(text), folded, autojunk=False).find_longest_match()
        start = max(0, match.a - match.b)
        text = text[slice(*unfold(text, start, start + len(folded) + 5))]
    blocks = SequenceMatcher(None, fold(text), folded, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / (len(folded) + 0.1 * len(text)), text
