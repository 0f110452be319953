"""Costs and priors that are given by class name, put in the order of the classes."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import product
from typing import Any

from ..encoding import Floats
from ..trees import CostError, CostProblem, check_costs, check_priors

Costs = Mapping[tuple[Any, Any], float]
Priors = Mapping[Any, float]


def cost_matrix(costs: Costs | None, classes: Sequence[Hashable]) -> Floats | None:
    """A mistake that is not listed costs 1, and a right answer 0.

    >>> cost_matrix({("ill", "well"): 5}, ["well", "ill"]).tolist()
    [[0.0, 1.0], [5.0, 0.0]]
    """
    if costs is None:
        return None
    if not isinstance(costs, Mapping) or not set(costs) <= set(product(classes, classes)):
        message = f"costs must map (true, predicted) to a cost, with classes among {list(classes)}."
        raise CostError(message, CostProblem.SHAPE)
    return check_costs([[costs.get((i, j), float(i != j)) for j in classes] for i in classes])


def prior_list(priors: Priors | None, classes: Sequence[Hashable]) -> Floats | None:
    if priors is None:
        return None
    if not isinstance(priors, Mapping) or set(priors) != set(classes):
        raise CostError(f"priors must map each of {list(classes)} to a prior.", CostProblem.SHAPE)
    return check_priors([priors[name] for name in classes])
