"""Which blocks are the main text."""

import re

import numpy as np

from webmine.page.layout import Array, Layout
from webmine.page.metadata import Metadata

_THREAD_URL = re.compile(r"forum|thread|topic|question|discuss|communit|bbs|/t/|/comments/")
_THREAD_TYPES = frozenset(["DiscussionForumPosting", "QAPage", "Question"])


def is_thread(metadata: Metadata, url: str | None) -> bool:
    """In a forum the replies are the matter; under an article they are not."""
    return bool(metadata.types & _THREAD_TYPES or _THREAD_URL.search((url or "").lower()))


def select(page: Layout, chances: Array) -> Array:
    """The likeliest blocks, as many as give the best expected F1. So a short, doubtful notice still has its text."""
    chances = 0.7 * chances + 0.3 * page.on_path(chances * page.weight) / page.on_path(page.weight)
    order = np.argsort(-chances, kind="stable")
    weight = page.weight[order]
    hits = (chances[order] * weight).cumsum()
    kept: Array = chances >= chances[order[(hits / (weight.cumsum() + hits[-1])).argmax()]]
    return kept
