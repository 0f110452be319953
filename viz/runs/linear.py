"""Training the linear page's neurons."""

from dataclasses import dataclass

import numpy as np

from algorithms.encoding import encode
from algorithms.linear import neuron, one_vs_rest, order, perceptron
from algorithms.linear.inputs import Input, Inputs
from algorithms.linear.neuron import Floats, Indices
from algorithms.linear.trace import Trace

from ..language import _
from .task import CannotRunError, Task

MOST_INPUTS = 600
# The work that one run may do, so that no visitor can hold up a shared server.
MOST_VISITS = 3_000_000  # rows × epochs × neurons
MOST_WEIGHTS = 30_000  # inputs × epochs × neurons


@dataclass(frozen=True)
class LinearSettings:
    eta: float = 0.1
    epochs: int = 100
    start: str = "zero"
    shuffle: bool = False
    seed: int = 0


@dataclass(frozen=True)
class LinearRun:
    task: Task
    settings: LinearSettings
    inputs: list[Input]
    X: Floats  # every row of the task as the neurons see it, with x₀
    classes: Indices
    train: Indices
    test: Indices
    epoch_limit: int  # lower than the setting when the run would be too much work
    traces: list[Trace]

    @property
    def epochs(self) -> int:
        return max(trace.epochs for trace in self.traces)

    @property
    def input_names(self) -> list[str]:
        names = [self.task.features[each.feature] for each in self.inputs]
        return [
            name if each.category is None else f"{name} = {each.category}"
            for name, each in zip(names, self.inputs, strict=True)
        ]


def train(task: Task, settings: LinearSettings) -> LinearRun:
    _check(task)
    train, test = task.split
    dataset = encode(task.X, task.y)
    encoding = Inputs.fit(dataset.features, dataset.X[train])
    used = encoding.each
    if len(used) > MOST_INPUTS:
        text = _(
            "One input per category would make {count} inputs, and at most {most} can be shown. "
            "Remove the text features with many different values."
        )
        raise CannotRunError(text.format(count=len(used), most=MOST_INPUTS))
    X = neuron.with_bias(encoding.apply(dataset.X))
    classes = dataset.y
    targets = one_vs_rest.targets(classes[train], len(task.classes or ()))
    shape = (len(targets), X.shape[1])
    affordable = min(MOST_VISITS // len(train), MOST_WEIGHTS // X.shape[1]) // len(targets)
    epochs = max(1, min(settings.epochs, affordable))
    random = np.random.RandomState(settings.seed)
    shuffle = order.shuffle_of(len(train), random) if settings.shuffle else None
    starts = (
        neuron.small_random_weights(shape, settings.seed)
        if settings.start == "random"
        else np.zeros(shape)
    )
    traces: list[Trace] = [
        perceptron.train(X[train], y, w, eta=settings.eta, max_epochs=epochs, shuffle=shuffle)
        for y, w in zip(targets, starts, strict=True)
    ]
    return LinearRun(task, settings, used, X, classes, train, test, epochs, traces)


def _check(task: Task) -> None:
    task.check()
    if task.classes is None:
        text = _(
            "“{target}” is a quantity, and a linear classifier tells classes apart. Choose a "
            "target with classes, or grow a CART tree on the Trees page."
        )
        raise CannotRunError(text.format(target=task.target))
    if len(task.classes) < 2:
        text = _(
            "A linear classifier needs two classes, and there is only “{label}”. Choose more "
            "classes, or another target."
        )
        raise CannotRunError(text.format(label=task.classes[0]))
