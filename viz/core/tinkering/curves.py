"""A sweep's curves: the scores and the size, against the setting."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..board import Json
from ..figures import Scale, figure_of, padded, rounded, series_of
from ..numbers import exact

MOST_TICKS = 7
WIDE_RANGE = 60  # Numbers that differ by more than this factor get a logarithmic axis.


def places_of(values: Sequence[float]) -> list[float]:
    """Where rising values lie on their axis. On a logarithmic one, 0 comes just before them.

    >>> places_of([1, 2, 5]), places_of([0, 0.01, 0.1, 1])
    ([1, 2, 5], [-2.5, -2.0, -1.0, 0.0])
    """
    above = [value for value in values if value > 0]
    if values[0] < 0 or not above or above[-1] <= WIDE_RANGE * above[0]:
        return list(values)
    places: list[float] = np.log10(above).round(4).tolist()
    return [places[0] - 0.5] * (values[0] == 0) + places


def axis_of(title: str, values: Sequence[float], places: Sequence[float]) -> Json:
    """Its ticks are some of the values."""
    ticks: list[tuple[float, str]] = []
    for place, value in zip(places, values, strict=True):
        if not ticks or place - ticks[-1][0] >= (places[-1] - places[0]) / MOST_TICKS:
            ticks.append((place, exact(value, 10)))
    return {"title": title, "range": padded(places[0], places[-1]), "ticks": ticks}


def curves_of(
    title: str,
    lines: Mapping[str, Mapping[int, float]],
    colors: Sequence[str],
    across: Json,
    places: Sequence[float],
) -> Json:
    """Each line has its number at the steps that are known. A click on one goes to that step."""
    numbers = np.array([number for line in lines.values() for number in line.values()])
    scale, low, high = Scale.of(numbers), numbers.min(), numbers.max()
    up = scale.axis(title, numbers) | {"whole": bool((numbers % 1 == 0).all())}
    if low > 0 and high > WIDE_RANGE * low:
        up = {"title": up["title"], "log": True}
    elif low == high and 0 < high <= 1:  # such as an accuracy that never changes
        up |= {"range": padded(0, 1), "whole": False}
    series = [
        series_of(
            "line",
            [places[step] for step in line],
            rounded(scale([*line.values()]), 5),
            color=color,
            markers=True,
            clicks=[{"go": step} for step in line],
        )
        for line, color in zip(lines.values(), colors, strict=False)
    ]
    key = [{"name": name, "color": color} for name, color in zip(lines, colors, strict=False)]
    return figure_of(across, up, series, [] if title in lines else key)
