"""Boosted trees, flattened: each leaf is a few conditions, and numpy tests them all at once."""

from math import exp

import msgspec
import numpy as np

from webmine.page.models.network import Floats


class Leaves(msgspec.Struct):
    """One column a leaf. It counts if each of its features, times its sign, is at most its limit."""

    features: list[list[int]]
    signs: list[list[int]]
    limits: list[list[float]]
    values: list[float]


class Trees:
    def __init__(self, leaves: Leaves) -> None:
        self._features, self._values = np.array(leaves.features), np.array(leaves.values)
        self._signs, self._limits = np.array(leaves.signs, np.float32), np.array(leaves.limits, np.float32)

    def chance(self, features: Floats) -> float:
        reached = (features.take(self._features) * self._signs <= self._limits).all(axis=0)
        return 1 / (1 + exp(-self._values.dot(reached)))
