"""The settings of the Compare page."""

from dataclasses import replace

import pandas as pd

from ..core.language import N_
from ..core.lazy import lazy
from ..core.settings import MORE, Fold, Switch
from ..core.tables.settings import TableSettings
from ..core.tables.task import Task
from ..trees.notation import Notation
from ..trees.settings import TreeSettings


class CompareSettings(TableSettings):
    opening = TreeSettings.opening
    takes_counts = True

    id = Switch(
        N_("Add an ID column"),
        hint=N_(
            "A different name for every row: it has the largest possible gain, and predicts "
            "nothing."
        ),
    )
    variant = replace(TreeSettings.variant, when=True)
    depth = TreeSettings.depth
    more = Fold(MORE)
    criterion = replace(
        TreeSettings.criterion,
        label=N_("CART’s impurity"),
        default="gini",
        when=lambda s: s.task.classes is not None,
    )
    max_leaves = TreeSettings.max_leaves
    min_split = TreeSettings.min_split
    min_leaf = TreeSettings.min_leaf
    zero_gain = TreeSettings.zero_gain
    single_choices = TreeSettings.single_choices
    log = replace(TreeSettings.log, when=True)
    score = replace(TreeSettings.score, when=True)
    fractions = TreeSettings.fractions
    decimals = TreeSettings.decimals

    @property
    def notation(self) -> Notation:
        return Notation(self.log, self.score, self.fractions, self.decimals)

    @lazy
    def taking_part(self) -> Task:
        task = self.every_row
        if not (self.id and task.features):
            return task
        return task.with_feature("ID", _names)


def _names(rows: int) -> object:
    ids = [f"#{number}" for number in range(1, rows + 1)]
    return pd.Categorical(ids, ids)
