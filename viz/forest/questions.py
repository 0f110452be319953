"""Questions on the followed row: the forest's answer, and that of the trees that left it out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core.language import _
from ..core.practice.questions import Hand, Question
from ..core.practice.terms import Term, number, total
from .ballot import Ballot

TOLERANCE = 0.002  # as a share of the answer


def questions(ballot: Ballot) -> Iterator[Question]:
    for step in range(1, len(ballot.answers)):
        yield _question(ballot, step, out_of_bag=False)
        if len(ballot.draws) and not ballot.draws[step]:
            yield _question(ballot, step, out_of_bag=True)


def _question(ballot: Ballot, step: int, out_of_bag: bool) -> Question:
    def work(hand: Hand) -> Term:
        cast = ballot.cast(step, out_of_bag and hand.slip != "denominator")
        if not ballot.classes:
            return total(map(number, cast)) / len(cast)
        counts = np.bincount(cast)
        return Term(np.flatnonzero(counts == counts.max()), ballot.tally(cast))

    prompt = _("After tree {count}: what is the forest’s answer for row {row}?")
    rule = _("The class with the most votes.") if ballot.classes else _("The mean of the answers.")
    slips = {}
    if out_of_bag:
        prompt = _("After tree {count}: what is the out-of-bag answer for row {row}?")
        rule += " " + _("Only the trees that left the row out take part.")
        slips = {"denominator": _("You counted every tree, also those that drew this row.")}
    value: Any = work(Hand()).value
    return Question(
        f"{step + 1}/{'out-of-bag' if out_of_bag else 'answer'}",
        prompt.format(count=step + 1, row=ballot.number),
        value,
        work,
        rule,
        {"step": str(step)},
        slips,
        0.0 if ballot.classes else TOLERANCE * abs(value),
        tuple(map(str, ballot.classes or ())),
        label=_("out of bag") if out_of_bag else _("answer"),
        panels={"votes": True, "tree": True},
    )
