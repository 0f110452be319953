"""A tree as if-then rules: one for each leaf."""

from collections.abc import Iterator

from algorithms.trees import Node, Threshold

from ..language import _
from .tree_names import Names


def rules(names: Names) -> Iterator[tuple[str, Node]]:
    """The condition of each leaf that training rows reach, and the leaf."""
    for node in names.tree.nodes:
        if node.is_leaf and node.summary.weight:
            yield f" {_('and')} ".join(_conditions(names, node)) or _("always"), node


def _conditions(names: Names, leaf: Node) -> list[str]:
    """From the root down. A later test of the same kind on a feature replaces the earlier one."""
    tightest: dict[tuple[int, int | None], str] = {}
    node = leaf
    while node.parent is not None and (split := names.tree.nodes[node.parent].split):
        kind = split.feature, node.branch if isinstance(split, Threshold) else None
        if kind not in tightest:
            tightest[kind] = names.way_in(node)
        node = names.tree.nodes[node.parent]
    return list(reversed(tightest.values()))
