"""Folders in the first format, with marks worked out by hand. Never write these files again."""

import csv
from pathlib import Path

import pytest

from viz.commands import mark

STORED = Path(__file__).with_name("homework")
OK, BAD, OWN = "correct", "incorrect", "carried"
MARKS = {
    # 1 has 6 yes and 6 no, and takes ln 2 = 0.693 for 1 bit. Less 0.804 that is −0.111. Their 0.9
    # for light is no slip, but beats 0.592. 2 has 8 yes and 4 no: soil leaves 5/12 · 0.971 = 0.405,
    # and below it light leaves 3/5 · 0.918 = 0.551, which they take from the root's 0.918.
    "tree": [
        ("1", "6", "8", "Q1 log-base", [BAD, OWN, OK, OK, OK, OK, BAD, OWN]),
        (
            *("2", "4", "8", "Q2 not-subtracted; Q6 root-impurity"),
            [OK, BAD, OK, "blank", OK, BAD, "not marked: about one", OK],
        ),
        ("3", "0", "8", "", ["blank"] * 8),
        ("99", "", "", "", ["not marked: 1", ""]),
    ],
    # (0.3, −0.3, −0.2) misses (2, 0), and the update leaves the bias. Then (2, 4) has z = −0.3.
    "neuron": [("1", "5", "36", "Q3 bias", [OK, OK, BAD, OWN, OK, OWN, "blank"])],
    # ε = 1/8 and α = ln 7, which they halve. Their Z is 0.125 · 2.646 + 0.875 = 1.206.
    "boosting": [("1", "5", "8", "Q2 alpha", [OK, BAD, OWN, OK, OK, OK, "blank"])],
}


@pytest.mark.parametrize("name", MARKS)
def test_a_stored_folder_is_marked_as_it_was(name, tmp_path):
    folder, marks = STORED / name, tmp_path / "marks.csv"
    assert mark.main([str(folder), str(folder / "answers.csv"), "-o", str(marks)]) == 0
    rows = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
    for row, (*totals, verdicts) in zip(rows, MARKS[name], strict=True):
        assert [row[column] for column in ("student", "mark", "out of", "slips")] == totals
        assert [row[f"Q{n + 1}"] for n in range(len(verdicts))] == verdicts
