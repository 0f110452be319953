"""Where generated points lie before noise is added.

Each shape returns one point per row. Rows take the classes in turn (A, B, A, B, ...), and no two
points of different classes are closer than `gap`.

Links name a shape and a seed rather than the points, so neither the formulas nor the order of the
random draws may ever change.
"""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

Floats = NDArray[np.float64]

REACH = 4.5
MOON_RADIUS = 2.9
MOON_HALF_WIDTH = 0.45
INNER_CIRCLE_RADIUS = 2.5


def blob_scale(classes: int) -> float:
    """How much blobs, their gap and their noise shrink so that `classes` of them fit in a ring."""
    return float(np.sin(np.pi / classes))


def blobs(random: RandomState, size: int, gap: float, classes: int) -> Floats:
    """Round clouds in a ring, each a normal distribution cut off at two standard deviations."""
    scale = blob_scale(classes)
    radius = scale * (REACH - gap / 2) / (1 + scale)
    turn = np.arange(size) % classes / classes
    centres = _polar(REACH - radius, 2 * np.pi * turn + 1.25 * np.pi)
    deviations = np.sqrt(-2 * np.log(random.uniform(np.exp(-2), 1, size)))
    return centres + _polar(radius * deviations / 2, random.uniform(0, 2 * np.pi, size))


def xor(random: RandomState, size: int, gap: float) -> Floats:
    """Four squares; opposite corners share a class."""
    corners: Floats = np.array([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]])
    return corners[np.arange(size) % 4] * random.uniform(gap / 2, REACH, (size, 2))


def moons(random: RandomState, size: int, gap: float) -> Floats:
    """Two half rings, each reaching into the other until its tip is `gap` from the far side."""
    inner, outer = MOON_RADIUS - MOON_HALF_WIDTH, MOON_RADIUS + MOON_HALF_WIDTH
    overlap = np.sqrt(max((inner - gap) ** 2 - MOON_HALF_WIDTH**2, 0))
    points = _polar(random.uniform(inner, outer, size), random.uniform(0, np.pi, size))
    points -= [MOON_RADIUS / 2, overlap / 2]
    points[1::2] *= -1
    return points


def circles(random: RandomState, size: int, gap: float) -> Floats:
    """A disc inside a ring, both evenly filled."""
    in_disc = np.arange(size) % 2 == 0
    nearest = np.where(in_disc, 0, INNER_CIRCLE_RADIUS + gap / 2)
    farthest = np.where(in_disc, INNER_CIRCLE_RADIUS - gap / 2, REACH)
    radius = np.sqrt(random.uniform(nearest**2, farthest**2))
    return _polar(radius, random.uniform(0, 2 * np.pi, size))


def curve(random: RandomState, size: int) -> tuple[Floats, Floats]:
    """x from left to right, and y = 3 sin x."""
    x = np.sort(random.uniform(-REACH, REACH, size))
    return x, 3 * np.sin(x)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
