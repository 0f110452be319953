"""Marking a class. Every row of answers and every student gets a line, whatever is wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from data.reading import Source

from ..core.language import _
from ..core.practice.marking import Verdict, check, read
from ..core.practice.questions import SLIPS, Question
from .answers import Submission, read_answers
from .dates import typed_as
from .papers import at_share, label
from .record import Entry, Record
from .roster import Student


class Line(NamedTuple):
    student: Student
    typed: dict[int, str]  # by the questions' numbers
    verdicts: dict[int, Verdict]  # none for an unknown student
    notes: list[str]


class Marks(NamedTuple):
    table: pd.DataFrame
    summary: pd.DataFrame
    notes: list[str]  # all that the lecturer should look at


def mark(record: Record, source: Source) -> Marks:
    submissions, notes = read_answers(source, [entry.student for entry in record.entries])
    lines: list[Line] = []
    for place, entry in enumerate(record.entries):
        with at_share(place / len(record.entries)):
            lines += _lines(entry, [s for s in submissions if s.students[:1] == [entry.student]])
    latest = list({line.student: line for line in lines}.values())
    for each in (each for each in submissions if not each.students):
        text = _("Unknown student on line {line}, not marked. Correct the ID and mark again.")
        lines.append(Line(Student(each.who), each.answers, {}, [text.format(line=each.line)]))
    notes += [f"{line.student}: {' '.join(line.notes)}" for line in lines if line.notes]
    count = max(len(entry.asked) for entry in record.entries)
    return Marks(pd.DataFrame([_row(line, count) for line in lines]), _summary(latest), notes)


def _lines(entry: Entry, submissions: Sequence[Submission]) -> Iterator[Line]:
    questions = entry.questions()
    if not submissions:
        blank = _marked(entry, questions, {})
        yield blank._replace(notes=[_("Missing from the table of answers.")])
    for place, each in enumerate(submissions, 1):
        line = _marked(entry, questions, each.answers)
        if len(submissions) > 1:
            text = _("Repeated: this is row {place} of {count}, on line {line}.")
            line.notes.insert(0, text.format(place=place, count=len(submissions), line=each.line))
        if each.students[1:]:
            text = _("Line {line} also names {other}. Check whose it is.")
            line.notes.insert(0, text.format(line=each.line, other=each.students[1]))
        elif not each.is_sure:
            text = _("Line {line} has “{who}”, and was matched by another column.")
            line.notes.insert(0, text.format(line=each.line, who=each.who))
        yield line


def _marked(entry: Entry, questions: Sequence[Question], typed: dict[int, str]) -> Line:
    keys, notes = {number: each.key for number, each in enumerate(entry.asked, 1)}, []
    answers = {key: typed.get(number, "") for number, key in keys.items()}
    by_key = {question.key: question for question in questions}
    for number, key in keys.items():
        if reading := _undated(by_key[key], questions, answers):
            text = _("{question}: the date “{cell}” was read as {number}.")
            notes.append(text.format(question=label(number), cell=answers[key], number=reading))
            answers[key] = reading
    checked = check(questions, answers)
    verdicts = {number: checked[key] for number, key in keys.items()}
    lists = {
        _("Blank: {questions}."): [n for n in keys if n not in typed],
        _("Cannot be read: {questions}."): [
            n for n in keys if n in typed and verdicts[n].right is None
        ],
        _("Not on this student’s sheet: {questions}."): [n for n in typed if n not in keys],
    }
    notes += [t.format(questions=", ".join(map(label, own))) for t, own in lists.items() if own]
    return Line(entry.student, typed, verdicts, notes if typed else [_("Every answer is blank.")])


def _undated(question: Question, questions: Sequence[Question], answers: dict[str, str]) -> str:
    """A date does not say which number came first, so the student has the benefit of the doubt."""
    cell = answers[question.key]
    if question.options or np.size(question.value) > 1 or read(question, cell):
        return ""

    def merit(reading: str) -> bool:
        return bool(check(questions, answers | {question.key: reading})[question.key].right)

    return max(typed_as(cell), key=merit, default="")


def _row(line: Line, count: int) -> dict[str, object]:
    verdicts = line.verdicts
    right = sum(bool(each.right) for each in verdicts.values())
    wrong = {number: each for number, each in verdicts.items() if each.right is False}
    slips = (f"{label(n)} {' / '.join(each.slips)}" for n, each in wrong.items() if each.slips)
    return {
        _("student"): line.student.id,
        _("name"): line.student.name,
        _("mark"): right if verdicts else None,
        _("out of"): len(verdicts) or None,
        _("per cent"): round(100 * right / len(verdicts), 1) if verdicts else None,
        _("notes"): " ".join(line.notes),
        _("slips"): "; ".join(slips),
        **{label(number): _outcome(line, number) for number in range(1, count + 1)},
        _("feedback"): " ".join(f"{label(n)}: {each.sentence}" for n, each in wrong.items()),
    }


def _outcome(line: Line, number: int) -> str:
    """A word for the verdict. What could not be marked is kept as it was typed."""
    verdict, typed = line.verdicts.get(number), line.typed.get(number, "")
    if verdict is None or verdict.right is None:
        unmarked = _("not marked: {typed}").format(typed=typed)
        return unmarked if typed else _("blank") if verdict else ""
    return _("carried") if verdict.carried else _("correct") if verdict.right else _("incorrect")


def _summary(lines: Sequence[Line]) -> pd.DataFrame:
    """The commonest first. An answer that two slips fit counts for both."""
    made = [
        [slip for v in line.verdicts.values() if v.right is False for slip in v.slips or [""]]
        for line in lines
    ]
    answers = Counter(slip for own in made for slip in own)
    students = Counter(slip for own in made for slip in set(own))
    order = sorted(answers, key=lambda slip: (not slip, -students[slip], -answers[slip], slip))
    other = _("Wrong, with no slip that we know")
    rows = [(s, _(SLIPS[s]) if s else other, students[s], answers[s]) for s in order]
    return pd.DataFrame(rows, columns=[_("code"), _("slip"), _("students"), _("answers")])
