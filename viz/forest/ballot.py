"""Every tree's answer for one row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.trees import predict

from ..core.numbers import short
from .run import ForestRun


class Ballot:
    def __init__(self, run: ForestRun, row: int) -> None:
        data, self.row = run.everything, row
        self.classes, self.truth = data.classes, data.y[row]
        self.number = int(run.task.row_numbers[row])
        self.answers = np.array([predict(tree, data.X[[row]])[0] for tree in run.trees])
        # How often each tree drew it. A test row has none.
        among = np.flatnonzero(run.split[0] == row)
        self.draws = np.array([bag.counts[among] for bag in run.model.bags], int).ravel()

    def cast(self, step: int, out_of_bag: bool = False) -> NDArray[Any]:
        """The answers of the trees so far, or of those among them that left the row out."""
        answers = self.answers[: step + 1]
        return answers[self.draws[: step + 1] == 0] if out_of_bag else answers

    def result(self, answers: NDArray[Any]) -> float:
        return float(np.bincount(answers).argmax() if self.classes else answers.mean())

    def is_tied(self, answers: NDArray[Any]) -> bool:
        counts = np.bincount(answers)
        return int((counts == counts.max()).sum()) > 1

    def tally(self, answers: NDArray[Any]) -> str:
        counts = enumerate(np.bincount(answers).tolist())
        return ", ".join(f"{self.label(k)} × {count}" for k, count in counts if count)

    def label(self, answer: float) -> str:
        return str(self.classes[int(answer)]) if self.classes else short(float(answer))
