"""ID3, C4.5 and CART as scikit-learn estimators, for tables with text and missing values."""

from ..trees import C45_VARIANTS, CART, ID3, Rules
from .by_name import Costs, NamedChoices, Priors
from .pruned import VALIDATION_SHARE, PrunedTree
from .tree_base import ClassEstimator, QuantityEstimator


class ID3Classifier(PrunedTree, ClassEstimator):
    """Split on the largest information gain, with one branch for each category.

    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"], "wind": [3, 9, 4, None]})
    >>> model = ID3Classifier().fit(X, ["go", "go", "stay", "stay"])
    >>> model.tree_.to_dict()["feature"], model.predict(X).tolist()
    ('sky', ['go', 'go', 'stay', 'stay'])
    """

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        pruning: str | None = None,
        *,
        validation_share: float = VALIDATION_SHARE,
        cut_on_tie: bool = True,
        random_state: int | None = 0,
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        confidence: float = 0.25,
        subtree_raising: bool = True,
        cp: float | None = None,
        costs: Costs | None = None,
        choices: NamedChoices | None = None,
        max_leaves: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.pruning = pruning
        self.validation_share = validation_share
        self.cut_on_tie = cut_on_tie
        self.random_state = random_state
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.confidence = confidence
        self.subtree_raising = subtree_raising
        self.cp = cp
        self.costs = costs
        self.choices = choices
        self.max_leaves = max_leaves

    def _rules(self) -> Rules:
        return ID3()


class C45Classifier(PrunedTree, ClassEstimator):
    """Split on the largest gain ratio. `variant` is "textbook", "mean-gain" or "j48".

    Weka's J48 is `C45Classifier(variant="j48", min_samples_leaf=2, pruning="error-based")`.

    >>> model = C45Classifier().fit([[3], [4], [9], [20]], ["go", "go", "go", "stay"])
    >>> model.predict_proba([[5], [None]]).tolist()
    [[1.0, 0.0], [0.75, 0.25]]
    """

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        variant: str = "textbook",
        pruning: str | None = None,
        confidence: float = 0.25,
        subtree_raising: bool = True,
        costs: Costs | None = None,
        *,
        validation_share: float = VALIDATION_SHARE,
        cut_on_tie: bool = True,
        random_state: int | None = 0,
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        cp: float | None = None,
        choices: NamedChoices | None = None,
        max_leaves: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.variant = variant
        self.pruning = pruning
        self.confidence = confidence
        self.subtree_raising = subtree_raising
        self.costs = costs
        self.validation_share = validation_share
        self.cut_on_tie = cut_on_tie
        self.random_state = random_state
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.cp = cp
        self.choices = choices
        self.max_leaves = max_leaves

    def _rules(self) -> Rules:
        if self.variant not in C45_VARIANTS:
            raise ValueError(f"variant must be one of {list(C45_VARIANTS)}; got {self.variant!r}.")
        return C45_VARIANTS[self.variant]


class CARTClassifier(PrunedTree, ClassEstimator):
    """Split in two on the largest decrease in `criterion`, a name in `impurity.CRITERIA`.

    R's rpart is `CARTClassifier(30, 20, 7, cp=0.01)`.

    >>> X, y = [[1], [1], [1], [2]], ["well", "well", "ill", "ill"]
    >>> CARTClassifier().fit(X, y).predict([[1]]).tolist()
    ['well']
    >>> CARTClassifier(costs={("ill", "well"): 5}).fit(X, y).predict([[1]]).tolist()
    ['ill']
    """

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        cp: float | None = None,
        costs: Costs | None = None,
        priors: Priors | None = None,
        *,
        criterion: str = "gini",
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        pruning: str | None = None,
        confidence: float = 0.25,
        subtree_raising: bool = True,
        cut_on_tie: bool = True,
        choices: NamedChoices | None = None,
        max_leaves: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.cp = cp
        self.costs = costs
        self.priors = priors
        self.criterion = criterion
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.pruning = pruning
        self.confidence = confidence
        self.subtree_raising = subtree_raising
        self.cut_on_tie = cut_on_tie
        self.choices = choices
        self.max_leaves = max_leaves

    def _rules(self) -> Rules:
        return CART(self.criterion)


class CARTRegressor(PrunedTree, QuantityEstimator):
    """Split in two on the largest decrease in variance.

    >>> model = CARTRegressor(max_depth=1).fit([[1], [2], [3], [4]], [10, 12, 30, 34])
    >>> model.predict([[0], [9]]).tolist()
    [11.0, 32.0]
    """

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        cp: float | None = None,
        *,
        split_at_zero_gain: bool = False,
        min_gain: float = 0.0,
        pruning: str | None = None,
        cut_on_tie: bool = True,
        choices: NamedChoices | None = None,
        max_leaves: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.cp = cp
        self.split_at_zero_gain = split_at_zero_gain
        self.min_gain = min_gain
        self.pruning = pruning
        self.cut_on_tie = cut_on_tie
        self.choices = choices
        self.max_leaves = max_leaves

    def _rules(self) -> Rules:
        return CART()
