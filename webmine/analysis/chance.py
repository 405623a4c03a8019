"""Tests that keep chance from being reported as a finding. scipy.stats takes a second to import, so it loads late."""

from collections.abc import Sequence
from functools import lru_cache

LEVEL = 0.05


@lru_cache(maxsize=10_000)
def surprise(hits: int, drawn: int, marked: int, total: int) -> float:
    """Fisher's exact test: the chance of so many hits or more, when `drawn` are taken blindly from `total`."""
    from scipy.stats import hypergeom

    return float(hypergeom.sf(hits - 1, total, marked, drawn))


def discoveries(chances: Sequence[float]) -> list[bool]:
    """Which of many tests stand, by Benjamini and Hochberg's rule."""
    if not chances:
        return []
    from scipy.stats import false_discovery_control

    return list(map(bool, false_discovery_control(chances) < LEVEL))
