"""Hints at where a page belongs: its breadcrumbs, the images at its top, and its headings."""

import re

from webmine.page.document import ContentBlock, Subtitle
from webmine.page.fields.media import description, image_url
from webmine.page.fields.urls import Resolver
from webmine.page.traversal.marks import bits
from webmine.page.traversal.outline import Outline

_CRUMBS = bits("crumbs")
_LABEL = re.compile(r"(?:you are here|.{0,5}位置)\s*[:：]\s*", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?:-*[>»›→＞]+|(?<!\S)/(?!\S))\s*")
_ARROWS = frozenset(">»›→＞/")
_MOST_CRUMBS = 8
_MOST_IMAGES = 12
_LONGEST_TRAIL = 400


def find_subtitles(outline: Outline, top: int, blocks: list[ContentBlock], resolve: Resolver) -> list[Subtitle]:
    """`top` is the block at which the page's own matter starts."""
    headings = [Subtitle("heading", block.text) for block in blocks if block.type == "heading"]
    return [*_breadcrumbs(outline, top, resolve), *_top_images(outline, top, resolve), *headings]


def _top_images(outline: Outline, top: int, resolve: Resolver) -> list[Subtitle]:
    above = [image for block, _, image in outline.images if block <= top][-_MOST_IMAGES:]
    found = {url: description(image) for image in above if (url := image_url(image, resolve))}
    return [Subtitle("image", text, url) for url, text in found.items()]


def _breadcrumbs(outline: Outline, top: int, resolve: Resolver) -> list[Subtitle]:
    trail = _trail(outline, top)
    if not trail:
        return []
    hrefs = {text: href for block, href, text in outline.links if block in trail}
    names = [name for block in trail for name in _steps(outline.texts[block], hrefs)]
    return [Subtitle("breadcrumb", name, resolve(hrefs.get(name, ""))) for name in names[:_MOST_CRUMBS]]


def _steps(text: str, links: dict[str, str]) -> list[str]:
    label = _LABEL.match(text)
    steps = [step for step in _ARROW.split(text[label.end() :] if label else text) if step.strip("-|/ ")]
    inside = [name for name in links if name in text]
    return inside if len(steps) < len(inside) else steps  # a style sheet may draw the arrows


def _trail(outline: Outline, top: int) -> range:
    """The blocks of the breadcrumb trail nearest to the top of the matter."""
    for block in [*range(min(top, len(outline.texts) - 1), max(-1, top - 60), -1), *range(top + 1, top + 3)]:
        if block >= len(outline.texts) or len(text := outline.texts[block]) > _LONGEST_TRAIL:
            continue
        if outline.linked[block] and (_LABEL.match(text) or _has_arrows(text)):
            return range(block, block + 1)
        if outline.marks_near(block, 2 * _MOST_CRUMBS) & _CRUMBS and (box := _trail_box(outline, block)):
            return range(outline.starts[box], outline.ends[box])
    return range(0)


def _has_arrows(text: str) -> bool:
    if _ARROWS.isdisjoint(text):
        return False
    steps = _ARROW.split(text)
    return all(steps) and (
        len(steps) > 2 or (len(steps) == 2 and steps[0].lower() in ("home", "首页", "首頁", "网站首页"))
    )


def _trail_box(outline: Outline, block: int) -> int:
    box = next(box for box in outline.ancestry(outline.boxes[block]) if outline.marks[box] & _CRUMBS)
    steps = outline.texts[outline.starts[box] : outline.ends[box]]
    return box if len(steps) <= 2 * _MOST_CRUMBS and sum(map(len, steps)) <= _LONGEST_TRAIL else 0
