"""A user's own splits, given by feature name."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real

from ..encoding import Feature
from ..trees import LEAF, Choice, Choices, Path

NamedChoice = str | tuple[str, float] | None
NamedChoices = Mapping[Path, NamedChoice]


def by_position(choices: NamedChoices | None, features: Sequence[Feature]) -> Choices:
    """For each path from the root: a feature, a feature and its threshold, or None for a leaf.

    >>> by_position({(0,): ("wind", 7.5)}, [Feature("sky", None), Feature("wind", None)])
    {(0,): Choice(feature=1, threshold=7.5)}
    """
    if choices is None:
        return {}
    if not isinstance(choices, Mapping) or not all(map(_is_path, choices)):
        raise ValueError("choices must map paths, such as () for the root or (0, 1), to splits.")
    names = [feature.name for feature in features]
    return {path: _choice(named, names) for path, named in choices.items()}


def _is_path(path: object) -> bool:
    return isinstance(path, tuple) and all(isinstance(branch, Integral) for branch in path)


def _choice(named: object, names: list[str]) -> Choice:
    match named:
        case None:
            return LEAF
        case str(name) if name in names:
            return Choice(names.index(name))
        case (str(name), Real() as threshold) if name in names:
            return Choice(names.index(name), float(threshold))
    raise ValueError(
        f"A choice must be a feature, (feature, threshold) or None; got {named!r}. "
        f"The features are {names}."
    )
