"""The numbers that a lesson's text may name, read from the run on screen.

A placeholder is `{name}`, `{name:of}`, `{name@at}` or `{name:of@at}`: `of` is a feature or a class,
and `at` is a node, an update, an epoch or a round.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from algorithms.evaluation import accuracy, rmse

from .numbers import fixed, percent

PLACEHOLDER = re.compile(r"\{(?P<name>[A-Za-z_]\w*)(?::(?P<of>[^{}@]+))?(?:@(?P<at>\d+))?\}")
TRAINING, TEST = 0, 1

Fact = Callable[[Any, str, int], object]  # of a run, `of` and `at`


def filled(text: str, facts: Mapping[str, Fact], run: object) -> tuple[str, list[str]]:
    """The text with its numbers, and the placeholders that this run has no number for."""
    unknown = []

    def value(found: re.Match[str]) -> str:
        try:
            return str(facts[found["name"]](run, found["of"] or "", int(found["at"] or 0)))
        except (LookupError, ValueError, AttributeError, TypeError):
            unknown.append(found[0])  # The file asks for a class, node or round that is not there.
            return "?"

    return PLACEHOLDER.sub(value, text), unknown


def _answers(run: Any, part: int) -> tuple[Any, Any]:
    """The truth and the predictions, on the training or the test rows."""
    rows = run.split[part]
    if not len(rows):
        raise LookupError(part)
    return run.task.truth[rows], run.predictions[rows]


def _score(run: Any, part: int) -> str:
    truth, answers = _answers(run, part)
    if run.task.classes is None:
        return fixed(rmse(truth, answers))
    return percent(accuracy(truth, answers))


def _count(run: Any, label: str, is_true: bool | None, is_said: bool | None) -> int:
    """Test rows, by whether they are of a class and whether they are said to be."""
    k, counted = run.task.classes.index(label), np.ones(len(run.task.split[TEST]), bool)
    for classes, wanted in zip(_answers(run, TEST), (is_true, is_said), strict=True):
        if wanted is not None:
            counted &= (classes == k) == wanted
    return int(counted.sum())


# For any run that has a `task`, its `split` into training and test rows, and `predictions`.
SCORES: dict[str, Fact] = {
    "rows": lambda run, of, at: len(run.split[TRAINING]),
    "test_rows": lambda run, of, at: _count(run, of, True, None) if of else len(run.split[TEST]),
    "score": lambda run, of, at: _score(run, TRAINING),
    "test_score": lambda run, of, at: _score(run, TEST),
    "predicted": lambda run, of, at: _count(run, of, None, True),
    "missed": lambda run, of, at: _count(run, of, True, False),
    "false_alarms": lambda run, of, at: _count(run, of, False, True),
}
