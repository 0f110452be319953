"""The words and formulas of a linear run. `player/sources/linear-frame.js` supplies the values."""

from typing import Any

from algorithms.linear.trace import Stop, Trace

from ..language import _, ngettext
from ..runs.linear import LinearRun
from .templates import Each, Formula, Phrase, Templates

W, X = r"\mathbf{w}", r"\mathbf{x}"

NET_INPUT = Formula("z", rf"= {W} \cdot {X}", (Each("terms", r"#(w) \cdot #(x)"),), "= #z")
OUTPUT = Formula(r"\hat{y}", r"= \mathrm{step}(z)", (r"= \mathrm{step}(#z)",), "= #output")
CHANGE = Formula(
    rf"\Delta {W}",
    rf"= \eta (y - \hat{{y}}) {X}",
    (r"= #eta \cdot (#y - (#output))", r"\cdot #x"),
    "= #delta",
)
NO_CHANGE = Formula(CHANGE.head, CHANGE.symbols, CHANGE.numbers, r"= \mathbf{0}")
NEW_WEIGHTS = Formula(W, rf"\leftarrow {W} + \Delta {W}", ("= #before", "+ #delta"), "= #after")
WEIGHTS = Formula(W, result="= #after")
RULE = [
    Formula("z", rf"= {W} \cdot {X}", (r"= w_0 \cdot 1 + w_1 x_1 + \cdots",)),
    Formula(
        r"\hat{y}",
        r"= \mathrm{step}(z)",
        (r"= \begin{cases} +1 & z \geq 0 \\ -1 & z < 0 \end{cases}",),
    ),
    Formula(W, rf"\leftarrow {W} + \Delta {W}", (rf"= {W} + \eta (y - \hat{{y}}) {X}",)),
]


def cases(run: LinearRun, say: Templates) -> dict[str, Any]:
    """Put every sentence on the board, and return the working for each kind of step."""
    for name, text in {**_labels(), **_sentences(run)}.items():
        say.add(text, name)
    update = [NET_INPUT, OUTPUT, CHANGE, NEW_WEIGHTS]
    right = [NET_INPUT, OUTPUT, NO_CHANGE, WEIGHTS]
    working = {
        "start": (
            _("Starting weights, and the rule: +1 is {positive}, −1 is {negative}"),
            [WEIGHTS, *RULE],
        ),
        "update": (_("Update {update}: row {row}, y = {y}"), update),
        "right": (_("Row {row}, y = {y}: no update"), right),
        "epochUpdate": (_("Last update of the epoch: row {row}, y = {y}"), update),
        "epochClean": (_("Last row of the epoch: row {row}, y = {y}"), right),
        "stopped": (_("Final weights for {positive}"), [WEIGHTS]),
    }
    return {
        case: {"heading": say.add(heading), "lines": [say.add(line) for line in lines]}
        for case, (heading, lines) in working.items()
    }


def verdict(run: LinearRun, trace: Trace, say: Templates) -> tuple[dict[str, str], list[Phrase]]:
    """The badge and the sentences of the last step."""
    updates, mistakes = sum(trace.updates_per_epoch), trace.updates_per_epoch[-1]
    if trace.stop is Stop.CONVERGED:
        text = ngettext(
            "Epoch {epoch} is a clean pass: after {count} update, every training row is right.",
            "Epoch {epoch} is a clean pass: after {count} updates, every training row is right.",
            updates,
        )
        return {"text": _("converged"), "tone": "good"}, [
            say(text, epoch=trace.epochs, count=updates)
        ]
    text = ngettext(
        "Epoch {epoch}, the last allowed, still made {count} mistake.",
        "Epoch {epoch}, the last allowed, still made {count} mistakes.",
        mistakes,
    )
    return {"text": _("limit reached"), "tone": "bad"}, [
        say(text, epoch=trace.epochs, count=mistakes)
    ]


def _labels() -> dict[str, str]:
    return {
        "counter": _("epoch {epoch} of {epochs} · update {update}"),
        "unit": _("Step by"),
        "epochUnit": _("Epoch"),
        "updateUnit": _("Update"),
        "rowUnit": _("Row"),
        "focus": _("The class whose working is shown"),
        "noBoundary": _("All weights are 0, so there is no boundary yet."),
        "flatBoundary": _(
            "The weights of the drawn inputs are 0, so z is the same all over the plot."
        ),
        "farBoundary": _("The boundary lies outside this view."),
    }


def _sentences(run: LinearRun) -> dict[str, str]:
    starts = {
        "zero": _(
            "The weights start at zero, so z = 0 for every row. Press play, or step with the "
            "arrow keys."
        ),
        "random": _(
            "The weights start at small random values. Press play, or step with the arrow keys."
        ),
    }
    return {
        "start": starts[run.settings.start],
        "update": _("Row {row} is {label} ({y}) but z {side} 0, so the boundary turns toward it."),
        "right": _(
            "Row {row} is {label} ({y}) and z {sign} 0, which is right, so nothing changes."
        ),
        "epochUpdate": _(
            "Epoch {epoch} makes one mistake: row {row} is {label} ({y}) but z {side} 0, so the "
            "boundary moves."
        ),
        "epochUpdates": _(
            "Epoch {epoch} makes {count} mistakes, and each moves the boundary. The last: row "
            "{row} is {label} ({y}) but z {side} 0."
        ),
        "epochClean": _("Epoch {epoch} makes no mistake, so the weights stay as they are."),
        "stopped": _("The neuron for {positive} has finished, while the others go on learning."),
    }
