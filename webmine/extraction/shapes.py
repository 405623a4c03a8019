"""URL shapes, such as `/job/*.html` or `/view.asp?id=*`. A `*` is any text without a slash, and `**` any at all."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import unquote

from ada_url import URL

_PARTS = re.compile(r"(?:[A-Za-z][\w+.-]*://([^/?#]*))?([^?#]*)\??([^#]*)")


def split(url: str) -> tuple[str, str, list[str]]:
    """The host, the path, and the `name=value` pairs of the query, with escapes decoded."""
    match = _PARTS.match(url)
    assert match
    return (match[1] or "").lower(), unquote(match[2]) or "/", [unquote(pair) for pair in match[3].split("&") if pair]


def check(shape: str) -> str:
    if not shape.startswith(("/", "*", "http://", "https://")) or re.search(r"\\[d.w]|\.[*+]$|\$$", shape):
        raise ValueError(f"{shape!r} is not a URL shape. Start it with / and put * for what varies: /job/*.html")
    return shape


def fits(url: str, shapes: Iterable[str]) -> bool:
    """A shape's query names what the URL must have. The URL may have more, in any order."""
    host, path, pairs = split(url)
    return any(
        fnmatchcase(host, wanted_host)
        and fnmatchcase(path, wanted_path)
        and slashes in (None, path.count("/"))
        and all(any(fnmatchcase(pair, wanted) for pair in pairs) for wanted in wanted_pairs)
        for wanted_host, wanted_path, slashes, wanted_pairs in map(_parsed, shapes)
    )


@lru_cache(maxsize=1024)
def _parsed(shape: str) -> tuple[str, str, int | None, list[str]]:
    host, path, pairs = split(shape.replace("[", "[[]"))
    return host or "*", path, None if "**" in path or "/" not in path else path.count("/"), pairs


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
    if not url or url.startswith("file:"):
        return ""
    _, path, pairs = split(url)
    *folders, name = path.split("/")
    if folders[1:] and not pairs and not re.search(r"\d", name):
        name = re.sub(r"^[^.]+", "*", name)
    path = re.sub(r"(?:(?<![A-Za-z])[A-Za-z])?\d[^/.]*", "*", "/".join([*folders, name]))
    return path + "?" * bool(pairs) + "&".join(sorted({pair.partition("=")[0] + "=*" for pair in pairs}))
