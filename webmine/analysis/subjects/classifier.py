"""A linear SVM that knows when it is unsure."""

from dataclasses import dataclass
from warnings import catch_warnings

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from webmine.analysis.vectors import Matrix, Numbers, sums

_FOLDS = 5


@dataclass(frozen=True)
class Scores:
    margins: Numbers  # a row for each text, a column for each class
    likeness: Numbers  # of each text to the centre of its best class

    @property
    def best(self) -> Numbers:
        return np.asarray(self.margins.argmax(1))


class Model:
    def __init__(self, rows: Matrix, classes: Numbers) -> None:
        with catch_warnings(action="ignore", category=ConvergenceWarning):
            svm = LinearSVC(class_weight="balanced", dual=True, tol=1e-2, random_state=0).fit(rows, classes)
        weights, offsets = svm.coef_, svm.intercept_
        if len(weights) == 1:
            weights, offsets = np.vstack([-weights, weights]), np.hstack([-offsets, offsets])
        self._weights, self._offsets = weights.T.astype(np.float32), offsets
        self._centres = normalize(sums(rows, classes, len(weights))).T

    def score(self, rows: Matrix) -> Scores:
        margins = rows @ self._weights + self._offsets
        return Scores(margins, (rows @ self._centres)[np.arange(len(margins)), margins.argmax(1)])


class Trial:
    """Cross-validation. What it shows of texts that the model has not seen also turns margins into confidence."""

    def __init__(self, rows: Matrix, classes: Numbers) -> None:
        self.classes, self.folds = classes, min(_FOLDS, int(np.bincount(classes).min()))
        self.scores = Scores(np.zeros((len(classes), classes.max() + 1)), np.zeros(len(classes)))
        for seen, unseen in StratifiedKFold(self.folds, shuffle=True, random_state=0).split(classes, classes):
            scores = Model(rows[seen], classes[seen]).score(rows[unseen])
            self.scores.margins[unseen], self.scores.likeness[unseen] = scores.margins, scores.likeness
        self._sharpness = _sharpness(self.scores.margins, classes)
        self._least_likeness = 0.8 * np.quantile(self.scores.likeness, 0.03)

    @property
    def confusion(self) -> Numbers:
        """A row for each true class, and a column for each predicted one."""
        return np.asarray(confusion_matrix(self.classes, self.scores.best))

    def confidence(self, scores: Scores) -> Numbers:
        """The chance that the best class is right. 0 for a text unlike the labelled ones, which may be of no class."""
        chance = softmax(self._sharpness * scores.margins, axis=1).max(1)
        return np.asarray(chance * (scores.likeness > self._least_likeness))


def _sharpness(margins: Numbers, classes: Numbers) -> float:
    """Temperature scaling. As in Platt's method, the targets allow for one error more than was seen."""
    doubt = 1 / (len(classes) + 2)
    targets = np.eye(margins.shape[1])[classes] * (1 - doubt) + doubt / margins.shape[1]
    fit = minimize_scalar(lambda scale: -(targets * log_softmax(scale * margins, axis=1)).sum(), bounds=(0, 30))
    return float(fit.x)
