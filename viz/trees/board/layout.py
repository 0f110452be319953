"""Graphviz places the nodes. It is given only their sizes, never anyone's text."""

import threading
from collections.abc import Sequence

import graphviz
import pygraphviz

POINTS_PER_INCH = 72
GAP = 9
MOST_FOR_GRAPHVIZ = 400  # nodes. Its time grows much faster than the tree.

Levels = list[list[int]]
"""The nodes at each depth, from left to right."""

_graphviz_lock = threading.Lock()  # The C library keeps global state.


def centres(widths: Sequence[float], parents: Sequence[int | None], room: float) -> list[float]:
    """Where the middle of each node goes, from left to right. Siblings keep their order."""
    children: dict[int | None, list[int]] = {}
    levels: dict[int, list[int]] = {}
    depth: dict[int | None, int] = {None: -1}
    for node, parent in enumerate(parents):
        children.setdefault(parent, []).append(node)
        depth[node] = depth[parent] + 1
        levels.setdefault(depth[node], []).append(node)
    place = _by_graphviz if len(widths) <= MOST_FOR_GRAPHVIZ else _side_by_side
    x = _from_zero(place(widths, parents), widths)
    _squeeze(x, widths, list(levels.values()), room)
    _centre(x, widths, list(levels.values()), children)
    return _from_zero(x, widths)


def _by_graphviz(widths: Sequence[float], parents: Sequence[int | None]) -> list[float]:
    dot = graphviz.Digraph(
        graph_attr={"ordering": "out", "splines": "false", "nodesep": _inches(GAP)},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for node, (width, parent) in enumerate(zip(widths, parents, strict=True)):
        dot.node(str(node), width=_inches(width))
        if parent is not None:
            dot.edge(str(parent), str(node))
    with _graphviz_lock, pygraphviz.AGraph(string=dot.source) as graph:
        graph.layout("dot")
        places = {int(node): float(node.attr["pos"].split(",")[0]) for node in graph.nodes()}
    return [places[node] for node in range(len(widths))]


def _side_by_side(widths: Sequence[float], parents: Sequence[int | None]) -> list[float]:
    """Each subtree has a strip of its own."""
    strips, x = [0.0] * len(widths), []
    for node in reversed(range(len(widths))):
        strips[node] = max(strips[node], widths[node] + GAP)
        if (parent := parents[node]) is not None:
            strips[parent] += strips[node]
    free: dict[int | None, float] = {None: 0}  # where the strip of a node's next child starts
    for node, parent in enumerate(parents):
        free[node] = free[parent]
        free[parent] += strips[node]
        x.append(free[node] + strips[node] / 2)
    return x


def _squeeze(x: list[float], widths: Sequence[float], levels: Levels, room: float) -> None:
    """Graphviz spreads a tree out. Draw it together, as far as its fullest level allows."""
    room = max(room, *(sum(widths[node] + GAP for node in level) - GAP for level in levels))
    spread = max(centre + width / 2 for centre, width in zip(x, widths, strict=True))
    if spread <= room:
        return
    for level in levels:
        edge = 0.0
        for node in level:
            x[node] = max(x[node] * room / spread, edge + widths[node] / 2)
            edge = x[node] + widths[node] / 2 + GAP
        edge = room
        for node in reversed(level):
            x[node] = min(x[node], edge - widths[node] / 2)
            edge = x[node] - widths[node] / 2 - GAP


def _centre(
    x: list[float], widths: Sequence[float], levels: Levels, children: dict[int | None, list[int]]
) -> None:
    """Graphviz may put a parent anywhere above its children. Move it to their middle if it can."""
    end = max(centre + width / 2 for centre, width in zip(x, widths, strict=True))
    for level in reversed(levels):
        for place, node in enumerate(level):
            if own := children.get(node):
                middle = (x[own[0]] + x[own[-1]]) / 2
                for left in level[:place][-1:]:
                    middle = max(middle, x[left] + (widths[left] + widths[node]) / 2 + GAP)
                for right in level[place + 1 : place + 2]:
                    middle = min(middle, x[right] - (widths[right] + widths[node]) / 2 - GAP)
                x[node] = min(max(middle, widths[node] / 2), end - widths[node] / 2)


def _from_zero(x: list[float], widths: Sequence[float]) -> list[float]:
    left_edge = min(centre - width / 2 for centre, width in zip(x, widths, strict=True))
    return [round(centre - left_edge, 1) for centre in x]


def _inches(points: float) -> str:
    return f"{points / POINTS_PER_INCH:.3f}"
