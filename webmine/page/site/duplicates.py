"""Pages that say nearly the same, found by MinHash."""

import string
from collections import defaultdict
from collections.abc import Iterable

_SIZE = 64  # bytes in a fingerprint, each a sample of the text
_AGREEING = 50  # two texts that share four fifths of their phrases agree in about so many
_BAND = 4  # only fingerprints with a whole band in common are compared
_RIVALS = 4  # and only with the first few that have it, which keeps the work linear
_PHRASE = 16  # bytes: three English words, or five Chinese characters
_LONGEST = 2_000_000  # characters: each byte takes about 30 more while it is hashed
_LOWER = bytes(range(256)).lower()
_IGNORED = (string.whitespace + string.punctuation).encode()


def fingerprint(text: str) -> bytes | None:
    """64 bytes, the same in every release and on every machine; None for a text too short to compare."""
    import numpy as np

    data = text[:_LONGEST].encode(errors="ignore").translate(_LOWER, _IGNORED)
    if len(data) < 2 * _PHRASE:
        return None
    words = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
    mixed = words * 0x9E3779B97F4A7C15
    mixed ^= mixed >> 29
    phrases = (mixed[:-8] * 0xBF58476D1CE4E5B9 + mixed[8:]) * 0x94D049BB133111EB
    hashes = (phrases >> 32).astype(np.uint32)
    hashes.sort()
    # Each byte comes from the first hash after a fixed point on the circle of all hashes.
    points = np.arange(0, 2**32, 2**32 // _SIZE, dtype=np.uint32)
    return bytes(hashes.take(hashes.searchsorted(points), mode="wrap").astype(np.uint8))


def near_duplicates(pages: Iterable[tuple[int, bytes | None]]) -> dict[int, int]:
    """Maps each page that repeats another to the lowest id of its group. That first page is not a key."""
    marks = dict(sorted((page, bytes(mark)) for page, mark in pages if mark))
    firsts: dict[int, int] = {}
    for page, earlier in sorted(_candidates(marks).items()):
        leaders = sorted({firsts.get(other, other) for other in earlier})
        if (first := next((leader for leader in leaders if _alike(marks[leader], marks[page])), None)) is not None:
            firsts[page] = first
    return firsts


def _candidates(marks: dict[int, bytes]) -> dict[int, tuple[int, ...]]:
    """In tuples, since sets and lists would take three times the memory."""
    found: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for start in [*range(0, _SIZE, _BAND), None]:  # the last band is the whole, so that no exact copy is missed
        band, buckets = slice(start, None if start is None else start + _BAND), dict[bytes, tuple[int, ...]]()
        for page, mark in marks.items():
            if bucket := buckets.get(mark[band], ()):
                found[page] = tuple({*found[page], *bucket})
            if len(bucket) < _RIVALS:
                buckets[mark[band]] = (*bucket, page)
    return found


def _alike(one: bytes, other: bytes) -> bool:
    return (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(_SIZE).count(0) >= _AGREEING
