"""Boosted oblivious trees: every level of a tree asks one question, so numpy answers them all at once."""

from functools import cache
from importlib.resources import files
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_CHUNK = 1024  # columns at a time, so that the answers stay in the processor's cache


class Trees(msgspec.Struct):
    """One row a tree. The answer at level n is bit n of the leaf's number."""

    features: list[list[int]]
    borders: list[list[float]]
    leaves: list[list[float]]


class Forest:
    def __init__(self, trees: Trees) -> None:
        self._features = np.array(trees.features).T.copy()
        self._borders = np.array(trees.borders, np.float32).T.copy()[:, :, None]
        self._leaves = np.array(trees.leaves, np.float32).ravel()
        depth, count = self._features.shape
        self._bits = (1 << np.arange(depth, dtype=np.uint8))[:, None, None]
        self._first_leaves = (np.arange(count) << depth)[:, None]

    @classmethod
    @cache
    def named(cls, name: str) -> Self:
        return cls(msgspec.json.decode((files("webmine.page") / f"{name}.json").read_bytes(), type=Trees))

    def chances(self, features: Floats) -> Floats:
        """From one row a feature and one column a case, the probability of each case."""
        scores = [self._scores(features[:, at : at + _CHUNK]) for at in range(0, features.shape[1], _CHUNK)]
        return 1 / (1 + np.exp(-np.concatenate(scores)))

    def _scores(self, features: Floats) -> Floats:
        answers = (features.take(self._features, axis=0) > self._borders).view(np.uint8)
        answers *= self._bits
        scores: Floats = self._leaves.take(np.bitwise_or.reduce(answers) + self._first_leaves).sum(axis=0)
        return scores
