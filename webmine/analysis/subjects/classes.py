"""Learn from the pages that have a label, and label the others."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from webmine.analysis.findings import Classes, Label
from webmine.analysis.vectors import Numbers, Vectors, contrast, sample, sums

if TYPE_CHECKING:
    from webmine.analysis.subjects.classifier import Trial

SURE = 0.7
FEWEST_EXAMPLES = 3
MOST_LABELS = 100
_EFFORT = 200_000  # examples times labels: what the time to train grows with
_MOST_TRAINED = 30_000
_TERMS = 6


class Verdict(NamedTuple):
    label: str | None
    source: str  # given, predicted or unsure
    confidence: float | None = None


def rare_labels(given: Mapping[int, str]) -> list[str]:
    return sorted(name for name, number in Counter(given.values()).items() if number < FEWEST_EXAMPLES)


def classify(vectors: Vectors, given: Mapping[int, str]) -> tuple[Classes | None, dict[int, Verdict]]:
    """`given` and the verdicts go by row. With fewer than two labels to tell apart, nothing is predicted."""
    verdicts = {row: Verdict(label, "given") for row, label in given.items()}
    names = sorted(set(given.values()) - set(rare_labels(given)))
    if len(names) < 2 or not vectors.terms:
        return None, verdicts
    from webmine.analysis.subjects.classifier import Model, Trial

    numbers, classes = {name: number for number, name in enumerate(names)}, np.full(vectors.rows.shape[0], -1)
    classes[list(given)] = [numbers.get(label, -1) for label in given.values()]
    most = min(_EFFORT // len(names), _MOST_TRAINED)
    tested, trained = _examples(classes, most // 2), _examples(classes, most)
    trial = Trial(vectors.rows[tested], classes[tested])
    if rest := [row for row in range(len(classes)) if row not in given]:
        scores = Model(vectors.rows[trained], classes[trained]).score(vectors.rows[rest])
        for row, best, chance in zip(rest, scores.best, trial.confidence(scores).round(3).tolist(), strict=True):
            verdicts[row] = (
                Verdict(names[best], "predicted", chance) if chance >= SURE else Verdict(None, "unsure", chance)
            )
    return _summary(trial, _labels(vectors, names, classes, trial, verdicts), len(rest)), verdicts


def _examples(classes: Numbers, most: int) -> Numbers:
    """About `most` labelled rows, with each class in proportion, and none too few to learn."""
    sizes = np.bincount(classes[classes >= 0])
    quotas = np.maximum(sizes * most // sizes.sum(), 20)
    return np.sort(np.hstack([sample(np.flatnonzero(classes == each), quota) for each, quota in enumerate(quotas)]))


def _labels(
    vectors: Vectors, names: list[str], classes: Numbers, trial: "Trial", verdicts: Mapping[int, Verdict]
) -> list[Label]:
    confusion = trial.confusion
    right = confusion.diagonal()
    wrong = confusion - np.diag(right)
    totals, sizes = sums(vectors.rows, classes, len(names)), np.bincount(classes[classes >= 0])
    predicted = Counter(verdict.label for verdict in verdicts.values() if verdict.source == "predicted")
    labels = [
        Label(
            name,
            given=int(sizes[index]),
            predicted=predicted[name],
            precision=float(right[index] / max(confusion[:, index].sum(), 1)),
            recall=float(right[index] / confusion[index].sum()),
            terms=vectors.best_terms(contrast(totals, sizes, index), _TERMS),
            mistaken_for=names[wrong[index].argmax()] if wrong[index].any() else None,
        )
        for index, name in enumerate(names)
    ]
    return sorted(labels, key=lambda label: -label.given - label.predicted)


def _summary(trial: "Trial", labels: list[Label], unlabelled: int) -> Classes:
    right, sure = trial.scores.best == trial.classes, trial.confidence(trial.scores) >= SURE
    predicted = sum(label.predicted for label in labels)
    return Classes(
        labels,
        tested=len(right),
        folds=trial.folds,
        accuracy=float(right.mean()),
        guessing=float(np.bincount(trial.classes).max() / len(right)),
        sure=float(sure.mean()),
        accuracy_when_sure=float(right[sure].mean()) if sure.any() else None,
        predicted=predicted,
        abstained=unlabelled - predicted,
    )
