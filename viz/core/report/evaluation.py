"""How good the finished model is. Every page shows this under its player."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.encoding import Floats, Ints
from algorithms.evaluation import ClassReport, Scores, class_report, r_squared, rmse

from ..language import _
from ..numbers import fixed, short
from ..tables.task import Task
from . import Report, Shaded, Strong, section, table
from .predicted import predicted_against_actual

RIGHT, WRONG = "#009e73", "#e5484d"


class _Parts(NamedTuple):
    train: Ints
    validation: Ints
    test: Ints


def evaluate(
    task: Task, predicted: NDArray[Any], note: str = "", validation: Ints | None = None
) -> Report:
    """`predicted` holds the model's answer for every row of the task.

    `validation` lists the task's training rows that the model was checked on, not grown on.
    """
    train, test = task.split
    apart = train[:0] if validation is None else validation
    flattery = _("No rows are held out, so these figures flatter the model.")
    if len(apart):
        flattery = _(
            "There are no test rows, and the validation rows shaped the tree, so these "
            "figures flatter it."
        )
    parts = _Parts(train[~np.isin(train, apart)], apart, test)
    show = _numbers if task.classes is None else _classes
    return show(task, parts, predicted, ["" if len(test) else flattery, note])


def _numbers(task: Task, parts: _Parts, predicted: Floats, notes: list[str]) -> Report:
    true = task.truth

    def row(name: str, part: Ints) -> list[str]:
        explained = r_squared(true[part], predicted[part])
        error = rmse(true[part], predicted[part])
        return [name, "–" if explained is None else fixed(explained), short(error), str(len(part))]

    names = _("training rows"), _("validation rows"), _("test rows")
    rows = [row(name, part) for name, part in zip(names, parts, strict=True) if len(part)]
    errors = table(_("Errors"), ["", "R²", "RMSE", _("rows")], rows, "errors")
    yield section(_("Evaluation of the finished model"), notes, errors)
    yield predicted_against_actual(task, predicted, parts.validation)


def _classes(task: Task, parts: _Parts, predicted: Ints, more: list[str]) -> Report:
    classes, true = task.classes or [], task.truth
    train, validation, test = parts
    rows = test if len(test) else train
    result = class_report(true[rows], predicted[rows], len(classes))

    def accuracy(text: str, rows: Ints) -> str:
        right = int((true[rows] == predicted[rows]).sum())
        share = fixed(right / max(1, len(rows)), 4)
        return text.format(share=share, right=right, rows=len(rows)) if len(rows) else ""

    texts = (
        _("Accuracy on the test rows: {share} ({right} of {rows})."),
        _("Accuracy on the validation rows: {share} ({right} of {rows})."),
        _("Accuracy on the training rows: {share} ({right} of {rows})."),
    )
    notes = [*map(accuracy, texts, (test, validation, train)), *more]
    if never := [classes[k] for k in result.never_predicted]:
        text = _("Never predicted: {names}. With nothing to divide by, precision is given as 0.")
        notes.append(Strong(text.format(names=", ".join(never))))
    caption = (
        _("Confusion matrix, test rows") if len(test) else _("Confusion matrix, training rows")
    )
    tables = confusion_table(caption, classes, result.confusion), _scores(classes, result)
    yield section(_("Evaluation of the finished model"), notes, *tables)


def confusion_table(
    caption: str, classes: list[str], confusion: Ints, testid: str = "confusion"
) -> str:
    most = int(confusion.max()) or 1
    rows: list[list[str | Shaded]] = [[name] for name in classes]
    for (i, j), n in np.ndenumerate(confusion):
        rows[i].append(Shaded(str(n), RIGHT if i == j else WRONG, (n / most) ** 0.5))
    return table(caption, [_("true ↓  predicted →"), *classes], rows, testid)


def _scores(classes: list[str], result: ClassReport) -> str:
    def row(name: str, scores: Scores) -> list[str]:
        return [name, *(fixed(value, 2) for value in scores[:3]), str(scores.support)]

    averages = {
        "micro": _("micro average"),
        "macro": _("macro average"),
        "weighted": _("weighted average"),
    }
    rows = [
        *map(row, classes, result.per_class),
        *(row(averages[name], each) for name, each in result.averages.items()),
    ]
    header = ["", _("precision"), _("recall"), "F1", _("support")]
    return table(_("Scores by class"), header, rows, "class-scores")
