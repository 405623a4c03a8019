"""The images and attachments that belong to the main text."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from turbohtml import Element

from webmine.page.document import ContentBlock
from webmine.page.fields.assembly import Placed
from webmine.page.fields.urls import Resolver
from webmine.page.traversal.marks import CHROME, bits
from webmine.page.traversal.outline import Link, Outline
from webmine.page.traversal.walk import collapsed

_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|wps|et|ofd|rtf|od[tsp]|csv|zip|rar|7z)(?:$|[?#&\s)）])")
_DOWNLOAD = re.compile(r"(?:download|downfile|attach)\w*(?:\.\w+)?\?", re.IGNORECASE)
_ORNAMENT = re.compile(
    r"(?<![a-z])(?:icons?|spacer|blank|pixel|avatar|emoji|logo|qrcode|filetypeimages)(?![a-z])|icon_"
)
_SOURCES = ("data-src", "data-original", "data-lazy-src", "src")  # lazy loaders keep a placeholder in src
_BESIDE = CHROME | bits("byline", "form", "comments", "hidden")
_SMALLEST = 48  # pixels
_REACH = 4  # blocks


def image_url(image: Element, resolve: Resolver) -> str | None:
    source = next(filter(None, map(image.attr, _SOURCES)), "")
    return None if source.startswith("data:") else resolve(source)


def description(image: Element) -> str:
    return collapsed(image.attr("alt") or image.attr("title") or "")


def attachments(outline: Outline, anchors: set[int], resolve: Resolver) -> Iterator[Placed]:
    """Links to documents in the main text or just after it, and those that follow on from them."""
    first, last = bisect_left(outline.links, (min(anchors, default=0),)), -_REACH - 1
    seen = set[str]()
    for block, href, text in _files(outline.links[first:]):
        if block - last <= _REACH or not anchors.isdisjoint(range(block - _REACH, block + 1)):
            belongs = block in anchors or not outline.marks_near(block, 8) & CHROME
            if belongs and (url := resolve(href)) and url not in seen:
                last = block
                seen.add(url)
                yield block + 0.25, ContentBlock("attachment", text, url)


def _files(links: list[Link]) -> list[Link]:
    """Most pages have none, which one search of all their links shows."""
    written = " ".join([f"{href} {text}" for _, href, text in links]).lower()
    if not (_FILE.search(written) or "down" in written or "attach" in written):
        return []
    return [link for link in links if _is_file(*link[1:])]


def _is_file(href: str, text: str) -> bool:
    return bool(("?" in href and _DOWNLOAD.search(href[:300])) or _FILE.search(f"{href} {text}".lower()))


def images(outline: Outline, kept: set[int], headline: int | None, resolve: Resolver) -> Iterator[Placed]:
    seen = set[str]()
    for block, box, image in outline.images:
        if _belongs(outline, block, box, kept, headline) and not _is_small(image):
            url = image_url(image, resolve)
            if url and url not in seen and not _ORNAMENT.search(url[-60:].lower()):
                seen.add(url)
                yield block - 0.5, ContentBlock("image", description(image), url)


def _belongs(outline: Outline, block: int, box: int, kept: set[int], headline: int | None) -> bool:
    """It stands beside a kept block or just under the headline, and the first box that it shares with text has one."""
    under_headline = headline is not None and 0 < block - headline <= _REACH
    if not (under_headline or block in kept or block - 1 in kept):
        return False
    while box and outline.starts[box] == outline.ends[box]:
        if outline.marks[box] & _BESIDE:
            return False
        box = outline.parents[box]
    inside = range(outline.starts[box], outline.ends[box])
    if block - 1 in kept and block in kept:
        return True
    near = any(at in kept and at in inside for at in (block - 1, block)) or (under_headline and headline in inside)
    return near and (outline.tags[box] != "body" or len(kept) * 2 > len(inside))


def _is_small(image: Element) -> bool:
    sizes = ((image.attr(side) or "").removesuffix("px") for side in ("width", "height"))
    return any(size.isdecimal() and len(size) < 3 and int(size) < _SMALLEST for size in sizes)
