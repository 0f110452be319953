"""The one grower behind ID3, C4.5 and CART: stop, propose, choose, partition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import progress
from ..encoding import Dataset, Floats, Ints
from .candidates import Decision
from .choices import Choices, Ignored, Override, below, consider
from .columns import Columns
from .costs import check_costs, check_priors, class_units, growth_weights
from .criteria import Summary
from .node import Node, Stop
from .partition import send_whole, share_out
from .rules import Limits, NumericTargetError, Rules
from .sample import Sample
from .splits import Split
from .ties import is_less
from .tree import Tree, link

NO_LIMITS = Limits()


class _Bud(NamedTuple):
    """A node that waits to be grown."""

    rows: Ints
    weights: Floats
    choices: Choices
    parent: Node | None
    branch: int | None
    parent_columns: Columns
    positions: Ints  # Of these rows among the parent's.


class Contents(NamedTuple):
    """The fields of a node that follow from the rows that reach it."""

    n_rows: int
    summary: Summary
    counts: tuple[float, ...] | None
    value: tuple[float, ...]
    prediction: float


def grow(
    dataset: Dataset,
    rules: Rules,
    limits: Limits = NO_LIMITS,
    choices: Choices | None = None,
    *,
    costs: ArrayLike | None = None,
    priors: ArrayLike | None = None,
) -> Tree:
    """Grow a tree depth first. `choices` puts the user's splits in place of the algorithm's.

    With `costs`, a node predicts the class of least expected cost. CART also grows on them,
    and on `priors`.

    >>> import pandas as pd
    >>> from algorithms.trees import ID3, encode
    >>> frame = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"], "wind": [3, 9, 4, 20]})
    >>> tree = grow(encode(frame, pd.Series(["go", "go", "stay", "stay"])), ID3())
    >>> [(round(each.gain, 3), each.verdict.name) for each in tree.root.candidates]
    [(1.0, 'CHOSEN'), (0.311, 'LOWER_SCORE')]
    >>> [tree.label(node.prediction) for node in tree.nodes if node.is_leaf]
    ['go', 'stay']
    """
    rows = rules.training_rows(dataset)
    if not len(rows):
        raise ValueError("There is nothing to learn from: no row has a weight above zero.")
    tree = _bare_tree(dataset, rows, rules, limits, costs, priors)
    columns, everyone = Columns.sort(dataset, rows), np.arange(len(rows))
    waiting = [_Bud(rows, dataset.weights[rows], choices or {}, None, None, columns, everyone)]
    nodes: list[Node] = []
    settled = 0.0
    while waiting:
        node, buds = _grow_node(len(nodes), waiting.pop(), dataset, tree)
        nodes.append(node)
        waiting += reversed(buds)
        settled += node.summary.weight if node.is_leaf else 0
        progress.report(settled / (nodes[0].summary.weight or 1))
    return rules.finish(replace(tree, nodes=link(nodes)))


def _grow_node(index: int, bud: _Bud, dataset: Dataset, tree: Tree) -> tuple[Node, list[_Bud]]:
    rows, weights, parent, choice = bud.rows, bud.weights, bud.parent, bud.choices.get(())
    rules, limits, sample = tree.rules, tree.limits, tree.sample(dataset, rows, weights)
    depth = parent.depth + 1 if parent else 0
    record = partial(
        Node,
        index=index,
        origin=index,
        parent=parent.index if parent else None,
        branch=bud.branch,
        depth=depth,
        **describe(tree, sample, parent)._asdict(),
    )

    # Stop
    if stop := _reason_to_stop(sample, depth, rules, limits):
        override = Override(choice, ignored=Ignored.NODE_STOPS) if choice else None
        return record(stop=stop, override=override), []

    # Propose
    columns = bud.parent_columns.keep(bud.positions) if parent else bud.parent_columns
    proposals = rules.propose(sample, columns, limits)

    # Choose
    decision = rules.choose(sample, proposals, limits)
    override = consider(choice, decision, sample, columns, rules, limits) if choice else None
    record = partial(record, decision=decision, override=override)
    split = _outcome(decision, override)
    if isinstance(split, Stop):
        return record(stop=split), []
    node = record(split=split, surrogates=rules.surrogates(sample, columns, split))
    if _gains_too_little(node, limits):
        return record(stop=Stop.LEAST_GAIN), []

    # Partition
    return node, [
        _Bud(rows[positions], shares, below(bud.choices, branch), node, branch, columns, positions)
        for branch, (positions, shares) in enumerate(partition(node, dataset, rows, weights, rules))
    ]


def partition(
    node: Node, dataset: Dataset, rows: Ints, weights: Floats, rules: Rules
) -> Iterator[tuple[Ints, Floats]]:
    """For each branch of a node, its rows' positions in `rows`, and their weights."""
    if node.split is None:
        return iter(())
    if rules.shares_missing_rows:
        return share_out(dataset.X, rows, weights, node.split)
    return send_whole(dataset.X, rows, weights, node.split, node.surrogates)


