"""Shortens a sentence that is over a limit, and joins what a summary keeps."""

import re

_CLAUSE_END = re.compile(r"[，；：]|[,;:](?![\d/])| (?=[-–—]+ )")
_MOST_VERSIONS = 8


def versions(sentence: str, limit: int) -> list[str]:
    """The sentence itself or, if it is over the limit, its beginnings in whole clauses, the longest last."""
    if len(sentence) <= limit:
        return [sentence]
    ends = [end.start() for end in _CLAUSE_END.finditer(sentence, 0, limit + 4) if limit // 5 < end.start() <= limit]
    return [sentence[:end].rstrip() for end in ends[-_MOST_VERSIONS:]] or [_shortened(sentence, limit)]


def separator(text: str) -> str:
    """What follows the text in a summary. With no full stop, only a line break keeps it apart from the next."""
    end = text.rstrip("\"'”’)」』）")[-1:]
    return "" if end in "。！？" else " " if end in ".!?…" else "\n"


def _shortened(clause: str, limit: int) -> str:
    words = clause[:limit].rpartition(" ")[0]
    return (words if len(words) > limit // 2 else clause[: limit - 1]).rstrip() + "…"
