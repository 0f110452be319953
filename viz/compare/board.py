"""The board of the Compare page: three trees grow side by side above their scores for the root."""

from collections.abc import Iterator, Sequence

from ..core.board import Json, board, panel_of, swatches, working_panel
from ..core.language import _
from ..core.recorded import recorded
from ..core.templates import Templates
from ..trees.board.growth import rules_in_symbols
from ..trees.board.scores import Scores, in_table_order
from ..trees.board.sheets import Sheets
from ..trees.names import Names
from ..trees.notation import Precision
from ..trees.run import TreeRun
from ..trees.working.formulas import NodeWorking
from .disagreement import disagreement

SMALLEST_SCALE = 0.62  # Three trees share the width, so each may shrink more than one alone.


def compare_board(runs: Sequence[TreeRun], position: dict[str, str]) -> Json:
    say, task = Templates(), runs[0].task
    names = [run.names(run.tree) for run in runs]
    sheets = [Sheets(each, swatches(task)) for each in names]
    given = disagreement(say, *names)
    sentence = list(given)
    if (split := runs[0].tree.root.split) and names[0].names_rows(split):
        text = _("A column that names each row gains everything, and predicts nothing.")
        sentence.insert(1, say(text))
    steps = max(len(run.tree.nodes) for run in runs)

    def tree_at(step: int, drawing: Sheets) -> Json:
        last = len(drawing.nodes) - 1
        return {
            "sheet": drawing.showing(step if step <= last else 0),
            "grown": step,
            "overview": step >= last,
            "active": step if step <= last else None,
        }

    def question(step: int) -> Json:
        """After the first step the roots are known, and the sentence and the scores are of them."""
        panels: Json = {}
        for k, drawing in enumerate(sheets):
            is_over = step >= len(drawing.nodes)
            panels[f"tree{k}"] = tree_at(step, drawing) | {"grown": step - 1, "overview": is_over}
            panels |= {f"scores{k}": True, f"working{k}": True} if step else {}
        return {"sentence": given if step else [], "panels": panels}

    def frames_from(first: int) -> Iterator[Json]:
        for step in range(first, steps):
            yield {
                "place": "." * min(step, 200),
                "counter": say(_("node {number} of up to {count}"), number=step + 1, count=steps),
                "sentence": sentence,
                "question": question(step),
                "panels": {f"tree{k}": tree_at(step, drawing) for k, drawing in enumerate(sheets)},
            }

    frames = recorded(steps, frames_from, position, range(steps))
    columns = []
    for k, (each, drawing) in enumerate(zip(names, sheets, strict=True)):
        title = each.tree.rules.name
        tree = panel_of("tree", title, heading=title, sheets=drawing.drawn, legend=swatches(task))
        tree |= {"smallest": SMALLEST_SCALE, "largest": 1.1}
        columns.append({"picture": {f"tree{k}": tree}, f"root{k}": _root(say, each, k)})
    return board("recorded", task, say, columns, frames)


def _root(say: Templates, names: Names, k: int) -> dict[str, Json]:
    root, scores = names.tree.root, Scores(names, to_compare=True)
    printed = Precision.at(names.scoring, root, root.candidates)
    listed, taken = in_table_order(root, root.candidates)
    content = scores.content(root, listed, printed)
    for row in content["rows"]:
        del row["pick"]
    working = NodeWorking(say, names, root, printed)
    lines = working.content(listed[taken]) if listed else {"lines": working.of_node()}
    return {
        f"scores{k}": scores.panel() | {"title": _("Scores at the root"), "content": content},
        f"working{k}": working_panel(content=lines, question=rules_in_symbols(say, names)),
    }
