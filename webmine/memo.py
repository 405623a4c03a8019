"""A cache for the hottest look-ups."""

from collections.abc import Callable
from typing import TypeVar

_LONGEST_KEY = 300
_MOST_REMEMBERED = 50_000

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """A function's answers, in bounded memory. A hit runs no Python code."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, key: str) -> Value:
        value = self.function(key)
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
