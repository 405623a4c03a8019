"""Titles that mean nothing."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import normalize

from webmine.userfile import read_text

_NOT_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=256)
def squeezed(text: str) -> str:
    """Letters and digits only, in one case: what is left of a title however it is set."""
    return _NOT_LETTERS.sub("", text).casefold()


class StopList:
    """From the lines of a file, where # starts a comment."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._keys = {_key(line) for line in lines if not line.lstrip().startswith("#")} | {""}

    def __contains__(self, title: str) -> bool:
        key = _key(title)
        stem = key.rstrip("0123456789")
        return key in self._keys or (stem != "" and len(key) - len(stem) <= 2 and stem in self._keys)


def _key(title: str) -> str:
    return squeezed(normalize("NFKC", title))


@cache
def built_in() -> StopList:
    return StopList(read_text(files("webmine.page.fields") / "stop_titles.txt").splitlines())
