"""Clusters of pages, each named by its terms and a typical page."""

from collections.abc import Sequence

import numpy as np

from webmine.analysis.collection import Page
from webmine.analysis.findings import Cluster
from webmine.analysis.vectors import Numbers, Vectors, contrast, sums

FEWEST_PAGES = 20
_TERMS = 8


def find_clusters(pages: Sequence[Page], vectors: Vectors, number: int | None = None) -> tuple[list[Cluster], Numbers]:
    """The clusters, largest first and numbered from 1, and each page's number. 0 stands for none."""
    groups = _groups(pages, vectors, number)
    found, sizes = np.unique(groups[groups >= 0], return_counts=True)
    numbers = np.zeros(len(pages), int)
    if len(found) < 2:
        return [], numbers
    order = np.argsort(-sizes, kind="stable")
    for rank, group in enumerate(found[order], 1):
        numbers[groups == group] = rank
    totals, sizes = sums(vectors.rows, numbers - 1, len(found)), sizes[order]
    clusters = []
    for index, size in enumerate(sizes):
        members = np.flatnonzero(numbers == index + 1)
        typical = pages[members[(vectors.rows[members] @ totals[index]).argmax()]]
        terms = vectors.best_terms(contrast(totals, sizes, index), _TERMS)
        clusters.append(Cluster(index + 1, int(size), terms, typical.title, typical.url))
    return clusters, numbers


def _groups(pages: Sequence[Page], vectors: Vectors, number: int | None) -> Numbers:
    """Languages share no words, so each is split by itself, unless the user has fixed the total."""
    usable, chinese = vectors.rows.getnnz(1) > 0, np.array([page.is_chinese for page in pages], bool)
    groups = np.full(len(pages), -1)
    if usable.sum() < FEWEST_PAGES:
        return groups
    from webmine.analysis.subjects.partition import partition

    for part in [usable] if number else [usable & chinese, usable & ~chinese]:
        if part.any():
            rows = vectors.rows if part.all() else vectors.rows[part]
            groups[part] = groups.max() + 1 + (partition(rows, number) if part.sum() >= FEWEST_PAGES else 0)
    return groups
