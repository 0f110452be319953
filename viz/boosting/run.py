"""Boosting with the page's settings, within a budget of work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from algorithms import trees
from algorithms.encoding import Dataset, Floats, Ints
from algorithms.ensembles import (
    Committee,
    Round,
    Stage,
    TreeSum,
    adaboost_rounds,
    first_fit,
    gradient_stages,
)
from algorithms.ensembles.gradient import LARGEST_TARGET
from algorithms.evaluation import accuracy, rmse

from ..core import budget
from ..core.language import _
from ..core.lazy import lazy
from ..core.numbers import PLAIN, fraction, short
from ..core.tables.task import CannotRunError, Task
from ..trees.limits import bytes_for, encoded, work_of
from ..trees.names import Names
from ..trees.notation import Notation
from .settings import BoostSettings

WORK_BUDGET = 30_000_000  # cells read

Model = TypeVar("Model", Committee, TreeSum)
Step = TypeVar("Step", Round, Stage)


@dataclass(frozen=True)
class BoostRun(Generic[Model]):
    task: Task
    settings: BoostSettings
    everything: Dataset  # all the task's rows
    training: Dataset
    model: Model
    # These change only the view.
    half: bool = False  # Whether α is written as Li Hang does.
    loss: str = "rmse"
    fractions: bool = False

    def cut_short(self, settings: BoostSettings) -> "BoostRun[Model]":
        """The run of these settings, which differ only in asking for fewer rounds."""
        model = replace(self.model, rounds=self.model.rounds[: settings.rounds])
        return replace(self, settings=settings, model=model)

    def names(self, tree: trees.Tree) -> Names:
        return Names(tree, self.everything, Notation())

    def alpha(self, this: Round) -> float:
        """As it is written."""
        return this.halved[0] if self.half else this.alpha

    def normaliser(self, this: Round) -> float:
        """The Z that goes with that α."""
        return this.halved[1] if self.half else this.normaliser

    def share(self, value: float) -> str:
        """A weight, or a sum of weights."""
        return (self.fractions and value >= PLAIN[0] and fraction(value)) or short(value)

    @property
    def split(self) -> tuple[Ints, Ints]:
        return self.task.split

    @property
    def over_budget(self) -> bool:
        stopped = isinstance(self.model, Committee) and self.model.ending
        return len(self.model.rounds) < self.settings.rounds and not stopped

    @lazy
    def predictions(self) -> NDArray[Any]:
        return self.model.predict(self.everything.X)

    @lazy
    def predictions_without_costs(self) -> NDArray[Any]:
        plain = replace(self.model, costs=None) if isinstance(self.model, Committee) else self.model
        return plain.predict(self.everything.X)

    def by_step(self, X: Floats) -> Iterator[NDArray[Any] | None]:
        """The answers at the start, when a committee has none, and after each round."""
        yield np.full(len(X), self.model.start) if isinstance(self.model, TreeSum) else None
        yield from self.model.staged_predict(X)

    @lazy
    def errors(self) -> dict[int, list[float]]:
        """By step, the share wrong or the RMSE, on the training rows and any test rows."""
        y, parts = self.everything.y, [rows for rows in self.task.split if len(rows)]
        measure = rmse if self.everything.classes is None else lambda *both: 1 - accuracy(*both)
        return {
            step: [measure(y[rows], answers[rows]) for rows in parts]
            for step, answers in enumerate(self.by_step(self.everything.X))
            if answers is not None
        }

    @lazy
    def losses(self) -> dict[int, list[float]]:
        """The errors as they are shown."""
        if self.loss == "rmse":
            return self.errors
        sizes = [len(rows) for rows in self.task.split]
        sums = {
            step: [size * error * error for size, error in zip(sizes, errors, strict=False)]
            for step, errors in self.errors.items()
        }
        if not np.isfinite(list(sums.values())).all():
            text = _("These errors are too large to square. Show the loss as the RMSE.")
            raise CannotRunError(text)
        return sums


def boost(settings: BoostSettings) -> BoostRun[Any]:
    everything = encoded(settings.tree)
    with budget.working(bytes_for(settings.task)):
        return _boost(settings, everything)


def _boost(settings: BoostSettings, everything: Dataset) -> BoostRun[Any]:
    task = settings.task
    if everything.classes is None and np.abs(everything.y).max() > LARGEST_TARGET:
        text = _("“{target}” has values too large to subtract. Give it in a larger unit.")
        raise CannotRunError(text.format(target=task.target))
    training = everything.take(task.split[0])
    rounds = tuple(_affordable(rounds_of(training, settings), settings.rounds))
    if everything.classes is None:
        total = TreeSum(first_fit(training, settings.init), settings.rate, rounds)
        return BoostRun(task, settings, everything, training, total)
    costs = None if settings.costs is None else np.array(settings.costs)
    return BoostRun(task, settings, everything, training, Committee(rounds, costs))


def rounds_of(training: Dataset, settings: BoostSettings) -> Iterator[Any]:
    tree = settings.tree

    def learn(rows: Dataset) -> trees.Tree:
        return tree.prune(tree.grow(rows), rows, validation=rows).tree

    if training.classes is not None:
        return adaboost_rounds(training, learn, settings.algorithm)
    return gradient_stages(training, first_fit(training, settings.init), settings.rate, tree.limits)


def _affordable(rounds: Iterator[Step], wanted: int) -> Iterator[Step]:
    work = 0
    for each in islice(rounds, wanted):
        yield each
        work += work_of(each.tree)
        if work > WORK_BUDGET:
            return
