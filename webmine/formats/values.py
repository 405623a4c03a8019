"""What those who make links from JSON records need to know of them."""

from collections.abc import Callable, Mapping
from typing import Any

DetailLink = Callable[[Mapping[str, Any]], str | None]
"""Gives the address of a record's own page, or None if the object is no such record."""


class Number(str):
    """A JSON number as it was written: an id of 19 digits or a price of 9.50 would not survive as a float."""

    __slots__ = ()
