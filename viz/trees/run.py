"""Growing and pruning a tree with the page's settings."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms import trees
from algorithms.encoding import Ints
from algorithms.evaluation import accuracy, rmse, train_test_split
from algorithms.trees import Dataset, Tree
from algorithms.trees.pruning import NEEDS_VALIDATION

from ..core import budget
from ..core.cache import remembered
from ..core.language import _
from ..core.lazy import lazy
from ..core.tables.task import CannotRunError, Task
from .limits import bytes_for, check_work, encoded
from .names import Names
from .notation import Notation
from .settings import TreeSettings


@dataclass(frozen=True)
class TreeRun:
    task: Task
    settings: TreeSettings
    everything: Dataset  # all the task's rows
    grown_on: Ints  # which of them make up `training`
    validated_on: Ints
    training: Dataset
    grown: Tree
    tree: Tree  # after any pruning
    validated: dict[int, trees.Validated] = field(default_factory=dict)
    pruning: trees.Pruning[Any] | None = None
    kept_steps: int = 0  # how many steps of the pruning lead to `tree`
    notation: Notation = field(default_factory=Notation)  # This and the next change only the view.
    all_splits: bool = False

    def names(self, tree: Tree) -> Names:
        return Names(tree, self.everything, self.notation)

    @lazy
    def predictions(self) -> NDArray[Any]:
        return trees.predict(self.tree, self.everything.X)

    @property
    def split(self) -> tuple[Ints, Ints]:
        """The training rows, without those set apart for validation, and the test rows."""
        return self.grown_on, self.task.split[1]

    @property
    def scores(self) -> list[float]:
        """On the training rows and any test rows."""
        return [self.score(rows) for rows in self.split if len(rows)]

    def score(self, rows: Ints) -> float:
        """The accuracy, or for a quantity the RMSE."""
        measure = rmse if self.tree.classes is None else accuracy
        return measure(self.everything.y[rows], self.predictions[rows])

    @lazy
    def cross_validation(self) -> trees.CrossValidation | None:
        """The folds are the same whichever `cp` is given, and a sweep never asks for them."""
        s, pruning = self.settings, self.pruning
        if not isinstance(pruning, trees.CostComplexity):
            return None
        key = "folds", self.task, s.own_values() | {"cp": None}

        def validate() -> trees.CrossValidation:
            with budget.working(bytes_for(self.task)):
                return trees.cross_validate(self.training, s.grow, pruning, seed=s.seed)

        return remembered(key, validate)

    @lazy
    def links_by_alpha(self) -> Counter[float]:
        """How many links cost-complexity pruning cuts at each α."""
        steps = self.pruning.steps if isinstance(self.pruning, trees.CostComplexity) else ()
        return Counter(step.numbers.alpha for step in steps)

    @lazy
    def own(self) -> "TreeRun":
        """What the algorithm would have made without the user's choices."""
        return grow_tree(TreeSettings.like(self.settings, choices=()))

    @lazy
    def without_costs(self) -> "TreeRun":
        return grow_tree(TreeSettings.like(self.settings, costs=None))


def grow_tree(settings: TreeSettings) -> TreeRun:
    (task := settings.task).check()
    budget.check(size := bytes_for(task))
    check_work(task, settings.depth)
    everything = encoded(settings)
    for name in settings.row_weights:
        weights = task.source.table.frame[name].loc[task.y.index].to_numpy(float)
        everything = replace(everything, weights=weights)
        if not weights[task.split[0]].any():
            text = _("Every training row has a weight of 0 in “{column}”. Hold out fewer rows.")
            raise CannotRunError(text.format(column=name))
    with budget.working(size):
        return _grow(task, settings, everything)


def _grow(task: Task, settings: TreeSettings, everything: Dataset) -> TreeRun:
    growing, validating = _set_validation_apart(task, settings)
    training = everything.take(growing)
    pruning = settings.prune(settings.grow(training), training, everything.take(validating))
    grown = pruning.grown
    run = TreeRun(task, settings, everything, growing, validating, training, grown, grown)
    if isinstance(pruning, trees.EarlyStop):
        return replace(run, validated=pruning.validated)
    if settings.method is None:
        return run
    run = replace(run, tree=pruning.tree, pruning=pruning, kept_steps=pruning.kept_steps)
    if isinstance(pruning, trees.CostComplexity) and settings.cp is None and run.cross_validation:
        kept = pruning.table[run.cross_validation.chosen].n_steps
        return replace(run, tree=pruning.tree_after(kept), kept_steps=kept)
    return run


def _set_validation_apart(task: Task, settings: TreeSettings) -> tuple[Ints, Ints]:
    """The rows to grow on, and those to validate on. Both are training rows, never test rows."""
    train = task.split[0]
    if settings.method not in NEEDS_VALIDATION:
        return train, train[:0]
    apart = np.isin(task.row_numbers[train], settings.listed_rows)
    if not settings.listed_rows:
        apart[train_test_split(len(train), settings.validation, settings.seed)[1]] = True
    if apart.all() or not apart.any():
        text = _(
            "Validation needs some of the training rows, but not all. List other rows, or "
            "clear the list."
        )
        raise CannotRunError(text)
    return train[~apart], train[apart]
