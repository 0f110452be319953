"""Growing a tree with the page's settings."""

from dataclasses import dataclass, field

from algorithms.encoding import Ints
from algorithms.trees import C45, CART, ID3, Dataset, Limits, Rules, Tree, encode, grow

from ..language import _
from .task import CannotRunError, Task

MOST_BRANCHES = 200


class NeedsCartError(CannotRunError):
    """The target is a quantity, which only CART can predict."""


@dataclass(frozen=True)
class TreeSettings:
    algorithm: str = "id3"
    limits: Limits = field(default_factory=Limits)

    @property
    def rules(self) -> Rules:
        return {"id3": ID3(), "c45": C45(), "cart": CART()}[self.algorithm]


@dataclass(frozen=True)
class TreeRun:
    task: Task
    settings: TreeSettings
    everything: Dataset  # all the task's rows
    grown_on: Ints  # which of them make up `training`
    training: Dataset
    tree: Tree


def grow_tree(task: Task, settings: TreeSettings) -> TreeRun:
    everything = encoded(task, settings.rules)
    train, _test = task.split
    training = everything.take(train)
    return TreeRun(
        task, settings, everything, train, training, grow(training, settings.rules, settings.limits)
    )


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
