"""Which blocks are the main text."""

import numpy as np

from webmine.page.models.layout import Array, Layout, running
from webmine.page.traversal.marks import ROLES, bits

_BOOK = 50_000  # characters
_STRUCTURE = np.array([ROLES.index(role) for role in ("code", "cell", "item", "heading", "quote")])


def select(page: Layout, chances: Array) -> list[int]:
    """The likeliest blocks, as many as give the best expected F1. So a short, doubtful notice still has its text."""
    chances = chances * _landmark(page)
    chances = 0.7 * chances + 0.3 * page.on_path(chances * page.weight) / page.path_weight
    order = np.argsort(-chances, kind="stable")
    weight = page.weight[order]
    hits = (chances[order] * weight).cumsum()
    kept = chances >= chances[order[(hits / (weight.cumsum() + hits[-1])).argmax()]]
    blocks: list[int] = page.number[kept if kept.all() else _mend(page, kept | _bulk(page), chances)].tolist()
    return blocks


def _landmark(page: Layout) -> Array | float:
    """A page that puts its headline in <main> has said where its matter is."""
    outline = page.outline
    boxes = () if page.headline is None else outline.ancestry(outline.boxes[page.headline])
    main = next((box for box in boxes if outline.tags[box] == "main"), None)
    return 1.0 if main is None else np.where((page.start[main] <= page.number) & (page.number < page.end[main]), 1, 0.1)


def _bulk(page: Layout) -> Array | bool:
    """The model has seen no book-length pages. On one, whatever is written at such length is the matter."""
    if page.weight.sum() < _BOOK:
        return False
    plain = (page.link_density < 0.5) & ~page.is_chrome & ~np.array(page.inside(bits("comments", "hidden")))
    return np.asarray(plain & (page.on_path(plain * page.weight) > _BOOK))


def _mend(page: Layout, kept: Array, chances: Array) -> Array:
    """Code, cells, items and headings are short and look like chrome, but not where the main text is all around."""
    totals = running(page.weight, page.weight * kept, kept - 0.5)
    weight, kept_weight, votes = page.in_levels(totals)
    surrounded = kept_weight > 0.6 * weight
    within = (totals[1, :-1] > 0) & (totals[1, 1:] < totals[1, -1])
    structured = page.roles[_STRUCTURE].any(axis=0) & (page.link_density < 0.7)
    in_kept_list = structured & (votes[0] >= 0)
    enclosed = surrounded.any(axis=0) & within | in_kept_list
    mended: Array = kept | (enclosed & ~page.is_chrome & (chances > np.where(structured, 0.08, 0.35)))
    return mended
