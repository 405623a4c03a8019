"""The passage of a text that shows best why it was found."""

import re
from collections.abc import Iterator
from itertools import islice

from webmine.store.search.terms import WORD, is_unspaced, stem, words

Span = tuple[int, int]
_WIDTH, _LEAD = 160, 30
_MATCHES_WEIGHED = 60


def snippet(text: str, sought: list[str]) -> tuple[str, list[Span]]:
    """The passage, and where the words are in it."""
    text = " ".join(text.split())
    found = sorted((span, word) for word in sought for span in islice(_spans(text, word), _MATCHES_WEIGHED))

    def words_from(start: int) -> int:
        return len({word for span, word in found if start <= span[0] and span[1] <= start + _WIDTH - _LEAD})

    first = max((span[0] for span, _ in found), key=words_from, default=0)
    start = _at_a_break(text, max(0, min(first - _LEAD, len(text) - _WIDTH)), first)
    end = _at_a_break(text, start + _WIDTH, start + _WIDTH + 15)
    opening, marks = "…" * bool(start), list[Span]()
    for (low, high), _ in found:
        if start <= low and high <= end and (not marks or marks[-1][1] <= low - start + len(opening)):
            marks.append((low - start + len(opening), high - start + len(opening)))
    return opening + text[start:end].rstrip() + "…" * (end < len(text)), marks


def _at_a_break(text: str, position: int, latest: int) -> int:
    return text.find(" ", position, latest) + 1 or position if position else 0


def _spans(text: str, word: str) -> Iterator[Span]:
    if is_unspaced(word):
        yield from (match.span() for match in re.finditer(re.escape(word), text))
        return
    root = stem(word)
    for start in re.finditer(rf"(?<![0-9a-z]){re.escape(word[: max(1, min(len(word), len(root)) - 1)])}", text, re.I):
        if (match := WORD.match(text, start.start())) and [root] == [stem(each) for each in words(match[0])]:
            yield match.span()
