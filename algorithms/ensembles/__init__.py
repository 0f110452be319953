"""Many trees as one model. Boosting grows each on the mistakes so far, and a forest by lot."""

from .adaboost import Committee, Ending, Round, adaboost, adaboost_rounds, stump
from .gradient import Stage, TreeSum, first_fit, gradient_boost, gradient_stages

__all__ = [
    "Committee",
    "Ending",
    "Round",
    "Stage",
    "TreeSum",
    "adaboost",
    "adaboost_rounds",
    "first_fit",
    "gradient_boost",
    "gradient_stages",
    "stump",
]
