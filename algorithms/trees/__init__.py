"""Decision trees. Start reading at `grow.py`, then `rules.py`, then each algorithm's own file."""

from ..encoding import Dataset, Feature, encode, encode_rows
from .c45 import C45, MeanGainC45
from .candidates import Candidate, Verdict
from .cart import CART
from .choices import LEAF, Choice, Choices, Ignored, Override, Path
from .criteria import Summary
from .grow import grow
from .id3 import ID3
from .j48 import J48
from .node import Node, Stop
from .prediction import Hop, Reason, explain, predict, predict_values
from .replay import Curve, Rows, rows_at, rows_by_node, threshold_curve
from .rules import Limits, NumericTargetError, Rules
from .splits import Condition, Multiway, Split, Subset, Threshold
from .surrogates import Surrogate
from .tree import Tree

C45_VARIANTS: dict[str, Rules] = {"textbook": C45(), "mean-gain": MeanGainC45(), "j48": J48()}

__all__ = [
    "C45",
    "C45_VARIANTS",
    "CART",
    "ID3",
    "J48",
    "LEAF",
    "Candidate",
    "Choice",
    "Choices",
    "Condition",
    "Curve",
    "Dataset",
    "Feature",
    "Hop",
    "Ignored",
    "Limits",
    "MeanGainC45",
    "Multiway",
    "Node",
    "NumericTargetError",
    "Override",
    "Path",
    "Reason",
    "Rows",
    "Rules",
    "Split",
    "Stop",
    "Subset",
    "Summary",
    "Surrogate",
    "Threshold",
    "Tree",
    "Verdict",
    "encode",
    "encode_rows",
    "explain",
    "grow",
    "predict",
    "predict_values",
    "rows_at",
    "rows_by_node",
    "threshold_curve",
]
