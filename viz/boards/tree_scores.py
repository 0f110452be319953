"""The table of every feature's score at a node."""

from algorithms.trees import CART, Candidate, Verdict

from ..language import _
from ..working import tree_sentences
from ..working.tree_names import Names, Precision
from .board import Json

TONES = {
    Verdict.CHOSEN: "chosen",
    Verdict.USERS_CHOICE: "chosen",
    Verdict.TIED: "tied",
    Verdict.LOWER_SCORE: None,
}


class Scores:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.has_cuts = bool(names.table.numeric) or isinstance(names.tree.rules, CART)

    def panel(self) -> Json:
        gain = {"Ent": _("Gain"), "Gini": "ΔGini", "Var": "ΔVar"}[self.names.impurity]
        *parts, score = [gain, _("Split info"), _("Ratio")] if self.names.uses_ratio else [gain]
        columns = [
            {"title": _("Feature")},
            *([{"title": _("Split")}] if self.has_cuts else []),
            *({"title": part, "number": True} for part in parts),
            {"title": score, "number": True, "bar": True},
            {"title": ""},
        ]
        return {"kind": "table", "title": _("Scores"), "columns": columns, "testid": "scores"}

    def rows(self, candidates: list[Candidate], printed: Precision) -> list[Json]:
        best = max((each.score for each in candidates), default=0.0)
        return [
            {
                "cells": self._cells(each, printed),
                "bar": round(max(each.score, 0) / best, 2) if best > 0 else 0,
                "tone": TONES.get(each.verdict, "passed"),
                "pick": place,
            }
            for place, each in enumerate(candidates)
        ]

    def _cells(self, candidate: Candidate, printed: Precision) -> list[str]:
        parts = [candidate.net_gain, candidate.split_information] if self.names.uses_ratio else []
        return [
            self.names.feature(candidate.feature),
            *([self.names.cut(candidate.split)] if self.has_cuts else []),
            *(printed(value) if candidate.split else "–" for value in (*parts, candidate.score)),
            tree_sentences.verdict(candidate),
        ]
