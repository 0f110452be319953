"""Which of several neurons a position is about."""

import pytest

from tests.boards import board_of, scene_of, steps_of
from viz.exercise import exercise
from viz.view import show

RUN = {"data": "iris", "epochs": 3}


@pytest.mark.parametrize(
    ("position", "name"),
    [
        ({}, "versicolor"),
        ({"step": "2"}, "setosa"),
        ({"step": "2", "focus": "rose"}, "setosa"),
        ({"step": "2", "focus": "virginica"}, "virginica"),
    ],
)
def test_the_player_the_exports_the_questions_and_the_link_agree(position, name, tmp_path):
    [steps] = steps_of([board_of(scene_of(**RUN)), position])
    assert steps[1]["sentence"].startswith(f"{name} against the rest")
    (view := show("/", **RUN, **position)).save(tmp_path / "solution.md")
    assert f"{name} vs rest" in (tmp_path / "solution.md").read_text(encoding="utf-8")
    assert f"focus={name}" in view.link
    first = exercise("/", **RUN, **position).questions[0]
    assert f"for {name} against" in first.prompt
    assert first.position["focus"] == name
