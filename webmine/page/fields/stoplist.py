"""Titles that mean nothing."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from webmine.userfile import read_text

_NOT_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=256)
def squeezed(text: str) -> str:
    """Letters and digits only, in one case: what is left of a title however it is set."""
    return _NOT_LETTERS.sub("", text).casefold()


class StopList:
    def __init__(self, titles: Iterable[str]) -> None:
        self._keys = {squeezed(title) for title in titles} | {""}

    def __contains__(self, title: str) -> bool:
        key = squeezed(title)
        stem = key.rstrip("0123456789")
        return key in self._keys or (stem != "" and len(key) - len(stem) <= 2 and stem in self._keys)


@cache
def built_in() -> StopList:
    lines = read_text(files("webmine.page.fields") / "stop_titles.txt").splitlines()
    return StopList(line for line in lines if not line.startswith("#"))
