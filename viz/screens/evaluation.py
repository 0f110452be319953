"""How good the finished model is. Every page shows this under its player."""

import numpy as np

from algorithms.encoding import Ints
from algorithms.evaluation import ClassReport, Scores, class_report

from ..language import _
from ..runs.task import Task
from ..working.numbers import fixed
from . import report
from .report import Shaded

RIGHT, WRONG = "#009e73", "#e5484d"


def evaluate(task: Task, predicted: Ints, note: str = "") -> None:
    """`predicted` holds the model's answer for every row of the task."""
    classes, true = task.classes or [], np.asarray(task.y.cat.codes, np.intp)
    train, test = task.split
    rows = test if len(test) else train
    result = class_report(true[rows], predicted[rows], len(classes))

    def accuracy(text: str, rows: Ints) -> str:
        right = int((true[rows] == predicted[rows]).sum())
        return text.format(share=fixed(right / len(rows), 4), right=right, rows=len(rows))

    notes = [
        accuracy(_("Accuracy on the test rows: {share} ({right} of {rows})."), test)
        if len(test)
        else "",
        accuracy(_("Accuracy on the training rows: {share} ({right} of {rows})."), train),
        "" if len(test) else _("No rows are held out, so these figures flatter the model."),
        note,
    ]
    if never := [classes[k] for k in result.never_predicted]:
        text = _("Never predicted: {names}. With nothing to divide by, precision is given as 0.")
        notes.append(text.format(names=", ".join(never)))
    caption = (
        _("Confusion matrix, test rows") if len(test) else _("Confusion matrix, training rows")
    )
    report.section(
        _("Evaluation"),
        notes,
        confusion_table(caption, classes, result.confusion),
        _scores(classes, result),
    )


def confusion_table(
    caption: str, classes: list[str], confusion: Ints, testid: str = "confusion"
) -> str:
    most = int(confusion.max()) or 1
    rows: list[list[str | Shaded]] = [
        [
            name,
            *(
                Shaded(str(n), RIGHT if i == j else WRONG, (n / most) ** 0.5)
                for j, n in enumerate(counts)
            ),
        ]
        for i, (name, counts) in enumerate(zip(classes, confusion.tolist(), strict=True))
    ]
    return report.table(caption, [_("true ↓  predicted →"), *classes], rows, testid)


def _scores(classes: list[str], result: ClassReport) -> str:
    def row(name: str, scores: Scores) -> list[str]:
        return [
            name,
            *(fixed(value, 2) for value in scores[:3]),
            str(scores.support),
        ]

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
    return report.table(_("Scores by class"), header, rows, "class-scores")
