"""URL shapes, such as `/job/*.html` or `/view.asp?id=*`. A `*` is any text without a slash, and `**` any at all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from ada_url import URL

_PARTS = re.compile(r"(?:[A-Za-z][\w+.-]*://([^/?#]*))?([^?#]*)\??([^#]*)")


class Parts(NamedTuple):
    host: str
    path: str
    query: tuple[str, ...]
    """Its `name=value` pairs."""


@lru_cache(maxsize=256)
def split(url: str) -> Parts:
    """With escapes decoded."""
    match = _PARTS.match(url)
    assert match
    query = tuple(unquote(pair) for pair in match[3].split("&") if pair)
    return Parts((match[1] or "").lower(), unquote(match[2]) or "/", query)


def on_the_web(url: str | None) -> str | None:
    """None for the URL of a file, which says nothing about its page."""
    return None if not url or url.startswith("file:") else url


def check(shape: str) -> str:
    if not shape.startswith(("/", "*", "http://", "https://")) or re.search(r"\\[d.w]|\.[*+]$|\$$", shape):
        raise ValueError(f"{shape!r} is not a URL shape. Start it with / and put * for what varies: /job/*.html")
    return shape


def fits(url: str, shapes: Iterable[str]) -> bool:
    return any(_compiled(shape).fits(split(url)) for shape in shapes)


class _Shape(NamedTuple):
    host: re.Pattern[str]
    path: re.Pattern[str]
    query: list[re.Pattern[str]]

    def fits(self, url: Parts) -> bool:
        """A shape's query names what the URL must have. The URL may have more, in any order."""
        if not (self.path.fullmatch(url.path) and self.host.fullmatch(url.host)):
            return False
        return all(any(map(wanted.fullmatch, url.query)) for wanted in self.query)


@lru_cache(maxsize=4096)
def _compiled(shape: str) -> _Shape:
    host, path, query = split(shape)
    return _Shape(_pattern(host or "*"), _pattern(path, "[^/]" if "/" in path else "."), list(map(_pattern, query)))


def _pattern(text: str, character: str = ".") -> re.Pattern[str]:
    """All but the last wildcard take as little as they can and give nothing back, so many of them are not slow."""
    *runs, last = re.split(r"\*{2,}", text)
    parts = [_run(run, character, is_last=False) for run in runs]
    start = "".join([*parts[:1], *(f"(?>.*?{part})" for part in parts[1:]), ".*" if runs else ""])
    return re.compile(start + _run(last, character, is_last=True), re.DOTALL)


def _run(text: str, character: str, is_last: bool) -> str:
    """The pattern of a text with no `**`."""
    first, *rest = map(re.escape, text.split("*"))
    end = f"{character}*{rest.pop()}" if rest and is_last else ""
    return first + "".join(f"(?>{character}*?{part})" for part in rest) + end


def resolve(link: str, base: str | None) -> str | None:
    """The absolute form of a link to a web page or file. None for a script, a mail address or nonsense."""
    try:
        url = URL(link, base) if base else URL(link)
    except ValueError:
        return None
    return url.href if url.protocol in ("http:", "https:", "file:") else None


def is_telling(shape: str) -> bool:
    """Whether a shape says more than that a URL is a page."""
    return bool(re.search(r"\w", re.sub(r"\*\.\w+$", "", shape)))


def url_shape(url: str | None) -> str:
    """`/job/17.html` as `/job/*.html`. Empty for a page from a file."""
    if not (url := on_the_web(url)):
        return ""
    _, path, pairs = split(url)
    *folders, name = path.split("/")
    if folders[1:] and not pairs and not re.search(r"\d", name):
        name = re.sub(r"^[^.]+", "*", name)
    path = re.sub(r"(?:(?<![A-Za-z])[A-Za-z])?\d[^/.]*", "*", "/".join([*folders, name]))
    return path + "?" * bool(pairs) + "&".join(sorted({pair.partition("=")[0] + "=*" for pair in pairs}))
