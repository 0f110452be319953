"""Any number of classes: one neuron per class against the rest, and the largest z wins.

Two classes need only one neuron, for which the second class is +1.
"""

from collections.abc import Sequence

import numpy as np

from ..encoding import Floats, Ints
from ..evaluation import accuracy
from .neuron import net_input
from .trace import Trace


def positive_classes(n_classes: int) -> list[int]:
    """The class that each neuron calls +1."""
    return [1] if n_classes == 2 else list(range(n_classes))


def targets(classes: Ints, n_classes: int) -> list[Floats]:
    """The labels, +1 and −1, that each neuron is trained on.

    >>> targets(np.array([0, 1, 2]), 3)[0]
    array([ 1., -1., -1.])
    """
    return [np.where(classes == k, 1.0, -1.0) for k in positive_classes(n_classes)]


def predict(X: Floats, weights: Floats, eta: float) -> Ints:
    """The class of each row, given one line of weights per neuron."""
    return winners(net_input(X, weights, eta))


def winners(z: Floats) -> Ints:
    """The class of each row, given one line of z per neuron. The first class wins ties."""
    classes: Ints = (z[0] >= 0).astype(np.intp) if len(z) == 1 else z.argmax(axis=0)
    return classes


def accuracy_by_epoch(traces: Sequence[Trace], X: Floats, classes: Ints) -> list[float]:
    """The share of these rows that the neurons together get right, from epoch 0."""
    eta = traces[0].eta
    return [accuracy(classes, predict(X, w, eta)) for w in weights_by_epoch(traces)]


def weights_by_epoch(traces: Sequence[Trace]) -> Floats:
    """Weights indexed by epoch, neuron and input. A neuron that has stopped keeps its last."""
    epochs = np.arange(max(trace.epochs for trace in traces) + 1)
    return np.stack([trace.weights[np.minimum(epochs, trace.epochs)] for trace in traces], axis=1)
