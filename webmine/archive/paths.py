"""Give each URL a file of its own, inside one folder, on any file system."""

import re
from collections.abc import Mapping
from unicodedata import normalize
from urllib.parse import unquote

from webmine.urls import hash64
from webmine.workspace import is_reserved

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e]|^[. ]|[. ]$')
_LONGEST_NAME = 100  # bytes
_LONGEST_PATH = 180  # characters, which leaves room for the data folder under Windows' 260


def assign(suffixes: Mapping[str, str]) -> dict[str, str]:
    """A relative path for each URL. `suffixes` gives the ending that its file needs to open from disk, if any."""
    wanted = {url: _wanted(url, suffix) for url, suffix in sorted(suffixes.items())}
    taken = {_folded(path[:end]) for path in wanted.values() for end, char in enumerate(path) if char == "/"}
    paths = {}
    for url, path in wanted.items():
        while _folded(path) in taken:
            folder, _, name = path.rpartition("/")
            path = f"{folder}/{_marked(name, url + path)}"
        taken.add(_folded(path))
        paths[url] = path
    return paths


def _wanted(url: str, suffix: str) -> str:
    address, _, query = url.partition("://")[2].partition("?")
    host, *folders, name = map(_decoded, address.split("/"))
    stem, extension = _split(name or "index")
    if suffix and extension.lower() not in (suffix, suffix.removesuffix("l")):
        stem, extension = stem + ("" if "htm" in extension else extension), suffix
    name = f"{stem}@{_decoded(query)}{extension}" if query else stem + extension
    folder = "/".join(map(_safe, (host, *folders)))
    if len(folder) + len(_safe(name)) > _LONGEST_PATH:
        folder = f"{_safe(host)}/{_tag(folder)}"
    return f"{folder}/{_safe(name)}"


def _decoded(text: str) -> str:
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text


def _safe(name: str) -> str:
    name = _UNSAFE.sub("_", name) or "_"
    name = f"_{name}" if is_reserved(name) else name
    return _marked(name, name) if len(name.encode()) > _LONGEST_NAME else name


def _marked(name: str, distinction: str) -> str:
    stem, extension = _split(name)
    return f"{stem.encode()[: _LONGEST_NAME - 20].decode(errors='ignore')}~{_tag(distinction)}{extension}"


def _split(name: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+)(\.[A-Za-z0-9]{1,8})", name, re.DOTALL)
    return (found[1], found[2]) if found else (name, "")


def _tag(text: str) -> str:
    return f"{hash64(text) & 0xFFFFFFFF:08x}"


def _folded(path: str) -> str:
    return normalize("NFKD", path).casefold()
