"""What one row costs each algorithm, against y·z with y as ±1. It compares pinned runs."""

from collections.abc import Callable

import numpy as np

from algorithms.encoding import Floats
from algorithms.linear.logistic import log_loss

from ..core.board import BLUE, Json, panel_of
from ..core.figures import figure_of, rounded, series_of
from ..core.language import N_, _
from .settings import LinearSettings

PERCEPTRON = N_("Perceptron"), "max(0, −yz)", lambda yz: np.maximum(0, -yz)
LOSSES: dict[str, tuple[str, str, Callable[[Floats], Floats]]] = {
    "perceptron": PERCEPTRON,
    "dual": PERCEPTRON,
    "adaline": ("Adaline", "½ (1 − yz)²", lambda yz: (1 - yz) ** 2 / 2),
    "logistic": (N_("Logistic"), "ln(1 + exp(−yz))", log_loss),
}


def add_loss(board: Json, own: LinearSettings, pinned: LinearSettings, color: str) -> None:
    """The tab comes with the first pinned run that has another loss. Each loss is drawn once."""
    if LOSSES[pinned.algorithm] is LOSSES[own.algorithm]:
        return
    if "losses" not in board["panels"]:
        across = {"title": _("y·z, with y as ±1"), "range": [-3, 4]}
        figure = figure_of(across, {"title": _("Loss"), "range": [-0.15, 3.2]}, [], [])
        board["panels"]["losses"] = panel_of(
            "plot", _("Losses"), figure=figure, content={}, question=True, attention="losses"
        )
        board["columns"][1]["curves"].insert(0, "losses")
        _draw(figure, own.algorithm, BLUE)
    _draw(board["panels"]["losses"]["figure"], pinned.algorithm, color)


def _draw(figure: Json, algorithm: str, color: str) -> None:
    (title, formula, loss), yz = LOSSES[algorithm], np.arange(-30, 41) / 10
    if (name := f"{_(title)}: {formula}") not in [each["name"] for each in figure["legend"]]:
        figure["series"].append(series_of("line", rounded(yz), rounded(loss(yz), 4), color=color))
        figure["legend"].append({"name": name, "color": color})
