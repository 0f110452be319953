"""Growing a tree with the page's settings."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from algorithms.encoding import Ints
from algorithms.evaluation import accuracy, rmse
from algorithms.trees import (
    C45_VARIANTS,
    CART,
    ID3,
    Dataset,
    Limits,
    Rules,
    Tree,
    encode,
    grow,
    predict,
)

from ..language import _
from .task import CannotRunError, Task
from .tree_choices import OwnChoices

MOST_BRANCHES = 200


class NeedsCartError(CannotRunError):
    """The target is a quantity, which only CART can predict."""


@dataclass(frozen=True)
class TreeSettings:
    algorithm: str = "id3"
    variant: str = "textbook"
    criterion: str = "gini"
    limits: Limits = field(default_factory=Limits)
    choices: OwnChoices = ()

    @property
    def rules(self) -> Rules:
        return {"id3": ID3(), "c45": C45_VARIANTS[self.variant], "cart": CART(self.criterion)}[
            self.algorithm
        ]


@dataclass(frozen=True)
class TreeRun:
    task: Task
    settings: TreeSettings
    everything: Dataset  # all the task's rows
    grown_on: Ints  # which of them make up `training`
    training: Dataset
    tree: Tree

    @cached_property
    def predictions(self) -> NDArray[Any]:
        return predict(self.tree, self.everything.X)

    @property
    def scores(self) -> list[float]:
        """The accuracy, or for a quantity the RMSE, on the training rows and any test rows."""
        measure = rmse if self.tree.classes is None else accuracy
        return [
            measure(self.everything.y[rows], self.predictions[rows])
            for rows in self.task.split
            if len(rows)
        ]

    @cached_property
    def own(self) -> "TreeRun":
        """What the algorithm would have grown without the user's choices."""
        return grow_tree(self.task, replace(self.settings, choices=()))


def grow_tree(task: Task, settings: TreeSettings) -> TreeRun:
    everything = encoded(task, settings.rules)
    train, _test = task.split
    training = everything.take(train)
    tree = grow(training, settings.rules, settings.limits, dict(settings.choices))
    return TreeRun(task, settings, everything, train, training, tree)


def encoded(task: Task, rules: Rules) -> Dataset:
    """The task's rows, if these rules can learn from them."""
    task.check()
    dataset = encode(task.X, task.y)
    if isinstance(rules, CART):
        return dataset
    if dataset.classes is None:
        text = _("{algorithm} predicts classes, but “{target}” is a quantity. CART can predict it.")
        raise NeedsCartError(text.format(algorithm=rules.name, target=task.target))
    for feature, count in dataset.categorical.items():
        if count > MOST_BRANCHES:
            text = _(
                "“{feature}” has {count} different values, and {algorithm} would give each a "
                "branch; at most {most} can be drawn. Remove it from the features, or use CART."
            )
            name = task.features[feature]
            raise CannotRunError(
                text.format(feature=name, count=count, algorithm=rules.name, most=MOST_BRANCHES)
            )
    return dataset
