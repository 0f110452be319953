"""Dealing each student a problem of their own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from algorithms import progress

from ..core.language import _
from ..core.practice.questions import Question
from ..core.tables.task import CannotRunError
from ..core.topic import Topic
from ..exercise import Exercise, by_hand
from .fields import Field, fields_of
from .roster import Student, loose

DRAWS = 8  # for a table that nobody else has


class Paper(NamedTuple):
    """What one student is set."""

    student: Student
    topic: Topic[Any, Any]
    link: str  # It holds the table, and opens the solution.
    instructions: Sequence[str]
    questions: Sequence[Question]
    fields: Sequence[list[Field]]  # for each question, its boxes in a quiz


def label(number: int) -> str:
    """Of a question, on the sheet and over its column, in every language."""
    return f"Q{number}"


def deal(topic: Topic[Any, Any], students: Sequence[Student], seed: str) -> Iterator[Paper]:
    """A table follows from the seed and the student's ID, so a latecomer changes no other."""
    if topic.assignment is None:
        raise CannotRunError(_("This page makes no problems. Use a run on /, /tree or /boosting."))
    taken: set[str] = set()
    for place, student in enumerate(students):
        with at_share(place / len(students)):
            problem = _draw(topic, f"{seed}/{loose(student.id)}", taken)
            exercise, (instructions, told) = Exercise(problem, {}), topic.assignment(problem.run)
        asked = [question for question in exercise.questions if question.key not in told]
        yield Paper(student, problem, exercise.link, instructions, asked, fields_of(asked))


def _draw(topic: Topic[Any, Any], seed: str, taken: set[str]) -> Topic[Any, Any]:
    for draw in range(DRAWS):
        try:
            problem = by_hand(topic, f"{seed}/{draw}")
        except CannotRunError:
            if not taken:  # Once one table has been found, a miss is only bad luck.
                raise
            continue
        if (table := problem.settings.source.table.frame.to_csv()) not in taken:
            taken.add(table)
            return problem
    text = _(
        "These columns and settings gave only {count} different tables. Give the features more "
        "values, or split the class."
    )
    raise CannotRunError(text.format(count=len(taken)))


@contextmanager
def at_share(done: float) -> Iterator[None]:
    """Report how far through the class the work is, and not how far through one student's run."""
    progress.report(done)
    watch = progress.watcher.get()
    watching = progress.watcher.set(watch and (lambda _own: watch(done)))
    try:
        yield
    finally:
        progress.watcher.reset(watching)
