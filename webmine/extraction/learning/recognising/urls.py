"""The shapes of a set of URLs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from webmine.extraction.shapes import fits, is_telling, split

_MOST = 4


def shapes_of(urls: Iterable[str | None], listing: bool = False) -> tuple[str, ...]:
    """A few shapes that cover the URLs and their likely siblings. A list's first page often lacks the page number."""
    known = [url for url in dict.fromkeys(urls) if url and url.startswith("http")]
    for depth, most in ((9, _MOST if listing else 2), (1, _MOST), (0, len(known))):
        if len(groups := _grouped(known, depth, by_file=listing and depth > 0)) <= most:
            break
    shapes = list(dict.fromkeys(_shape(group, listing) for group in groups))
    return tuple(shape for shape in shapes if not fits(shape, set(shapes) - {shape}))[:_MOST] or tuple(shapes[:1])


def _grouped(urls: Iterable[str], depth: int, by_file: bool) -> list[list[str]]:
    """By the length of their paths and their first `depth` folders, the largest group first."""
    groups = defaultdict(list)
    for url in urls:
        *folders, file = (_segment([each]) for each in split(url).path.split("/"))
        groups[len(folders), *folders[1 : depth + 1], file if by_file else ""].append(url)
    return sorted(groups.values(), key=len, reverse=True)


def familiar(url: str | None, shapes: Sequence[str]) -> int:
    """1 if the URL has one of the shapes, -1 if not, and 0 if that says nothing."""
    if not url or not shapes:
        return 0
    return int(any(is_telling(shape) and fits(url, [shape]) for shape in shapes)) if fits(url, shapes) else -1


def skipping(unwanted: Iterable[str | None], wanted: Iterable[str | None]) -> tuple[str, ...]:
    """Shapes of the unwanted URLs that fit none of the wanted."""
    kept = [url for url in wanted if url and url.startswith("http")]
    found: list[str] = []
    for url in filter(None, unwanted if kept else ()):
        shapes = (shape for listing in (False, True) for shape in shapes_of([url], listing) if is_telling(shape))
        safe = [shape for shape in shapes if not any(fits(each, [shape]) for each in kept)]
        found += [] if fits(url, found) else safe[:1]
    return tuple(found[:8])


def _shape(urls: Sequence[str], listing: bool) -> str:
    parts = [split(url) for url in urls]
    *folders, files = zip(*(path.split("/") for _, path, _ in parts), strict=True)
    query = _query([dict(pair.partition("=")[::2] for pair in pairs) for _, _, pairs in parts], listing)
    segments = [*map(_segment, folders), _segment(files)]
    if not listing and "*" not in "".join([*segments[-2:], query]) and len(set(urls)) < 3:
        last = -1 if files[0] or len(segments) < 3 else -2
        segments[last] = "*" + _extension([segments[last]])
    return "/".join(segments) + query


def _segment(texts: Sequence[str]) -> str:
    first = texts[0]
    if len(set(texts)) == 1 and not re.search(r"\d|[-_].*[-_].*[-_]|[*?#$\\]|\.\+", first):
        return first
    start = re.match(r"[A-Za-z]{2,10}[-_]?(?=\d)", first)
    prefix = start[0] if start and all(text.startswith(start[0]) for text in texts) else ""
    return ("" if re.fullmatch(r"[a-f\d]{8,}(?:\.\w+)?", first) else prefix) + "*" + _extension(texts)


def _extension(texts: Sequence[str]) -> str:
    match = re.search(r"\.[a-z]{2,6}$", texts[0])
    return match[0] if match and all(text.endswith(match[0]) for text in texts) else ""


def _query(queries: Sequence[dict[str, str]], listing: bool) -> str:
    pairs = []
    for name, value in queries[0].items():
        if all(name in query for query in queries) and re.fullmatch(r"(?!utm_|spm)[\w.-]+", name):
            fixed = all(query[name] == value for query in queries) and re.fullmatch(r"[A-Za-z_]+", value)
            if fixed or not listing:
                pairs.append(f"{name}={value if fixed else '*'}")
    return "?" + "&".join(pairs) if pairs else ""
