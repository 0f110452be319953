"""The board of the Compare page: three trees grow side by side, above their scores."""

from collections.abc import Iterator, Sequence
from functools import cache

from algorithms.trees import Node

from ..core.board import Json, board, panel_of, swatches, working_panel
from ..core.language import _
from ..core.recorded import recorded
from ..core.templates import Phrase, Templates
from ..trees.board.growth import rules_in_symbols
from ..trees.board.scores import Scores, in_table_order
from ..trees.board.sheets import Room, Sheets, outline_key
from ..trees.names import Names
from ..trees.notation import Precision
from ..trees.run import TreeRun
from ..trees.working.formulas import NodeWorking
from .differences import Differences
from .disagreement import disagreement

ROOM = Room(352, 340)  # Three trees share the width.


def compare_board(runs: Sequence[TreeRun], position: dict[str, str]) -> Json:
    say, task = Templates(), runs[0].task
    names = [run.names(run.tree) for run in runs]
    sheets = [Sheets(each, swatches(task), ROOM) for each in names]
    if "whole" in position:  # for a picture to be saved
        for drawing in sheets:
            drawing.whole()
    differences = Differences.among(runs)
    given = [*disagreement(say, *names), *differences.cuts_at_root(say)]
    sentence = list(given)
    if (split := runs[0].tree.root.split) and names[0].names_rows(split):
        text = _("A column that names each row gains everything, and predicts nothing.")
        sentence.insert(1, say(text))
    steps = max(len(run.tree.nodes) for run in runs)

    def said(step: int, of_roots: list[Phrase]) -> list[Phrase]:
        """A difference stays on show until the next."""
        latest = differences.latest(step)
        return differences.sentence(say, latest) if latest else of_roots

    @cache
    def numbers(latest: int) -> Json:
        """The scores and the working at the nodes that the sentence is first about."""
        roots = {k: each.tree.root for k, each in enumerate(names)}
        nodes = differences.by_step[latest][0] if latest else roots
        return {
            f"{panel}{k}": content
            for k, each in enumerate(names)
            for panel, content in _numbers(say, each, nodes.get(k)).items()
        }

    def tree_at(step: int, k: int) -> Json:
        is_growing = step < len(sheets[k].nodes)
        differing = differences.nodes(step, k)
        is_new = differing and step in differences.by_step
        shown = differing[0] if is_new else step if step < len(sheets[k].nodes) - 1 else 0
        return {
            "sheet": sheets[k].showing(shown),
            "grown": step,
            "overview": step >= len(sheets[k].nodes) - 1,
            "active": step if is_growing else None,
            "differing": differing,
        }

    def question(step: int) -> Json:
        """The words and the numbers stay those of the step before."""
        panels = dict(numbers(differences.latest(step - 1))) if step else {}
        for k, drawing in enumerate(sheets):
            is_over = step >= len(drawing.nodes)
            panels[f"tree{k}"] = {
                "sheet": drawing.showing(0 if is_over else step),
                "grown": step - 1,
                "overview": is_over,
                "active": None if is_over else step,
            }
        return {"sentence": said(step - 1, given) if step else [], "panels": panels}

    def frames_from(first: int) -> Iterator[Json]:
        for step in range(first, steps):
            yield {
                "place": "." * min(step, 200),
                "counter": say(_("node {number} of up to {count}"), number=step + 1, count=steps),
                "sentence": said(step, sentence),
                "question": question(step),
                "panels": {f"tree{k}": tree_at(step, k) for k in range(len(runs))}
                | numbers(differences.latest(step)),
            }

    frames = recorded(steps, frames_from, position, range(steps))
    columns = []
    for k, (each, drawing) in enumerate(zip(names, sheets, strict=True)):
        title = each.tree.rules.name
        legend = swatches(task) + [outline_key(_("differs"))] * (k == 0)
        tree = panel_of("tree", title, heading=title, sheets=drawing.drawn, legend=legend)
        under = {
            f"scores{k}": Scores(each, to_compare=True).panel(),
            f"working{k}": working_panel(question=rules_in_symbols(say, each)),
        }
        columns.append({"picture": {f"tree{k}": tree | {"largest": 1.25}}, f"root{k}": under})
    return board("recorded", task, say, columns, frames)


def _numbers(say: Templates, names: Names, node: Node | None) -> dict[str, Json]:
    if node is None:
        text = _("This tree has no node with just these rows.")
        return {"scores": {"rows": [], "footer": text}, "working": {"lines": [text]}}
    printed = Precision.at(names.scoring, node, node.candidates)
    listed, taken = in_table_order(node, node.candidates)
    scores = Scores(names, to_compare=True).content(node, listed, printed)
    for row in scores["rows"]:
        del row["pick"]
    place = _("Under {condition}.").format(condition=names.way_in(node))
    place = place if node.depth else _("At the root.")
    scores["footer"] = f"{place} {scores['footer']}".strip()
    working = NodeWorking(say, names, node, printed)
    lines = working.content(listed[taken]) if listed else {"lines": working.of_node()}
    return {"scores": scores, "working": lines}
