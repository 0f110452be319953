"""The table of every feature's score at a node."""

from algorithms.trees import J48, Candidate, Node, Verdict

from ...core.board import Json, number_columns, panel_of
from ...core.language import _
from ..names import Names
from ..notation import Precision
from ..working.sentences import verdict

MOST_IN_COLUMN_ORDER = 8  # With more features than fit the table, the best come first.
TONES = {
    Verdict.CHOSEN: "chosen",
    Verdict.USERS_CHOICE: "chosen",
    Verdict.TIED: "tied",
    Verdict.LOWER_SCORE: None,
}


def in_table_order(node: Node, candidates: tuple[Candidate, ...]) -> tuple[list[Candidate], int]:
    """The table's rows, with any split of the user's first, and the place of the one taken."""
    listed = list(candidates)
    if len(listed) > MOST_IN_COLUMN_ORDER:
        listed.sort(key=lambda each: (each.verdict is not Verdict.CHOSEN, -each.score))
    if own := node.override and node.override.candidate:
        others = [
            each for each in listed if (each.feature, each.branches) != (own.feature, own.branches)
        ]
        return [own, *others], 0
    return listed, next((i for i, each in enumerate(listed) if each.verdict is Verdict.CHOSEN), 0)


def bars(scores: list[float]) -> list[float]:
    largest = max(scores, default=0.0)
    return [round(max(score, 0) / largest, 2) if largest > 0 else 0 for score in scores]


class Scores:
    def __init__(self, names: Names, to_compare: bool = False) -> None:
        """Beside other trees' scores there is no room for the splits, but the gain is wanted."""
        self.names = names
        self.adds_decrease = to_compare and names.scoring.form != "decrease"
        self.has_cuts = names.has_cuts and not to_compare

    def panel(self) -> Json:
        is_penalised = isinstance(self.names.tree.rules, J48) and self.names.table.numeric
        gain = self.names.scoring.title + ("′" if is_penalised else "")
        titles = [gain, _("Split info"), _("Ratio")] if self.names.tree.rules.ratio else [gain]
        *parts, score = [self.names.scoring.decrease_title] * self.adds_decrease + titles
        columns = [
            {"title": _("Feature")},
            *([{"title": _("Split")}] if self.has_cuts else []),
            *number_columns(*parts),
            {"title": score, "number": True, "bar": True},
            {"title": ""},
        ]
        # Every feature, in the table's order: which are scored, and how they rank, is an answer.
        blanks = [""] * (len(columns) - 1)
        features = range(len(self.names.table.features))
        question = {"rows": [{"cells": [self.names.feature(j), *blanks]} for j in features]}
        return panel_of("table", _("Scores"), columns=columns, testid="scores", question=question)

    def content(self, node: Node, candidates: list[Candidate], printed: Precision) -> Json:
        scores = [self.names.scoring.score(node, each) if each.split else 0 for each in candidates]
        rows = [
            {
                "cells": self._cells(each, printed),
                "bar": bar,
                "tone": TONES.get(each.verdict, "passed"),
                "pick": place,
            }
            for place, (each, bar) in enumerate(zip(candidates, bars(scores), strict=True))
        ]
        mean = _("Mean gain: {mean}").format(mean=printed(node.mean_gain or 0.0))
        return {"rows": rows, "footer": "" if node.mean_gain is None else mean}

    def _cells(self, candidate: Candidate, printed: Precision) -> list[str]:
        parts = [printed(candidate.gain)] if self.adds_decrease else []
        if self.names.tree.rules.ratio:
            parts = [printed(candidate.net_gain), printed.information(candidate.split_information)]
        return [
            self.names.feature(candidate.feature),
            *([self.names.cut(candidate.split)] if self.has_cuts else []),
            *(text if candidate.split else "–" for text in (*parts, printed.score(candidate))),
            verdict(candidate),
        ]
