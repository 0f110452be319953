"""The table of answers: empty, and as it comes back from Excel or from a form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from data.grid import Row
from data.reading import Source
from data.reading.rows import read_rows
from data.writing import to_csv

from ..core.language import _
from ..core.link import quoted
from .papers import label
from .roster import MOST_STUDENTS, Student, loose

MOST_ROWS = 5 * MOST_STUDENTS
_QUESTION = re.compile(r"(?:q|question|问题|第)? ?(\d{1,3})(?:$|[ .:)、题])")
_ABOUT_A_STUDENT = re.compile(r"student|\bid\b|number|name|mail|学号|学生|姓名|编号|邮箱")
_FORMS_OWN = (["id", "start time"], ["id", "开始时间"])  # Its “ID” only counts the responses.


class Submission(NamedTuple):
    line: int
    who: str  # as it was typed
    students: list[Student]  # all that its cells name, the likeliest first
    is_sure: bool  # Whether the column that names most of the class names this student.
    answers: dict[int, str]  # by the questions' numbers


def empty_table(students: Sequence[Student], questions: int) -> bytes:
    table = pd.DataFrame(students, columns=[_("student"), _("name")])
    return to_csv(table.reindex(columns=[*table, *map(label, range(1, questions + 1))]))


def read_answers(source: Source, students: Sequence[Student]) -> tuple[list[Submission], list[str]]:
    """With notes of what was made of the columns."""
    head, rows = _headed(read_rows(source))
    numbers: dict[int, int] = {}
    for j, cell in enumerate(head):
        if found := _QUESTION.match(loose(cell)):
            numbers.setdefault(int(found[1]), j)
    others = [j for j in range(len(head)) if j not in numbers.values()]
    known = _by_id_or_name(students)
    naming = _naming(head, rows, others, known)
    submissions = []
    for line, cells, _after_blank in rows:
        first, *rest = said = [cells[j] for j in naming]
        names = [first, *(cell for cell in rest if not cell.isdigit())]  # It may be a group's.
        named = dict.fromkeys(known[name] for name in map(loose, names) if name in known)
        answers = {number: cells[j] for number, j in numbers.items() if cells[j]}
        who = next(filter(None, said), "")
        submissions.append(Submission(line, who, [*named], loose(first) in known, answers))
    unused = [head[j] or f"#{j + 1}" for j in others if j not in naming]
    notes = (
        [_("These columns were not used: {names}.").format(names=quoted(unused))] if unused else []
    )
    return submissions, notes


def _headed(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The headings are the first row that has the first question's, and a title may be above."""
    if len(rows) > MOST_ROWS:
        text = _("The table of answers has more than {most} rows. Mark it in parts.")
        raise ValueError(text.format(most=MOST_ROWS))
    for place, row in enumerate(rows[:10]):
        found = (_QUESTION.match(loose(cell)) for cell in row.cells)
        numbers = [int(each[1]) for each in found if each]
        if len(row.filled) > 1 and (numbers[:3] == [1, 2, 3] or "q1" in map(loose, row.cells)):
            return row.cells, [each for each in rows[place + 1 :] if each.cells != row.cells]
    raise ValueError(_("No columns of answers were found. Head them Q1, Q2 and so on."))


def _by_id_or_name(students: Sequence[Student]) -> dict[str, Student]:
    """A name will do if only one student has it. So will both together, as the sheet has them."""
    names = Counter(loose(each.name) for each in students)
    known = {loose(s.name): s for s in students if s.name and names[loose(s.name)] == 1}
    return known | {loose(text): s for s in students for text in (str(s), s.id)}


def _naming(
    head: list[str], rows: list[Row], columns: Iterable[int], known: dict[str, Student]
) -> list[int]:
    """The columns that say whose a row is, with that of the IDs first."""
    headings = [loose(cell) for cell in head]
    ids = {loose(each.id) for each in known.values()}

    def fit(j: int) -> tuple[int, int, int]:
        cells = {loose(row.cells[j]) for row in rows}
        return len(cells & ids), len(cells & known.keys()), j

    ranked = sorted((j for j in columns if j or headings[:2] not in _FORMS_OWN), key=fit)[::-1]
    headed = [j for j in ranked if _ABOUT_A_STUDENT.search(headings[j])]
    unheaded = [j for j in ranked[:1] if fit(j)[1]]
    if naming := headed if any(fit(j)[1] for j in headed) else unheaded or headed:
        return naming
    raise ValueError(_("No column says whose the answers are. Add one headed “student”."))
