"""A grown tree, which is also the trace of its own growth."""

from __future__ import annotations

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..encoding import Feature, Floats
from .choices import Path
from .impurity import proportions
from .node import Node, Stop
from .rules import Limits, Rules
from .splits import Condition


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes lie flat in depth-first order, so that no depth of tree needs recursion."""

    nodes: tuple[Node, ...] = field(repr=False)
    features: tuple[Feature, ...]
    classes: tuple[Hashable, ...] | None
    rules: Rules
    limits: Limits

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    @property
    def n_leaves(self) -> int:
        return sum(node.is_leaf for node in self.nodes)

    def path(self, index: int) -> Path:
        """The branches that lead from the root to a node."""
        node, branches = self.nodes[index], []
        while node.parent is not None and node.branch is not None:
            branches.append(node.branch)
            node = self.nodes[node.parent]
        return tuple(reversed(branches))

    def conditions(self, index: int) -> list[Condition]:
        """The condition on each branch of a node."""
        split = self.nodes[index].split
        return split.conditions(self.features) if split else []

    def label(self, prediction: float) -> Hashable:
        """A prediction as the table would write it."""
        return prediction if self.classes is None else self.classes[int(prediction)]

    def with_leaves(self, indices: Container[int], reason: Stop) -> Tree:
        """A new tree in which these nodes are leaves, and all beneath them is gone."""
        kept: list[Node] = []
        new_index: dict[int | None, int | None] = {None: None}  # Of the nodes that still split.
        for node in self.nodes:
            if node.parent not in new_index:
                continue
            moved = replace(node, index=len(kept), parent=new_index[node.parent], children=())
            if node.index in indices:
                moved = replace(moved, stop=reason, split=None, surrogates=())
            else:
                new_index[node.index] = moved.index
            kept.append(moved)
        return replace(self, nodes=link(kept))

    def feature_importances(self) -> Floats:
        """Each feature's share of the whole decrease in weighted impurity."""
        decrease = np.zeros(len(self.features))
        splits = [(node, node.split) for node in self.nodes if node.split]
        largest_unit = max((node.summary.unit for node, _ in splits), default=1.0)
        for node, split in splits:
            scale = (node.summary.unit / largest_unit) ** 2
            decrease[split.feature] += node.summary.weight * node.gain * scale
        return proportions(decrease)

    def to_dict(self) -> dict[str, Any]:
        """The tree as nested dictionaries of plain values."""
        entries = [self._describe(node) for node in self.nodes]
        for node, entry in zip(self.nodes, entries, strict=True):
            if node.split:
                entry["feature"] = self.features[node.split.feature].name
                entry["children"] = [entries[child] for child in node.children]
                for child, test in zip(node.children, self.conditions(node.index), strict=True):
                    entries[child]["test"] = test._asdict()
        return entries[0]

    def _describe(self, node: Node) -> dict[str, Any]:
        summary = node.summary
        target = {"counts": list(summary.counts)} if summary.counts else {"mean": summary.mean}
        return {"weight": summary.weight, "prediction": self.label(node.prediction), **target}


def link(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Tell each node who its children are, given that each knows its parent."""
    children: list[list[int]] = [[] for _ in nodes]
    for node in nodes:
        if node.parent is not None:
            children[node.parent].append(node.index)
    return tuple(
        replace(node, children=tuple(own)) if own else node
        for node, own in zip(nodes, children, strict=True)
    )
