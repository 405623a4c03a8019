"""Texts as rows of term weights."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import norm

from webmine.text import Lexicon
from webmine.text.tokens import clean
from webmine.text.vocabulary import Vocabulary, vocabulary_for

Matrix = Any  # SciPy's sparse rows, which have no types
Numbers = NDArray[Any]

WINDOW = 4_500
"""The bytes of a text, in UTF-8, that are read. More adds time and no accuracy."""

_LEAD, _LEAD_WEIGHT = 25, 3  # the title and the first sentence name the subject
_MOST_TERMS = 100_000


@dataclass(frozen=True)
class Vectors:
    """TF-IDF rows of length 1. A text that shares no term with another has an empty row."""

    rows: Matrix
    terms: list[str]

    def best_terms(self, weights: Numbers, most: int) -> list[str]:
        """The heaviest terms that are fit to show, without one that merely repeats another."""
        best: list[str] = []
        for index in np.argsort(-weights, kind="stable")[: 10 * most]:
            term = self.terms[index]
            if weights[index] > 0 and len(term) > 1 and not any(_alike(term, other) for other in best):
                best.append(term)
        return best[:most]


class _Columns(dict[str, int]):
    """Each token's column, or 0 for a stop word. `text.terms` remembers too few words for a large collection."""

    def __init__(self, vocabulary: Vocabulary, numbers: defaultdict[str, int]) -> None:
        self._is_content, self._numbers = vocabulary.is_content, numbers

    def __missing__(self, token: str) -> int:
        return self.setdefault(token, self._numbers[token.lower()] if self._is_content[token] else 0)


class Vectorizer:
    """Takes one text at a time and keeps only its counts, so the texts are never all in memory."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})  # column 0 stays empty
        self._tokens = cache(lambda vocabulary: _Columns(vocabulary, self._numbers))
        self._columns, self._counts, self._ends = array("i"), array("f"), array("i", [0])

    def add(self, text: str, lexicon: Lexicon | None = None) -> None:
        text = clean(text[:WINDOW].encode(errors="ignore")[:WINDOW].decode(errors="ignore"))
        vocabulary = vocabulary_for(text, lexicon)
        words = list(filter(None, map(self._tokens(vocabulary).__getitem__, vocabulary.tokenize(text))))
        counts = Counter(words + words[:_LEAD] * (_LEAD_WEIGHT - 1))
        self._columns.fromlist(list(counts))
        self._counts.fromlist(list(counts.values()))
        self._ends.append(len(self._columns))

    def finish(self) -> Vectors:
        names, texts = list(self._numbers), len(self._ends) - 1
        counts = csr_matrix((self._counts, self._columns, self._ends), shape=(texts, len(names)), dtype=np.float32)
        spread = np.bincount(counts.indices, minlength=len(names))
        shared = [index for index in np.flatnonzero(spread > 1) if not names[index][0].isdigit()]
        kept = sorted(shared, key=lambda index: (-spread[index], names[index]))[:_MOST_TERMS]
        rows = counts[:, kept]
        np.log(rows.data, out=rows.data)
        rows.data += 1
        rows.data *= (1 + np.log((1 + texts) / (1 + spread[kept]))).astype(np.float32)[rows.indices]
        rows.sort_indices()
        return Vectors(_of_length_one(rows), [names[index] for index in kept])


def _of_length_one(rows: Matrix) -> Matrix:
    rows.data /= np.repeat(norm(rows, axis=1), np.diff(rows.indptr)) if rows.nnz else 1
    return rows


def sample(members: Numbers, most: int) -> Numbers:
    """The same few each time, in their order."""
    return members if len(members) <= most else np.sort(np.random.default_rng(0).choice(members, most, replace=False))


def sums(rows: Matrix, groups: Numbers, size: int) -> Numbers:
    """The sum of each group's rows. Those in group -1 are left out."""
    members = np.flatnonzero(groups >= 0)
    ones = np.ones(len(members), np.float32)
    return np.asarray((csr_matrix((ones, (groups[members], members)), shape=(size, len(groups))) @ rows).toarray())


def contrast(totals: Numbers, sizes: Numbers, group: int) -> Numbers:
    """How much heavier each term is in one group than in the others."""
    elsewhere = (totals.sum(0) - totals[group]) / max(sizes.sum() - sizes[group], 1)
    return np.asarray(totals[group] / sizes[group] - elsewhere)


def _alike(term: str, other: str) -> bool:
    short, long = sorted((term, other), key=len)
    return long.startswith(short) and len(long) - len(short) <= 3 if long.isascii() else short in long
