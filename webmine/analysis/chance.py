"""Tests that keep chance from being reported as a finding."""

from collections.abc import Sequence
from functools import lru_cache

from scipy.stats import false_discovery_control, hypergeom

LEVEL = 0.05


@lru_cache(maxsize=10_000)
def surprise(hits: int, drawn: int, marked: int, total: int) -> float:
    """Fisher's exact test: the chance of so many hits or more, when `drawn` are taken blindly from `total`."""
    return float(hypergeom.sf(hits - 1, total, marked, drawn))


def discoveries(chances: Sequence[float]) -> list[bool]:
    """Which of many tests stand, by Benjamini and Hochberg's rule."""
    return (false_discovery_control(chances) < LEVEL).tolist() if len(chances) else []
