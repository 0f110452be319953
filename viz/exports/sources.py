"""A board's source, and the steps of a `recorded` one."""

from typing import Any

import orjson

from ..core.board import Json, to_json
from ..core.language import _
from ..core.link import Link
from ..core.tinkering.boards import board_of
from ..core.topic import Topic
from .linear_steps import LinearSteps
from .steps import Steps

MOST_ROWS_FOR_ALL_TABS = 2000


class RecordedSteps(Steps):
    def __init__(self, board: Json, position: Link) -> None:
        super().__init__(board, position)
        self.count = self.run["steps"]

    def holds(self, step: int) -> bool:
        return bool(0 <= step - self.run["first"] < len(self.run["frames"]))

    def frame(self, step: int, pick: int | None = None) -> Json:
        frame: Json = self.run["frames"][step - self.run["first"]]
        if not (picks := frame.get("picks")):
            return frame
        own, panels = picks[frame.get("pick", 0) if pick is None else pick], frame["panels"]
        for name, content in (picks[own["like"]] | own if "like" in own else own).items():
            panels = panels if name == "like" else panels | {name: panels.get(name, {}) | content}
        return frame | {"panels": panels}

    def left_out(self) -> str:
        if len(held := self.held()) == self.count:
            return ""
        note = _(
            "This run is too long for one file, which holds the steps from “{first}” to "
            "“{last}”. For another part, go there in Splitstep and export again."
        )
        return note.format(first=self.counter(held[0]), last=self.counter(held[-1]))


def steps_of(topic: Topic[Any, Any], position: Link, also: Link | None = None) -> Steps:
    """From the first step if a board reaches from there to the position, or else around it.

    `also` is what else to ask of the board, as the player does when it fetches.
    """

    def around(place: Link) -> Steps:
        # As the player gets it, with every tuple a list and every key a text.
        board = orjson.loads(to_json(board_of(topic, (also or {}) | place)))
        return (LinearSteps if board["source"] == "linear" else RecordedSteps)(board, position)

    steps = around(position | {"step": "0"})
    return steps if steps.holds(steps.present) else around(position)


def for_a_file(topic: Topic[Any, Any]) -> Link:
    """No server will send more: so more steps, and the tabs that wait to be opened."""
    is_quick = len(topic.settings.task.y) <= MOST_ROWS_FOR_ALL_TABS
    return {"file": "1"} | ({"errors": "1"} if is_quick else {})
