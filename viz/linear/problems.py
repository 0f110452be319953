"""A few points on which a neuron makes 3 to 8 updates, in about a dozen visits."""

from collections.abc import Sequence
from random import Random

import numpy as np

from algorithms.encoding import Floats
from algorithms.linear.derived import DomainError
from algorithms.linear.inputs import Inputs
from algorithms.linear.neuron import with_bias
from algorithms.linear.trace import Ending, Trace

from ..core.language import _
from ..core.practice.problems import TRIES, Problem, columns_of, dataset_of, frame_of
from ..core.practice.terms import number
from ..core.settings import Items
from ..core.tables.task import CannotRunError
from ..core.topic import Assignment
from .limits import check
from .run import LinearRun, kernel_of, plan_of, traces_of
from .settings import LinearSettings

ROWS, UPDATES = 4, range(3, 9)
VISITS = {"cycle": range(12, 13), "restart": range(11, 15), "batch": range(16, 17)}
NUMBERS = range(-3, 5)
ZERO = 1e-12


def problem(s: LinearSettings, random: Random) -> Problem:
    """From zero weights the first z is 0. So the start is made too, unless the link gives one, or
    says what z = 0 gives."""
    check(s)
    usual = {"x1": NUMBERS, "x2": NUMBERS, "y": ["A", "B", "C"] if s.is_joint else ["−", "+"]}
    *features, (target, classes) = columns_of(s, 2 + ("features" in s.link), NUMBERS, usual).items()
    for name in (name for name, values in features if isinstance(values[0], str)):
        text = _("A problem for a neuron needs numbers, and “{column}” has words. Leave it out.")
        raise CannotRunError(text.format(column=name))
    classes = classes[: 3 if s.is_joint else 2]
    columns, neurons = {**dict(features), target: classes}, len(classes) if s.is_joint else 1
    wants_zero = (
        "at_zero" in s.link or (s.start != "random" and "start" in s.link) or "weights" in s.link
    )
    epochs = -(-UPDATES[0] // -(-ROWS // (s.batch or ROWS))) if s.descends else 8
    plan = plan_of(s, ROWS, min(s.epochs, epochs))
    for _try in range(4 * TRIES):
        labels = random.sample([*classes, *random.choices(classes, k=ROWS - len(classes))], ROWS)
        rows = [[*(random.choice(values) for _name, values in features), y] for y in labels]
        dataset = dataset_of(columns, rows)
        if dataset is None or len({tuple(row[:-1]) for row in rows}) < ROWS:
            continue
        try:
            X = with_bias(Inputs.fit(dataset.features, dataset.X, s.derived).apply(dataset.X))
        except DomainError:
            continue
        X = with_bias(kernel_of(s)(X[:, 1:], X[:, 1:])) if s.is_dual else X
        starts = _start(s, (neurons, X.shape[1]), None if wants_zero else random)
        traces = traces_of(X, dataset.y, starts, plan, s)
        if _suits(traces, s, may_open_at_zero=not starts.any()):
            typed = starts[:, :1] if s.is_dual else starts
            changes = {
                "classes": Items().write(classes),
                "weights": s.written.typed(typed) if starts.any() else None,
                "epochs": plan.max_epochs if s.descends else s.link.get("epochs"),
            }
            return Problem(frame_of(columns, rows), changes | {"start": None, "standardise": None})
    text = _(
        "No {rows} points with these values take 3 to 8 updates under these settings. Allow more "
        "epochs, change η or the starting weights, or give the features more values."
    )
    raise CannotRunError(text.format(rows=ROWS))


def assignment(run: LinearRun) -> Assignment:
    s, classes = run.settings, ", ".join(run.positives)
    task = _("Learn to predict “{target}”, visiting the rows as the questions say.")
    sides = _("The classes are in the order {classes}.")
    if not s.is_joint:
        sides = _("“{classes}” is the positive class.")
    starts = [number(run.written(trace.weights[0], k)).text for k, trace in enumerate(run.traces)]
    start = _("The weights are listed in the order {names}, and start at {weights}.")
    names = ("algorithm", "kernel", "degree", "gamma", "eta", "l2")
    said = [s.in_words([name for name in names if s.is_worth_saying(name)])]
    if s.descends:
        size = run.traces[0].batch_size
        said.append(_("{setting}: {value}").format(setting=_("Rows in a batch"), value=size))
    return Assignment(
        [
            f"{task.format(target=s.task.target)} {sides.format(classes=classes)}",
            start.format(names=f"({', '.join(run.weight_names)})", weights="; ".join(starts)),
            _("; ").join(said),
            s.conventions_in_words,
        ]
    )


def _start(s: LinearSettings, shape: tuple[int, int], random: Random | None) -> Floats:
    starts = np.zeros(shape)
    if random:
        count = 1 if s.is_dual else shape[1]
        sizes = random.choices([-3, -2, -1, 1, 2, 3], k=shape[0] * count)
        starts[:, :count] = np.reshape(sizes, (-1, count)) * (0.1 if s.descends else s.eta)
    elif s.typed_weights is not None and s.typed_weights.shape[1] == shape[1]:
        starts += s.typed_weights[: shape[0]]
    starts[:, 0] *= s.bias != "none"
    return starts.round(12) + 0.0


def _suits(traces: Sequence[Trace], s: LinearSettings, may_open_at_zero: bool) -> bool:
    trace = traces[0]
    if trace.n_updates not in UPDATES:
        return False
    if s.descends:
        return trace.ending is not Ending.DIVERGED
    visits = sum(map(trace.visits, range(trace.epochs)))
    if trace.ending is Ending.LIMIT or visits not in VISITS[s.order]:
        return False
    z = np.hstack([[each.net_inputs(e) for each in traces] for e in range(trace.epochs)])
    z = z[:, trace.batch_size * may_open_at_zero :]
    gaps = np.diff(np.sort(z, axis=0)[-2:], axis=0) if s.is_joint else z * (np.abs(z) - s.dead_band)
    return bool((np.abs(gaps) > ZERO).all())
