"""The frames that follow a tree's growth when it is pruned: one decision each, then the result."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from algorithms.trees import Action, CostComplexity, Pruning, rows_at

from ...core.board import Json, badge_of, panel_of
from ...core.language import _, ngettext
from ...core.templates import Phrase
from ..working import pruning as working
from ..working.sentences import same_answer
from .alphas import AlphaSequence
from .errors import error_figure, size_mark
from .growth import Growth
from .sheets import Sheets

FEWEST_TREES_JUDGED, MOST_TREES_JUDGED, MOST_NODES_JUDGED = 8, 40, 40_000
MOST_RESULT_SHEETS = 40


class PruningFrames:
    def __init__(self, growth: Growth, pruning: Pruning[Any], is_whole: bool) -> None:
        self.is_whole = is_whole
        self.growth, self.pruning, self.run, self.say = growth, pruning, growth.run, growth.say
        self.first_step = len(pruning.grown.nodes)
        self.steps = len(pruning.steps) + 1
        folds = self.run.cross_validation
        self.sequence = (
            AlphaSequence(pruning, folds) if isinstance(pruning, CostComplexity) and folds else None
        )

    def frames_from(self, first: int) -> Iterator[tuple[Json, int]]:
        """Each frame, with the number of pruning steps that it shows done."""
        for place in range(first, len(self.pruning.steps)):
            yield self._decision(place), place + 1
        yield self._result(), self.run.kept_steps

    def panels(self) -> dict[str, Json]:
        """Each is one tab of the area that replaces the table of scores."""
        steps = enumerate(self.pruning.steps, 1)
        counts = [0, *(count for count, step in steps if step.action is not Action.KEEP)]
        most = np.clip(MOST_NODES_JUDGED // self.first_step, FEWEST_TREES_JUDGED, MOST_TREES_JUDGED)
        judged = {counts[i] for i in np.linspace(0, len(counts) - 1, most).astype(int)}
        judged.add(max(count for count in counts if count <= self.run.kept_steps))
        label = _("decisions made: {count}")
        candidates = []
        for count in sorted(judged):
            click = {"go": self.first_step + count - 1}
            candidates.append((self.pruning.tree_after(count), label.format(count=count), click))
        errors = panel_of("plot", _("Error by size"), figure=error_figure(self.run, candidates))
        return {"errors": errors} | (self.sequence.panels() if self.sequence else {})

    def curves(self, count: int, n_leaves: int, is_result: bool = False) -> dict[str, Json]:
        """What those panels show after so many steps. Smaller trees are still to come."""
        marks: Json = {"marks": [size_mark(n_leaves)]}
        if not is_result:
            marks["soFar"] = {"known": [n_leaves, None]}
        if not self.sequence:
            return {"errors": marks}
        return {"errors": marks, "folds": marks, "alphas": self.sequence.around(count, is_result)}

    def _decision(self, place: int) -> Json:
        step, names = self.pruning.steps[place], self.growth.names
        node = self.pruning.grown.nodes[step.node]
        feature = names.question(node.split.feature, node.split) if node.split else ""
        sentence, lines, given = working.explain(self.say, self.run, step, feature)
        words = {Action.KEEP: _("keep"), Action.CUT: _("cut"), Action.RAISE: _("raise")}
        heading = self.say(_("What becomes of the split on {feature}?"), feature=feature)
        frame = self._frame(place + 1, step.n_leaves, step.node)
        lines = [*lines, *same_answer(self.say, names, node)]
        frame["panels"]["working"] = {"heading": heading, "lines": lines}
        text = _("pruning: decision {number} of {count}")
        counter = self.say(text, number=place + 1, count=len(self.pruning.steps))
        badge = badge_of(words[step.action], good=step.action is Action.KEEP)
        return frame | {
            "counter": counter,
            "sentence": sentence,
            "badge": badge,
            "place": "p" * (place + 1),
            "question": self._question(frame["panels"], place, heading, given),
        }

    def _question(self, shown: Json, place: int, heading: Phrase, given: list[Phrase]) -> Json:
        """A decision before its answer. A weakest link always goes, so ask which it is."""
        notes = [line for line in given if isinstance(self.say.by_name[line[0]], str)]
        lines = self.say.in_symbols(given) + notes
        if self.sequence:
            return self._open(place, _("Which split is the weakest link?"), lines)
        question = self._open(place, heading, lines)
        tree = shown["tree"] | {"pruned": place, "undecided": True}
        question["panels"] |= {"tree": tree, "rows": shown["rows"]}
        return question

    def _open(self, count: int, ask: Phrase | str, lines: list[Phrase]) -> Json:
        """The whole tree after so many steps, with nothing pointed at."""
        tree = {"sheet": self.growth.sheets.showing(0), "grown": self.first_step, "active": None}
        panels = {"tree": tree | {"pruned": count, "overview": True}, "working": {"lines": lines}}
        earlier = ["plane", "errors", "folds", "alphas"]
        return {"ask": ask, "hide": ["scores"], "panels": panels, "earlier": earlier}

    def _result(self) -> Json:
        sentence, lines = working.outcome(self.say, self.run)
        leaves = self.run.tree.n_leaves
        frame = self._frame(self.run.kept_steps, leaves, None)
        frame["panels"]["working"] = {"lines": lines}
        # The result is laid out afresh, without the gaps that pruning left.
        names = self.run.names(self.run.tree)
        result = Sheets(names, self.growth.swatches, self.growth.room, prefix="result ")
        if self.is_whole:
            result.whole()
        self.growth.sheets.drawn |= result.draw_first(MOST_RESULT_SHEETS)
        frame["panels"]["tree"]["sheet"] = result.showing(0)
        if leaves < self.run.grown.n_leaves:
            badge = ngettext("pruned: {count} leaf", "pruned: {count} leaves", leaves)
        else:
            badge = ngettext("kept: {count} leaf", "kept: {count} leaves", leaves)
        return frame | {
            "counter": _("pruning: the result"),
            "sentence": sentence,
            "badge": badge_of(badge.format(count=leaves)),
            "place": "result",
            "question": self._open(self.steps - 1, _("Which tree is kept?"), []),
        }

    def _frame(self, count: int, n_leaves: int, index: int | None) -> Json:
        run = self.run
        sheet = self.growth.sheets.showing(index or 0)
        tree = {"sheet": sheet, "grown": self.first_step, "active": index, "pruned": count}
        panels = {
            "tree": tree | {"overview": index is None},
            "rows": self.growth.rows.content(rows_at(run.grown, run.training, index or 0)),
            "thresholds": {"empty": _("Thresholds are tried while the tree grows.")},
            "choose": {"path": [], "options": []},
            **self.curves(count, n_leaves, is_result=index is None),
        }
        if run.all_splits:
            panels["rivals"] = {"rows": [], "footer": _("No split is tried at this step.")}
        return {"panels": panels, "hide": ["scores"]}
