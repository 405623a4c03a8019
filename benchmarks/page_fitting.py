"""Fits the two kinds of model. `features` has one row a feature and one column a case."""

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier

from webmine.page.models.network import Weights, squash
from webmine.page.models.trees import Leaves

BATCH = 256


def fit_network(features, labels, weights, *, hidden, steps, dropout, decay, seed=0):
    """Adam, with dropout, cases drawn by weight, and the layers averaged over the last half of the steps."""
    random = np.random.default_rng(seed)
    inputs = squash(features).T
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.1
    inputs, labels = np.ascontiguousarray((inputs - centre) / spread), labels.astype(np.float32)
    shapes = [(inputs.shape[1], hidden), (hidden,), (hidden,), (1,)]
    layers = [(random.normal(size=shape) * 0.05).astype(np.float32) for shape in shapes]
    speeds, sizes, means = ([np.zeros_like(layer) for layer in layers] for _ in range(3))
    for step, batch in enumerate(random.choice(len(labels), (steps, BATCH), p=weights / weights.sum())):
        slopes = _slopes(layers, inputs[batch], labels[batch], dropout, random)
        for layer, slope, speed, size, mean in zip(layers, slopes, speeds, sizes, means, strict=True):
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope * slope - size)
            layer -= 0.003 * (speed / (np.sqrt(size) + 1e-6) + decay * layer)
            mean += (layer - mean) / max(1, step - steps // 2)
    first, bias, second, offset = means
    first = first / spread[:, None]  # the scaling of the inputs is folded into the first layer
    return Weights(_rounded(first.T), _rounded(bias - centre @ first), _rounded(second), _rounded(offset)[0])


def _slopes(layers, inputs, labels, dropout, random):
    def dropped(shape, rate):
        return (random.random(shape, np.float32) > rate) / np.float32(1 - rate)

    first, bias, second, offset = layers
    inputs = inputs * dropped(inputs.shape, dropout)
    sums = inputs @ first + bias
    gates = (sums > 0) * dropped(sums.shape, 0.3)
    hidden = sums * gates
    errors = (0.5 + 0.5 * np.tanh((hidden @ second + offset) / 2) - labels) / len(labels)
    back = errors[:, None] * second * gates
    return inputs.T @ back, back.sum(axis=0), errors @ hidden, errors.sum(keepdims=True)


def fit_trees(features, labels, weights, **settings):
    model = GradientBoostingClassifier(init="zero", random_state=0, **settings).fit(features.T, labels, weights)
    leaves = [leaf for (tree,) in model.estimators_ for leaf in _leaves(tree.tree_, 0, [])]
    always = [(0, 0, 0.0)] * model.max_depth
    levels = zip(*((conditions + always)[: model.max_depth] for conditions, _ in leaves), strict=True)
    columns = zip(*(zip(*level, strict=True) for level in levels), strict=True)
    return Leaves(*columns, _rounded(model.learning_rate * np.array([value for _, value in leaves])))


def _leaves(tree, node, conditions):
    if tree.children_left[node] < 0:
        yield conditions, tree.value[node].item()
        return
    feature, border = int(tree.feature[node]), float(f"{tree.threshold[node]:.5g}")
    yield from _leaves(tree, tree.children_left[node], [*conditions, (feature, 1, border)])
    yield from _leaves(tree, tree.children_right[node], [*conditions, (feature, -1, -border)])


def _rounded(values):
    return values.astype(float).round(4).tolist()