def _reason_to_stop(sample: Sample, depth: int, rules: Rules, limits: Limits) -> Stop | None:
    if not len(sample.rows):
        return Stop.EMPTY_BRANCH
    if sample.is_pure:
        return Stop.PURE
    if depth == limits.max_depth:
        return Stop.DEPTH_LIMIT
    if rules.too_small(sample, limits):
        return Stop.TOO_FEW_ROWS
    return None


def _gains_too_little(node: Node, limits: Limits) -> bool:
    unit = node.summary.unit  # A variance is counted in unit², and the limit in the target's own.
    return is_less(node.gain * unit * unit, limits.min_gain)


def _outcome(decision: Decision, override: Override | None) -> Split | Stop:
    if override and not override.ignored:
        return (override.candidate and override.candidate.split) or Stop.USERS_CHOICE
    if decision.best is not None and (split := decision.proposals[decision.best].split):
        return split
    any_valid = any(proposal.flaw is None for proposal in decision.proposals)
    return Stop.ZERO_GAIN if any_valid else Stop.NO_VALID_SPLIT


def describe(tree: Tree, sample: Sample, parent: Node | None) -> Contents:
    """Count a node's rows and find its answer. An empty branch answers as its parent does."""
    n_rows, summary, counts = len(sample.rows), sample.summary, sample.summary.counts
    if tree.growth_weights is not None:
        counts = tuple(np.bincount(sample.y, sample.weights, len(tree.class_units)).tolist())
    if parent and not n_rows:
        return Contents(n_rows, summary, counts, parent.value, parent.prediction)
    if summary.mean is not None:
        return Contents(n_rows, summary, counts, (summary.mean,), summary.mean)
    return Contents(n_rows, summary, counts, *tree.answer(np.array(counts)))


def _bare_tree(
    dataset: Dataset,
    rows: Ints,
    rules: Rules,
    limits: Limits,
    costs: ArrayLike | None,
    priors: ArrayLike | None,
) -> Tree:
    """A tree with all its settings, and no nodes yet."""
    n_classes = len(dataset.classes or ())
    matrix, units, altered = None, np.ones(n_classes), None
    if costs is not None or priors is not None:
        if dataset.classes is None:
            raise NumericTargetError("Costs and priors need classes, but the target is a number.")
        if priors is not None and not rules.grows_on_costs:
            raise ValueError(f"{rules.name} takes no priors. CART does.")
        counts = np.bincount(dataset.y[rows], dataset.weights[rows], n_classes).astype(float)
        matrix = None if costs is None else check_costs(costs, n_classes)
        units = units if priors is None else class_units(counts, check_priors(priors, n_classes))
        altered = growth_weights(counts, units, matrix) if rules.grows_on_costs else None
    return Tree((), dataset.features, dataset.classes, rules, limits, matrix, units, altered)
