"""Pages that say nearly the same."""

from collections.abc import Iterable
from hashlib import blake2b


def fingerprint(text: str) -> bytes | None:
    """At most 64 bytes; None for an empty text."""
    return blake2b(text.encode()).digest() if text else None


def near_duplicates(pages: Iterable[tuple[int, bytes | None]]) -> dict[int, int]:
    """Maps each page that repeats an earlier one to the first page of its group."""
    firsts: dict[bytes, int] = {}
    return {page: first for page, mark in pages if mark and (first := firsts.setdefault(mark, page)) != page}
