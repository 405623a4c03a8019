"""Taking a few of many."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def spread(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items from all over a sequence, in an order whose every start is spread out too."""
    return [items[index] for index in sorted(range(len(items)), key=lambda index: index * 0.618034 % 1)[:count]]


def evenly(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items at equal distances, in their order."""
    count = min(count, len(items))
    return [items[index * len(items) // count] for index in range(count)]
