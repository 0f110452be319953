"""ID3 (Quinlan, 1986): split on the feature of largest information gain."""

from dataclasses import dataclass

from .rules import Rules


@dataclass(frozen=True)
class ID3(Rules):
    """Gain(D, C) = Ent(D) - Σ (Nᵢ/N) Ent(Dᵢ), with one branch for each category.

    These are the common rules unchanged. Classic ID3 knows neither numbers nor missing values;
    here numbers are cut at midpoints, and rows with a gap are shared out as in C4.5.
    `Rules.propose_categories` counts the branches, and `Sample.gain` is the formula.

    Play tennis, by outlook:

    >>> import pandas as pd
    >>> from algorithms.trees import encode, grow
    >>> outlook = pd.DataFrame({"outlook": ["sunny"] * 5 + ["overcast"] * 4 + ["rainy"] * 5})
    >>> round(grow(encode(outlook, pd.Series(list("++---" "++++" "+++--"))), ID3()).root.gain, 3)
    0.247
    """

    name = "ID3"
