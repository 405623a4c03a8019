"""Split texts into groups, and choose how many.

Spectral clustering of the graph of similar texts proposes a split for each number of groups, and the one of the highest
modularity wins. Each text then moves to the group that a classifier trained on all the other texts gives it.
"""

from warnings import catch_warnings

import numpy as np
from scipy.linalg import eigh, inv
from scipy.sparse import csr_matrix
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from webmine.analysis.vectors import Matrix, Numbers, sample

_SAMPLE = 2_500  # the work on it is cubic; the other texts are only classified
_MOST_GROUPS = 24
_FEWEST_MEMBERS = 5
_NEIGHBOURHOODS = 16  # a text's neighbours are the nearest sixteenth of all, so groups are broad subjects
_LEAST_MODULARITY = 0.3  # below this, the graph has no communities to speak of
_RIDGE = 0.5
_ROUNDS = 20
_SOFTNESS = 0.15


def partition(rows: Matrix, number: int | None = None) -> Numbers:
    """Each row's group. All are in group 0 if the texts do not fall apart."""
    # With one thread, sums are taken in one order, so the same input gives the same result.
    with threadpool_limits(1), catch_warnings(action="ignore", category=ConvergenceWarning):
        return _partition(rows, number)


def _partition(rows: Matrix, number: int | None) -> Numbers:
    chosen = sample(np.arange(rows.shape[0]), _SAMPLE)
    some = rows[chosen]
    likeness = (some @ some.T).toarray()
    groups = _best_split(_neighbours(likeness, 3 * number if number else _NEIGHBOURHOODS), number)
    if not groups.any():
        return np.zeros(rows.shape[0], int)
    groups, coefficients = _settle(likeness, groups)
    weights = (some.T @ coefficients).astype(np.float32)
    everywhere: Numbers = (rows @ weights - (some @ weights).mean(0)).argmax(1)
    everywhere[chosen] = groups
    return everywhere


def _neighbours(likeness: Numbers, neighbourhoods: int) -> Matrix:
    others = likeness - np.diag(likeness.diagonal())
    nearest = min(max(len(others) // neighbourhoods, _FEWEST_MEMBERS), len(others) - 1)
    least = np.partition(others, -nearest, axis=1)[:, [-nearest]]
    # The root keeps a few near-copies from outweighing a text's other neighbours.
    graph = csr_matrix(np.where(others >= least, others, 0)).power(0.25)
    return graph + graph.T


def _best_split(graph: Matrix, number: int | None) -> Numbers:
    size = graph.shape[0]
    numbers = [min(number, size)] if number else range(2, min(_MOST_GROUPS, size // _FEWEST_MEMBERS) + 1)
    whole = np.zeros(size, int)
    if not (numbers and graph.nnz):
        return whole
    scale = np.maximum(np.asarray(graph.sum(1)), 1e-9) ** -0.5
    axes = eigh(graph.toarray() * scale * scale.T, subset_by_index=(size - numbers[-1], size - 1))[1]
    splits = (KMeans(each, n_init=4, random_state=0).fit_predict(normalize(axes[:, -each:])) for each in numbers)
    best: Numbers = max(splits, key=lambda groups: _modularity(graph, groups))
    return best if number or _modularity(graph, best) >= _LEAST_MODULARITY else whole


def _modularity(graph: Matrix, groups: Numbers) -> float:
    members = np.eye(groups.max() + 1)[groups]
    between = members.T @ (graph @ members) / graph.sum()
    return float(between.trace() - (between.sum(0) ** 2).sum())


def _settle(likeness: Numbers, groups: Numbers) -> tuple[Numbers, Numbers]:
    """Ridge regression, for which leaving each text out has a closed form. Gives the groups and its coefficients."""
    centred = likeness - likeness.mean(0) - likeness.mean(1, keepdims=True) + likeness.mean()
    inverse = inv(centred + _RIDGE * np.eye(len(groups), dtype=np.float32))
    shares = np.eye(groups.max() + 1, dtype=np.float32)[groups]
    for _ in range(_ROUNDS):
        # Small groups get a stronger voice, or the large ones would swallow them.
        targets = (shares - shares.mean(0)) * np.maximum(shares.mean(0) * shares.shape[1], 0.01) ** -0.25
        coefficients = inverse @ targets
        left_out = targets - coefficients / inverse.diagonal()[:, None]
        shares = (shares + softmax(left_out / _SOFTNESS, axis=1)) / 2
    return shares.argmax(1), coefficients
