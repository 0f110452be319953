"""The board of the Trees page: one step for each node, depth first."""

from collections.abc import Iterator

from ..language import _
from ..runs.followed_row import FollowedRow
from ..runs.tree import TreeRun
from ..working.numbers import fixed, short
from ..working.templates import Templates
from ..working.tree_names import Names
from ..working.tree_walk import walk
from .board import Json, board
from .recorded import recorded
from .tree_growth import Growth
from .tree_plane import Plane, outline, plane_features


def tree_board(run: TreeRun, position: dict[str, str], followed: FollowedRow | None = None) -> Json:
    say, steps = Templates(), len(run.tree.nodes)
    growth = Growth(run, say, position.get("feature", ""))
    features = plane_features(run.everything, [run.tree])
    plane = Plane(run.task, run.everything, features) if features else None
    regions = plane.regions(run.tree) if plane else []

    def frames_from(first: int) -> Iterator[Json]:
        for step, frame in enumerate(growth.frames_from(first), first):
            if plane:
                frame["panels"]["plane"] = {"step": step, "marks": [outline(regions[step])]}
            yield frame

    frames = recorded(steps, frames_from, position, range(steps))
    picture: Json = {
        "kind": "tree",
        "title": _("Tree"),
        "sheets": growth.sheets.drawn,
        "legend": growth.swatches,
    }
    tabs = {"rows": growth.rows.panel()}
    if plane:
        tabs["plane"] = plane.panel([mark for _region, mark in plane.growth(run.tree, regions)])
        if len(features) == len(run.task.features):
            tabs = {"plane": tabs["plane"], **tabs}
    if run.everything.numeric:
        tabs["thresholds"] = {"kind": "plot", "title": _("Thresholds")}
    tabs["path"], picture["lit"] = _path(say, growth.names, followed)
    tabs["choose"] = _chooser(run)
    columns = [
        {"picture": {"tree": picture}, "rows": tabs},
        {
            "scores": {"scores": growth.scores.panel()},
            "working": {"working": {"kind": "working", "title": _("Working"), "testid": "working"}},
        },
    ]
    shares = {"rows": 46 if run.tree.depth <= 2 else 33}  # A shallow tree leaves room for rows.
    jump = followed and {"reason": repr(followed), "step": max(picture["lit"])}
    return board("recorded", run.task, say, columns, frames) | {"shares": shares, "jump": jump}


def _path(
    say: Templates, names: Names, followed: FollowedRow | None
) -> tuple[Json, dict[int, float]]:
    """The panel that spells out the followed row's way, and how much of it reaches each node."""
    panel = {"kind": "working", "title": _("Follow a row"), "testid": "path"}
    if followed is None:
        hint = _(
            "Click a row under “Rows”, or pick or type one under “Follow a row” in the sidebar."
        )
        return panel | {"content": {"lines": [hint]}}, {}
    hops, heading, lines = walk(say, names, followed)
    content = {"heading": heading, "lines": lines}
    return panel | {"content": content, "attention": repr(followed)}, {
        hop.node: hop.weight for hop in hops
    }


def _chooser(run: TreeRun) -> Json:
    """The panel in which the user overrules the algorithm, and sees what that does."""
    measure = "RMSE" if run.tree.classes is None else _("accuracy")
    header = ["", _("leaves"), _("depth"), _("training {measure}"), _("test {measure}")]
    trees = {_("Yours"): run, run.tree.rules.name: run.own} if run.settings.choices else {}
    printed = short if run.tree.classes is None else fixed
    rows = [
        [name, str(each.tree.n_leaves), str(each.tree.depth), *map(printed, each.scores)]
        for name, each in trees.items()
    ]
    words = {
        "splitOn": _("Split this node on"),
        "at": _("at"),
        "apply": _("Split"),
        "leaf": _("Make a leaf"),
        "undo": _("Undo"),
        "reset": _("Undo all"),
        "stops": _("This node stops before there is anything to choose."),
    }
    comparison = (
        [[title.format(measure=measure) for title in header[: len(rows[0])]], *rows] if rows else []
    )
    return {
        "kind": "chooser",
        "title": _("Choose the split"),
        "features": run.task.features,
        "words": words,
        "comparison": comparison,
    }
