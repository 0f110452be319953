"""Trees that mix the parts of ID3, C4.5 and CART, as scikit-learn estimators."""

from ..trees import Rules, custom
from .by_name import Costs, NamedChoices, Priors
from .pruned import VALIDATION_SHARE, PrunedTree
from .tree_base import ClassEstimator, QuantityEstimator


class TreeClassifier(PrunedTree, ClassEstimator):
    """`criterion` is "entropy", "gini" or "error", and `branches` is "multiway" or "binary".

    With `ratio`, the decrease in impurity is divided by the split information.

    >>> X, y = [["sun"], ["sun"], ["rain"], ["fog"]], ["go", "go", "stay", "go"]
    >>> TreeClassifier(criterion="gini").fit(X, y).tree_.n_leaves
    3
    """

    def __init__(
        self,
        *,
        criterion: str = "entropy",
        branches: str = "multiway",
        ratio: bool = False,
        max_depth: int | None = None,
        max_leaves: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        pruning: str | None = None,
        validation_share: float = VALIDATION_SHARE,
        cut_on_tie: bool = True,
        random_state: int | None = 0,
        cp: float | None = None,
        confidence: float = 0.25,
        subtree_raising: bool = True,
        costs: Costs | None = None,
        priors: Priors | None = None,
        choices: NamedChoices | None = None,
    ) -> None:
        self.criterion = criterion
        self.branches = branches
        self.ratio = ratio
        self.max_depth = max_depth
        self.max_leaves = max_leaves
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.pruning = pruning
        self.validation_share = validation_share
        self.cut_on_tie = cut_on_tie
        self.random_state = random_state
        self.cp = cp
        self.confidence = confidence
        self.subtree_raising = subtree_raising
        self.costs = costs
        self.priors = priors
        self.choices = choices

    def _rules(self) -> Rules:
        return custom(self.criterion, self.branches, self.ratio)


class TreeRegressor(PrunedTree, QuantityEstimator):
    """`criterion` is "variance" or "std", and `branches` is "binary" or "multiway".

    A node is a leaf once its standard deviation is under `min_variation` times its mean's size.

    >>> X, y = [["sun"], ["sun"], ["rain"], ["fog"]], [40, 44, 10, 20]
    >>> TreeRegressor(criterion="std", branches="multiway").fit(X, y).predict(X).tolist()
    [42.0, 42.0, 10.0, 20.0]
    """

    def __init__(
        self,
        *,
        criterion: str = "variance",
        branches: str = "binary",
        ratio: bool = False,
        min_variation: float = 0.0,
        max_depth: int | None = None,
        max_leaves: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        pruning: str | None = None,
        validation_share: float = VALIDATION_SHARE,
        cut_on_tie: bool = True,
        random_state: int | None = 0,
        cp: float | None = None,
        choices: NamedChoices | None = None,
    ) -> None:
        self.criterion = criterion
        self.branches = branches
        self.ratio = ratio
        self.min_variation = min_variation
        self.max_depth = max_depth
        self.max_leaves = max_leaves
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.pruning = pruning
        self.validation_share = validation_share
        self.cut_on_tie = cut_on_tie
        self.random_state = random_state
        self.cp = cp
        self.choices = choices

    def _rules(self) -> Rules:
        return custom(self.criterion, self.branches, self.ratio)
