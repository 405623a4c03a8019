"""The numbers that describe each block to the model: one row a feature, one column a block.

After any change here, or in the layout, marks, cues or characters, train again with benchmarks/train_page.py.
"""

from collections import Counter

import numpy as np

from webmine.page.models.characters import CLASSES
from webmine.page.models.layout import Array, Layout, running
from webmine.page.models.network import Floats
from webmine.page.traversal.cues import CUES
from webmine.page.traversal.marks import ROLES

_COMMA, _STOP = CLASSES.index("comma"), CLASSES.index("stop")
_ENDINGS = [CUES.index(name) for name in ("legal", "onward", "talk", "sibling")]
_COMMENTS, _REPLY = ROLES.index("comments"), ROLES.index("reply")


def block_features(page: Layout, is_thread: bool, description: str) -> Floats:
    clean = np.where(page.is_chrome, 0.1, 1) * page.prose
    totals = running(np.array([page.weight, page.link_weight, clean, page.classes[_STOP]]))
    rows = [*_own(page), *_boxes(page, totals), *_likes(page, clean), *_position(page, totals[2]), *_core(page, clean)]
    rows += *_introduced(page), _described(page, description)
    replies = (page.roles[_COMMENTS : _REPLY + 1] > 1).dot(page.prose) / (page.prose.sum() + 1)
    rows.append(np.array([*replies, is_thread, totals[2, -1], page.headline is None]).repeat(page.count))
    return np.concatenate(rows, axis=None, dtype=np.float32).reshape(-1, page.count)


def _own(page: Layout) -> list[Array]:
    repeats = Counter(page.outline.texts)
    return [
        page.weight,
        page.link_density,
        page.bold / page.length,
        page.classes[2:] / page.length,
        page.classes[_COMMA : _STOP + 1],
        page.last_class == _STOP,
        page.cues,
        page.roles,
        page.chrome,
        np.fromiter(map(repeats.__getitem__, page.outline.texts), np.intp, page.count),
        page.around(page.weight),
        page.around(page.link_density),
    ]


def _boxes(page: Layout, totals: Array) -> list[Array]:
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
    blocks, weight, path_prose = np.bincount(page.path)[page.path], page.on_path(page.weight), page.on_path(prose)
    return [blocks, weight / blocks, path_prose / (path_prose.max() + 1), page.on_path(page.link_weight) / weight]


def _position(page: Layout, prose: Array) -> list[Array]:
    """Where the block stands in the page, and what lies between the headline and it."""
    headline = page.headline or 0
    passed = running(np.concatenate([page.cues.take(_ENDINGS, axis=0), [page.link_weight, page.is_chrome]]))
    return [
        page.number / page.count,
        prose[:-1] / (prose[-1] + 1),
        (page.number - headline) * (page.headline is not None),
        prose[:-1] - prose[headline],
        passed[:, 1:] - passed[:, headline, None],
        ((page.level_start <= headline) & (headline < page.level_end)).sum(axis=0),
    ]


def _introduced(page: Layout) -> list[Array]:
    """A line such as "Related" or "Comments" speaks for the box that it opens."""
    cues = page.cues[:5]
    return [
        cues.take(page.level_start[:2], axis=1).any(axis=1),
        cues.take(page.number - 1, axis=1),
        page.around(page.chrome)[1:3],
    ]


def _described(page: Layout, description: str) -> Array:
    """How the block stands to the one that the page's description quotes."""
    opening = description[:24]
    quoted = (
        next((at for at, text in enumerate(page.outline.texts) if opening in text), None) if len(opening) > 15 else None
    )
    if quoted is None:
        return np.zeros((3, page.count))
    shared = ((page.level_start <= quoted) & (quoted < page.level_end)).sum(axis=0)
    return np.array([page.number - quoted, page.path == page.path[quoted], shared + 1])


def _core(page: Layout, prose: Array) -> list[Array]:
    """How the block stands to the core: the box whose own paragraphs have most prose, best soon after the headline."""
    since = prose.cumsum() - prose
    since -= since[page.headline or 0]
    worth = (
        (prose + 1) * np.where(since < 0, 0.3, 0.3 + 700 / (1000 + np.abs(since))) / (1 + (page.roles[_COMMENTS] > 1))
    )
    worth_in = np.bincount(page.levels[0], worth, len(page.start)) + np.bincount(
        page.levels[1], worth / 2, len(page.start)
    )
    core = int(worth_in.argmax())
    around = np.array([0, *page.outline.ancestry(core)])
    steps = np.bincount(page.start[around], minlength=page.count + 1) - np.bincount(
        page.end[around], minlength=page.count + 1
    )
    shared = steps[:-1].cumsum()  # how many of the core's ancestors hold the block too
    return [
        page.number - page.start[core],
        page.end[core] - page.number,
        len(around) - shared,
        shared - shared[page.headline or 0],
        worth_in[page.levels[:2]] / worth_in[core],
    ]
