"""Under the Trees page's player: what the finished tree has learned, and what costs changed."""

from itertools import islice

from ..core import report
from ..core.language import _
from ..core.numbers import amount, fixed
from ..core.report import Shaded
from ..core.report.costs import compare_costs
from ..core.report.evaluation import evaluate
from .names import Names
from .run import TreeRun
from .working.costs import commonest, is_flipped
from .working.rules import rules

MOST_RULES = 200


def report_on(run: TreeRun) -> report.Report:
    yield from evaluate(run.task, run.predictions, validation=run.validated_on)
    names = run.names(run.tree)
    if matrix := run.settings.costs:
        yield compare_costs(
            run.task,
            run.split,
            matrix,
            run.without_costs.predictions,
            run.predictions,
            _flipped(names),
        )
    shares = sorted(
        zip(run.task.features, run.tree.feature_importances().tolist(), strict=True),
        key=lambda pair: -pair[1],
    )
    importances = [(name, Shaded(fixed(share), "#6247e5", share)) for name, share in shares]
    listed = [
        (when, names.prediction(leaf), amount(leaf.weight))
        for when, leaf in islice(rules(names), MOST_RULES + 1)
    ]
    notes = [
        _("A feature’s importance is its share of the whole decrease in impurity."),
        _("Only the first {count} rules are listed.").format(count=MOST_RULES)
        if len(listed) > MOST_RULES
        else "",
    ]
    yield report.section(
        _("What the tree has learned"),
        notes,
        report.table(
            _("Feature importance"), [_("Feature"), _("share")], importances, "importances"
        ),
        report.table(_("Rules"), [_("if"), _("then"), _("rows")], listed[:MOST_RULES], "rules"),
    )


def _flipped(names: Names) -> str:
    tree = names.tree
    leaves = islice(
        ((when, leaf) for when, leaf in rules(names) if is_flipped(tree, leaf)), MOST_RULES
    )
    rows = [(when, names.classes(commonest(leaf)), names.prediction(leaf)) for when, leaf in leaves]
    header = [_("if"), _("commonest"), _("cheapest")]
    return report.table(_("Flipped leaves (⇄)"), header, rows or [(_("none"), "", "")], "flipped")
