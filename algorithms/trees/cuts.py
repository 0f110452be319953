"""Every way to cut the numeric features of a node, scored with one cumulative sum."""

from typing import NamedTuple

import numpy as np

from ..encoding import Bools, Floats, Ints
from .columns import Columns
from .sample import Sample


class Cuts(NamedTuple):
    """Arrays indexed by [feature, cut]; statistics have their own axis in front."""

    features: list[int]
    low: Floats  # The values on either side of the cut.
    high: Floats
    below: Floats  # The statistics on either side.
    above: Floats
    gains: Floats
    known_rows: Ints | int

    @property
    def distinct(self) -> Bools:
        """Whether the cut falls between two different known values."""
        return self.low < self.high

    def leave_rows(self, least: int) -> Bools:
        """Whether the cut leaves at least this many known rows on each side."""
        rows_below = np.arange(1, self.gains.shape[1] + 1)
        return (rows_below >= least) & (rows_below <= self.known_rows - least)


def scan(sample: Sample, columns: Columns) -> Cuts:
    """Score the cut after each row, for all the columns at once."""
    running = columns.in_order(sample.statistics).cumsum(axis=-1)
    below, known = running[..., :-1], running[..., -1:]
    above = known - below
    gains = sample.gain(known, sample.weighted_impurity(below) + sample.weighted_impurity(above))

    values = columns.values
    return Cuts(
        columns.features, values[:, :-1], values[:, 1:], below, above, gains, columns.known_rows
    )
