"""The numbers that describe each block to the model: one row a feature, one column a block.

After any change here, or in the layout, marks, cues or characters, train again with benchmarks/train_page.py.
"""

import numpy as np

from webmine.page.models.characters import CLASSES
from webmine.page.models.layout import Array, Layout, running
from webmine.page.models.network import Floats
from webmine.page.traversal.cues import CUES
from webmine.page.traversal.marks import ROLES

_COMMA, _STOP = CLASSES.index("comma"), CLASSES.index("stop")
_ENDINGS = [CUES.index(name) for name in ("legal", "onward", "talk", "sibling")]
_COMMENTS = ROLES.index("comments")


def block_features(page: Layout, is_thread: bool, description: str) -> Floats:
    prose = np.where(page.is_chrome, 0.1, 1) * page.prose
    totals = running(page.weight, page.link_weight, prose, page.classes[_STOP])
    rows = [*_own(page), *_boxes(page, totals), *_likes(page, prose), *_position(page, totals[2])]
    rows += *_core(page, prose, totals[2]), _described(page, description)
    rows.append(np.array([is_thread, totals[2, -1], page.headline is None]).repeat(page.count))
    return np.concatenate(rows, axis=None, dtype=np.float32).reshape(-1, page.count)


def _own(page: Layout) -> list[Array]:
    return [
        page.weight,
        page.link_density,
        page.bold / page.length,
        np.divide(page.classes[2:], page.length, dtype=np.float32),
        page.classes[_COMMA : _STOP + 1],
        page.last_class == _STOP,
        page.cues,
        page.roles,
        page.chrome,
    ]


def _boxes(page: Layout, totals: Array) -> list[Array]:
    """Measures of each of the boxes around the block."""
    weight, links, prose, stops = page.in_levels(totals)
    blocks = page.level_end - page.level_start
    return [
        links / weight,
        prose / (totals[2, -1] + 1),
        weight / blocks,
        stops / weight,
        blocks,
        page.number - page.level_start[0],
        page.level_end[0] - page.number,
    ]


def _likes(page: Layout, prose: Array) -> list[Array]:
    """Measures of all the blocks that are marked up like this one."""
    blocks, weight, path_prose = np.bincount(page.path)[page.path], page.path_weight, page.on_path(prose)
    return [blocks, weight / blocks, path_prose / (path_prose.max() + 1), page.on_path(page.link_weight) / weight]


def _position(page: Layout, prose_before: Array) -> list[Array]:
    """Where the block stands in the page, and what lies between the headline and it."""
    headline = page.headline or 0
    passed = running(*page.cues.take(_ENDINGS, axis=0), page.link_weight, page.is_chrome)
    return [
        page.number / page.count,
        prose_before[:-1] / (prose_before[-1] + 1),
        (page.number - headline) * (page.headline is not None),
        prose_before[:-1] - prose_before[headline],
        passed[:, 1:] - passed[:, headline, None],
    ]


def _core(page: Layout, prose: Array, prose_before: Array) -> list[Array]:
    """How the block stands to the core: the box whose own paragraphs have most prose, best soon after the headline."""
    since = prose_before[:-1] - prose_before[page.headline or 0]
    nearness = 0.3 + (since >= 0) * 700 / (1000 + np.abs(since))
    worth = (prose + 1) * nearness / (1 + (page.roles[_COMMENTS] > 1))
    boxes = page.levels[:2]
    worth_in = np.bincount(boxes.ravel(), np.concatenate([worth, worth / 2]))
    core = worth_in.argmax()
    return [page.number - page.start[core], page.end[core] - page.number, worth_in[boxes] / worth_in[core]]


def _described(page: Layout, description: str) -> Array:
    """How the block stands to the one that the page's description quotes."""
    opening = description[:24]
    quoting = (at for at, text in enumerate(page.outline.texts) if opening in text)
    if len(opening) < 16 or (quoted := next(quoting, None)) is None:
        return np.zeros((3, page.count))
    shared = ((page.level_start <= quoted) & (quoted < page.level_end)).sum(axis=0)
    return np.array([page.number - quoted, page.path == page.path[quoted], shared + 1])
