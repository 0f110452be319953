"""How a course writes the weights. The algorithms always have the bias first, as w₀."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import numpy as np

from algorithms.encoding import Floats

from ..core.link import finite, numerals

T = TypeVar("T")
LARGEST_WEIGHT = 1e9
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SYMBOLS = {"w0": "w₀", "b": "b", "theta": "θ"}


@dataclass(frozen=True)
class Notation:
    """
    >>> Notation("theta", "last", "learned").written(np.array([-0.5, 1, 2]))
    array([1. , 2. , 0.5])
    """

    name: str
    bias_at: str
    bias: str

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.name]

    @property
    def sign(self) -> int:
        """A threshold is minus the bias, and its input is −1."""
        return -1 if self.name == "theta" else 1

    @property
    def is_in_vector(self) -> bool:
        """Whether the formulas count the bias as part of w."""
        return self.bias == "learned" and self.name != "b"

    def listed(self, bias: T, others: Sequence[T]) -> list[T]:
        if self.bias == "none":
            return [*others]
        return [bias, *others] if self.bias_at == "first" else [*others, bias]

    def listing(self, inputs: int) -> list[tuple[int, int]]:
        """For each weight as it is written, its place in the algorithm's vector and its sign."""
        return self.listed((0, self.sign), [(j, 1) for j in range(1, inputs)])

    def written(self, weights: Floats) -> Floats:
        places, signs = np.array(self.listing(weights.shape[-1])).T
        return np.asarray(weights[..., places] * signs + 0.0)

    def read(self, text: str, count: int, neurons: int) -> Floats | None:
        """Typed weights as the algorithms have them: one line for all the neurons, or for each."""
        try:
            typed = np.array([finite(each) for each in numerals(text)])
        except ValueError:
            return None
        if not (len(typed) and len(typed) in (count, count * neurons)):
            return None
        if abs(typed).max() > LARGEST_WEIGHT:
            return None
        weights = np.zeros((len(typed) // count, count + (self.bias == "none")))
        places, signs = np.array(self.listing(weights.shape[1])).T
        weights[:, places] = typed.reshape(-1, count) * signs
        return weights

    def typed(self, weights: Floats) -> str:
        return "; ".join(", ".join(map(_typed, line)) for line in self.written(weights))

    def symbols(self, count: int, letter: str = "w") -> str:
        """Such as "w₁, w₂, θ"."""
        names = [f"{letter}{j}".translate(LOWERED) for j in range(1, min(count, 3) + 1)]
        return ", ".join(self.listed(self.symbol, names if count <= 3 else [*names[:2], "…"]))


def _typed(weight: float) -> str:
    decimal, fraction = f"{weight:.12g}", Fraction(weight).limit_denominator(1000)
    return str(fraction) if len(decimal) > 10 and float(fraction) == weight else decimal
