"""The board of the Boosting page: the start, then one step for each round."""

from collections.abc import Iterator
from typing import Any

from algorithms.ensembles import Committee

from ..core.board import Json, badge_of, board, panel_of, swatches, working_panel
from ..core.figures import TEST_COLOR, TRAINING_COLOR
from ..core.language import _, ngettext
from ..core.recorded import recorded
from ..core.templates import Templates
from ..trees.board.sheets import Room
from ..trees.ensemble.panels import cursor_at, error_figure, sheets_at, tree_panel
from .adaboost import AdaBoostWorking
from .gradient import GradientWorking
from .plot import plot_of
from .rows import ResidualRows, WeightRows
from .run import BoostRun

VOTING_ROOM, SUMMING_ROOM = Room(446, 236), Room(446, 316)  # for a round’s tree
MOST_SHEETS = 12  # of one round's tree


def boosting_board(run: BoostRun[Any], position: dict[str, str]) -> Json:
    say, last, votes = Templates(), len(run.model.rounds), isinstance(run.model, Committee)
    plot = plot_of(run)
    rows = WeightRows(run) if votes else ResidualRows(run)
    working = AdaBoostWorking(say, run) if votes else GradientWorking(say, run)

    def question(step: int, tree: Json) -> Json:
        # The rules of AdaBoost's first round, since a round that ends the run has fewer.
        panels = {
            "tree": tree | {"grown": step - 1},
            "rows": rows.content(run.model.rounds[step - 1], done=False),
            "working": {"lines": say.in_symbols(working.lines(1 if votes else step))},
        }
        return {"panels": panels, "earlier": ["plot", "errors"]}

    def frames_from(first: int) -> Iterator[Json]:
        for step, marks in enumerate(plot.marks_from(first), first):
            counter = _("round {number} of {count}") if step else _("before round 1")
            this = run.model.rounds[max(0, step - 1)]
            tree = {"sheet": f"{step}:0", "grown": step or -1, "active": None, "overview": True}
            yield {
                "place": "." * step,
                "counter": say(counter, number=step, count=last),
                "sentence": working.sentence(step),
                "badge": _badge(run) if step == last else None,
                "sheets": _sheets(run, step),
                "panels": {
                    "plot": {"marks": marks},
                    "errors": cursor_at(step),
                    "tree": tree,
                    "rows": rows.content(this, done=step > 0),
                    "working": {"lines": working.lines(step)},
                },
                "question": question(step, tree) if step else None,
            }

    frames = recorded(last + 1, frames_from, position, range(last + 1))
    tree = tree_panel(_("This round’s tree"), frames["frames"])
    columns = [
        {"picture": {"plot": plot.panel()}, "errors": {"errors": errors_panel(run)}},
        {"rows": {"tree": tree, "rows": rows.panel()}, "working": {"working": working_panel()}},
    ]
    shares = {"rows": 49 if votes else 62}
    return board("recorded", run.task, say, columns, frames) | {"shares": shares}


def _sheets(run: BoostRun[Any], step: int) -> Json:
    tree = run.model.rounds[max(0, step - 1)].tree
    room = VOTING_ROOM if isinstance(run.model, Committee) else SUMMING_ROOM
    sheets = sheets_at(step, run.names(tree), swatches(run.task), room, MOST_SHEETS if step else 1)
    for sheet in () if step else sheets.values():  # Only the root, waiting to be split.
        root = sheet["nodes"][0]
        root["x"] = root["width"] / 2
        sheet |= {"nodes": [root], "width": root["width"], "height": sheet["boxHeight"]}
    return sheets


def _badge(run: BoostRun[Any]) -> Json:
    count = len(run.model.rounds)
    if count < run.settings.rounds:
        return badge_of(_("stopped early"), good=False)
    if isinstance(run.model, Committee):
        count = sum(each.alpha > 0 for each in run.model.rounds)
    return badge_of(ngettext("{count} tree", "{count} trees", count).format(count=count))


def errors_panel(run: BoostRun[Any]) -> Json:
    # The loss of a fit of zero would dwarf all the others.
    steps = [step for step in run.losses if step or run.settings.init != "zero"]
    parts = [(_("training rows"), TRAINING_COLOR), (_("test rows"), TEST_COLOR)]
    curves = dict(zip(parts, zip(*(run.losses[step] for step in steps), strict=True), strict=False))
    votes = run.everything.classes is not None
    figure = error_figure(
        _("round"), steps, _("error") if votes else run.loss.upper(), curves, votes
    )
    return panel_of("plot", _("Error by round"), figure=figure)
