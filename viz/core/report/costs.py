"""What a cost matrix changed: the totals above the player, and the mistakes under it."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.encoding import Ints

from ..language import _
from ..numbers import short
from ..settings import Notice
from ..tables.task import Task
from . import section
from .evaluation import confusion_table


def _judged(
    task: Task, split: tuple[Ints, Ints], matrix: ArrayLike, predicted: Ints
) -> tuple[Ints, str]:
    """The confusion matrix and its total cost, on the test rows if there are any."""
    rows = split[1] if len(split[1]) else split[0]
    confusion = np.zeros(np.shape(matrix), np.intp)
    np.add.at(confusion, (task.truth[rows], predicted[rows]), 1)
    return confusion, short(float((confusion * np.array(matrix)).sum()))


def cost_totals(
    task: Task, split: tuple[Ints, Ints], matrix: ArrayLike, before: Ints, after: Ints
) -> Notice:
    text = _("Total cost on the training rows: {before} ignoring the costs, {after} using them.")
    if len(split[1]):
        text = _("Total cost on the test rows: {before} ignoring the costs, {after} using them.")
    old, new = (_judged(task, split, matrix, predicted)[1] for predicted in (before, after))
    return Notice(text.format(before=old, after=new), "result")


def compare_costs(
    task: Task, split: tuple[Ints, Ints], matrix: ArrayLike, before: Ints, after: Ints, *more: str
) -> str:
    """The same model without and with the costs, judged by those costs."""
    classes, test = task.classes or [], split[1]
    tables = []
    for caption, predicted, testid in (
        (_("Before: total cost {cost}"), before, "confusion-before"),
        (_("After: total cost {cost}"), after, "confusion-after"),
    ):
        confusion, total = _judged(task, split, matrix, predicted)
        tables.append(confusion_table(caption.format(cost=total), classes, confusion, testid))
    note = _("On the training rows, without and with the costs.")
    if len(test):
        note = _("On the test rows, without and with the costs.")
    caveat = _(
        "The costs aim at the least expected cost, which a handful of rows need not bear out."
    )
    return section(_("What the costs change"), [note, caveat], *tables, *more)
