"""The board of a tree's growth: one step for each node, depth first."""

from collections.abc import Iterator
from itertools import islice

from algorithms.trees import Candidate, Node, Rows, Verdict, rows_by_node

from ..language import _, ngettext
from ..runs.tree import TreeRun
from ..working import tree_sentences as sentences
from ..working.templates import Templates
from ..working.tree_formulas import NodeWorking
from ..working.tree_names import Names, Precision
from .board import Json, board, swatches
from .recorded import recorded
from .tree_rows import FIRST_FEATURE, RowsTable
from .tree_scores import Scores
from .tree_sheets import Sheets

# With more features than fit the table, the best come first.
MOST_IN_COLUMN_ORDER = 8


def tree_board(run: TreeRun, position: dict[str, str]) -> Json:
    growth = Growth(run)
    steps = len(run.tree.nodes)
    frames = recorded(steps, growth.frames_from, position, range(steps))
    picture = {
        "kind": "tree",
        "title": _("Tree"),
        "sheets": growth.sheets.drawn,
        "legend": swatches(run.task),
    }
    columns = [
        {"picture": {"tree": picture}, "rows": {"rows": growth.rows.panel()}},
        {
            "scores": {"scores": growth.scores.panel()},
            "working": {"working": {"kind": "working", "title": _("Working"), "testid": "working"}},
        },
    ]
    shares = {"rows": 44 if run.tree.depth <= 2 else 29}  # A shallow tree leaves room for rows.
    return board("recorded", run.task, growth.say, columns, frames) | {"shares": shares}


class Growth:
    """Makes the frame of each node."""

    def __init__(self, run: TreeRun) -> None:
        self.run, self.tree, self.say = run, run.tree, Templates()
        self.names = Names(run.tree, run.everything)
        self.sheets = Sheets(self.names, swatches(run.task))
        self.scores = Scores(self.names)
        self.rows = RowsTable(run)

    def frames_from(self, first: int) -> Iterator[Json]:
        nodes = zip(self.tree.nodes, rows_by_node(self.tree, self.run.training), strict=True)
        return (self.frame(node, here) for node, here in islice(nodes, first, None))

    def frame(self, node: Node, here: Rows) -> Json:
        say, names, candidates = self.say, self.names, node.candidates
        printed = Precision.at(node, candidates)
        working = NodeWorking(say, names, node, printed)
        listed = list(candidates)
        if len(listed) > MOST_IN_COLUMN_ORDER:
            listed.sort(key=lambda each: (each.verdict is not Verdict.CHOSEN, -each.score))
        decision = sentences.decision(say, names, node, candidates, printed)
        frame: Json = {
            "place": self._place(node),
            "counter": say(
                _("node {number} of {count}, at depth {depth}"),
                number=node.index + 1,
                count=len(self.tree.nodes),
                depth=node.depth,
            ),
            "sentence": [
                sentences.arrival(
                    say, names, node, len(self.run.everything) - len(self.run.training)
                ),
                decision,
            ],
            "panels": {
                "tree": {
                    "sheet": self.sheets.showing(node.index),
                    "grown": node.index,
                    "active": node.index,
                },
                "scores": {"rows": self.scores.rows(listed, printed)},
                "rows": self.rows.content(here),
            },
        }
        if listed:
            frame["picks"] = [self._pick(each, working) for each in listed]
            chosen = [place for place, each in enumerate(listed) if each.verdict is Verdict.CHOSEN]
            frame["pick"] = chosen[0] if chosen else 0
        else:
            heading = say(_("Leaf: {label}"), label=names.prediction(node))
            frame["panels"]["working"] = {
                "heading": heading,
                "lines": [*working.of_node(), decision],
            }
        if node.index == len(self.tree.nodes) - 1:
            leaves = self.tree.n_leaves
            text = ngettext("grown: {count} leaf", "grown: {count} leaves", leaves)
            frame["badge"] = {"text": text.format(count=leaves), "tone": "good"}
        return frame

    def _pick(self, candidate: Candidate, working: NodeWorking) -> Json:
        """What the panels show while this feature is the one clicked."""
        name = self.names.question(candidate.feature, candidate.split)
        remarks = sentences.remarks(self.say, working.node, candidate, working.printed)
        heading = self.say(_("Working for {split}"), split=name)
        return {
            "working": {"heading": heading, "lines": [*remarks, *working.of_candidate(candidate)]},
            "rows": {"accent": FIRST_FEATURE + candidate.feature},
        }

    def _place(self, node: Node) -> str:
        """The way down to a node, which another tree on this table may share."""
        return "".join(f"{branch}." for branch in self.tree.path(node.index))
