"""The Trees page: one tree grows node by node."""

from dataclasses import replace
from itertools import islice

import streamlit as st

from algorithms.trees import Ignored, Tree

from .. import settings
from ..boards.tree import tree_board
from ..language import _
from ..runs import tree_choices
from ..runs.task import Task
from ..runs.tree import NeedsCartError, TreeRun, TreeSettings, grow_tree
from ..working.numbers import amount, fixed
from ..working.tree_names import Names
from ..working.tree_rules import rules
from . import report, widgets
from . import tree_settings as pick
from .evaluation import evaluate
from .report import Shaded
from .screen import Screen, remembered
from .table_picker import describe_table, pick_columns, pick_split, pick_table
from .tree_follow import pick_row

MOST_RULES = 200


def show(screen: Screen) -> None:
    link = screen.link
    with st.sidebar:
        task, chosen = _pick_settings(screen)
        followed = pick_row(screen, task)
    chosen = replace(chosen, choices=_own_choices(screen, task))
    try:
        run = remembered((task, chosen), lambda: grow_tree(task, chosen))
    except NeedsCartError:
        st.button(
            _("Use CART"),
            type="primary",
            on_click=link.__setitem__,
            args=(settings.TREE_ALGORITHM, "cart"),
        )
        raise
    _report_ignored(screen, run.tree)
    screen.play((task, chosen, followed), lambda position: tree_board(run, position, followed))
    evaluate(task, run.predictions)
    _describe_tree(run)
    describe_table(task.source)


def _pick_settings(screen: Screen) -> tuple[Task, TreeSettings]:
    link = screen.link
    task = pick_columns(screen, pick_table(screen))
    usual = "id3" if task.classes else "cart"
    chosen = TreeSettings(
        widgets.segments(
            link, settings.TREE_ALGORITHM, _("Algorithm"), pick.ALGORITHMS, default=usual
        )
    )
    if chosen.algorithm == "id3":
        pick.note_extensions(task)
    elif chosen.algorithm == "c45":
        chosen = replace(chosen, variant=pick.pick_variant(link))
    else:
        chosen = replace(chosen, criterion=pick.pick_criterion(link, task))
    depth = pick.pick_depth(link, task)
    with st.expander(_("More")):
        chosen = replace(chosen, limits=pick.pick_limits(link, depth))
        return pick_split(screen, task), chosen


def _own_choices(screen: Screen, task: Task) -> tree_choices.OwnChoices:
    """Take up a choice just made in the player, and read all those in the link."""
    entries = screen.link[settings.CHOICES]
    if event := screen.visitor.take_event("choose"):
        entries = tree_choices.after(event, entries, task.features)
    choices, unusable = tree_choices.choices_in(entries, task.features)
    if unusable:
        text = _("Your own split {entry} does not fit these features, and was dropped.")
        screen.notify(text.format(entry=unusable[0][:60]))
    screen.link[settings.CHOICES] = tuple(each for each in entries if each not in unusable)
    if not screen.link[settings.CHOICES]:
        screen.link.forget(settings.CHOICES)
    return tuple(choices.items())


def _report_ignored(screen: Screen, tree: Tree) -> None:
    reasons = {
        Ignored.NODE_STOPS: _("the node stops before there is anything to choose"),
        Ignored.NO_SUCH_FEATURE: _("there is no such feature"),
        Ignored.NOT_NUMERIC: _("that feature has no thresholds"),
        Ignored.NO_SPLIT: _("that feature cannot divide its rows within the size limits"),
        Ignored.BAD_THRESHOLD: _("that threshold leaves one side with too few rows"),
    }
    for node in tree.nodes:
        if node.override and node.override.ignored:
            text = _(
                "Your choice at node {number} is not used: {reason}. Undo it, or choose again."
            )
            screen.notify(text.format(number=node.index + 1, reason=reasons[node.override.ignored]))


def _describe_tree(run: TreeRun) -> None:
    names = Names(run.tree, run.everything)
    shares = sorted(
        zip(run.task.features, run.tree.feature_importances().tolist(), strict=True),
        key=lambda pair: -pair[1],
    )
    importances = [(name, Shaded(fixed(share), "#6247e5", share)) for name, share in shares]
    listed = [
        (when, names.prediction(leaf), amount(leaf.summary.weight))
        for when, leaf in islice(rules(names), MOST_RULES + 1)
    ]
    notes = [
        _("A feature’s importance is its share of the whole decrease in impurity."),
        _("Only the first {count} rules are listed.").format(count=MOST_RULES)
        if len(listed) > MOST_RULES
        else "",
    ]
    report.section(
        _("What the tree has learned"),
        notes,
        report.table(
            _("Feature importance"), [_("Feature"), _("share")], importances, "importances"
        ),
        report.table(_("Rules"), [_("if"), _("then"), _("rows")], listed[:MOST_RULES], "rules"),
    )
