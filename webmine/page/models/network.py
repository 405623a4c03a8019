"""A small neural network with one hidden layer."""

import msgspec
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_CHUNK = 72  # cases at a time: for a larger product BLAS wakes its threads, which then spin


class Weights(msgspec.Struct):
    first: list[list[float]]  # one row a hidden unit
    biases: list[float]
    second: list[float]
    offset: float


def squash(features: Floats) -> Floats:
    """Brings shares, counts and lengths to one scale, and keeps a huge page within what training saw."""
    sizes: Floats = np.log1p(4 * np.minimum(np.abs(features), 20_000))
    return np.copysign(sizes, features)


class Network:
    def __init__(self, weights: Weights) -> None:
        self._first, self._second = np.array(weights.first, np.float32), np.array(weights.second, np.float32)
        self._biases, self._offset = np.array(weights.biases, np.float32)[:, None], weights.offset

    def chances(self, features: Floats) -> Floats:
        """From one row a feature and one column a case, the probability of each case."""
        chunks = range(0, features.shape[1], _CHUNK)
        scores = np.concatenate([self._scores(features[:, at : at + _CHUNK]) for at in chunks])
        chances: Floats = 1 / (1 + np.exp(np.minimum(-self._offset - scores, 30)))
        return chances

    def _scores(self, features: Floats) -> Floats:
        scores: Floats = self._second.dot(np.maximum(self._first.dot(squash(features)) + self._biases, 0))
        return scores
