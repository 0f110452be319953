"""Judging a model on rows that it did not learn from.

The reports come from scikit-learn. It is slow to load, so it is imported only when needed.
"""

import math
from typing import NamedTuple

import numpy as np

from .encoding import Floats, Ints


def train_test_split(n: int, share: float, seed: int) -> tuple[Ints, Ints]:
    """The training and the test rows among n, as scikit-learn's function of this name gives them.

    With nothing held out, the rows stay in their own order.

    >>> train, test = train_test_split(150, 0.3, seed=42)
    >>> len(train), test[:3].tolist()
    (105, [73, 18, 118])
    """
    if share == 0:
        return np.arange(n), np.arange(0)
    held_out = min(math.ceil(share * n), n - 1)
    order = np.random.RandomState(seed).permutation(n).astype(np.intp)
    return order[held_out:], order[:held_out]


def accuracy(true: Ints, predicted: Ints) -> float:
    return float(np.mean(true == predicted))


def rmse(true: Floats, predicted: Floats) -> float:
    """The root of the mean squared error, even of numbers too large to square.

    >>> round(rmse(np.array([1.0, 2]), np.array([2.0, 9])), 9)
    5.0
    """
    return math.hypot(*(true / 2 - predicted / 2) / math.sqrt(len(true))) * 2


def r_squared(true: Floats, predicted: Floats) -> float | None:
    """The share of the variance that is explained, or None if there is no variance."""
    from sklearn.metrics import r2_score

    size = max(np.abs(true).max(), np.abs(predicted).max())
    return float(r2_score(true / size, predicted / size)) if true.min() < true.max() else None


class Scores(NamedTuple):
    """A score with nothing to divide by is 0."""

    precision: float
    recall: float
    f1: float
    support: int


class ClassReport(NamedTuple):
    confusion: Ints  # a row for each true class, a column for each predicted one
    per_class: list[Scores]
    averages: dict[str, Scores]  # micro, macro and weighted
    never_predicted: list[int]  # classes that do occur


def class_report(true: Ints, predicted: Ints, n_classes: int) -> ClassReport:
    """How well classes, numbered from 0, were predicted.

    >>> report = class_report(np.array([0, 0, 1]), np.array([0, 0, 0]), n_classes=2)
    >>> report.confusion.tolist(), report.never_predicted
    ([[2, 0], [1, 0]], [1])
    """
    from sklearn import metrics

    labels = np.arange(max(2, n_classes))  # scikit-learn warns of a matrix with one class.
    confusion = metrics.confusion_matrix(true, predicted, labels=labels)[:n_classes, :n_classes]
    score = metrics.precision_recall_fscore_support
    columns = [each.tolist() for each in score(true, predicted, labels=labels, zero_division=0)]
    per_class = [Scores(p, r, f1, int(n)) for p, r, f1, n in zip(*columns, strict=True)][:n_classes]
    averages = {}
    for average in ("micro", "macro", "weighted"):
        precision, recall, f1, _ = score(true, predicted, average=average, zero_division=0)
        averages[average] = Scores(float(precision), float(recall), float(f1), len(true))
    never = np.setdiff1d(true, predicted).tolist()
    return ClassReport(confusion, per_class, averages, never)
