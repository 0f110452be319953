"""Whether an answer is right, follows from an earlier one, or shows a slip."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import numpy as np

from ..language import _, ngettext
from .answers import numbers_in, option_in
from .questions import SLIPS, Hand, Question
from .terms import Term

NOISE = 1e-9
COARSE = 0.2  # A whole number stands for a rounded one only if it is off by less than this share.
TELLING = 0.005  # An answer with fewer places than this fits too much to be evidence of a slip.


class Calculation(NamedTuple):
    label: str
    stretches: list[tuple[str, bool]]  # each with whether it is one that differs

    def __str__(self) -> str:
        marked = (f"«{text}»" if differs else text for text, differs in self.stretches)
        return f"{self.label}: {' '.join(marked)}"


@dataclass(frozen=True)
class Verdict:
    """`right` is None for an answer that is blank or cannot be read. A carried one is right."""

    right: bool | None
    sentence: str
    slips: tuple[str, ...] = ()
    carried: bool = False
    calculations: tuple[Calculation, ...] = ()

    @property
    def slip(self) -> str | None:
        """The code of the first slip that fits."""
        return self.slips[0] if self.slips else None

    @property
    def message(self) -> str:
        return "\n".join([self.sentence, *map(str, self.calculations)])


class Answer(NamedTuple):
    question: Question
    value: Any
    doubt: Any

    def fits(self, wanted: Any, most_doubt: float = np.inf) -> bool:
        if self.question.options:
            return bool(self.value[0] in wanted)
        is_rough = (self.doubt >= 0.5) & (self.doubt > COARSE * np.abs(self.value))
        doubt = np.where(is_rough | (self.doubt > most_doubt) | (self.value == 0), 0, self.doubt)
        slack = np.maximum(doubt, self.question.tolerance) + NOISE * np.abs(wanted)
        return bool(np.all(np.abs(self.value - wanted) <= slack * (1 + NOISE)))


class Marker:
    """One student's answers, in the run's order. Later ones may build on an earlier error."""

    def __init__(self) -> None:
        self.literal: dict[str, Any] = {}
        self.own: dict[str, Any] = {}  # The same, but a right answer counts with all its places.
        self.implied: dict[str, Any] = {}
        self.has_strayed = False

    def judge(self, question: Question, typed: object) -> Verdict:
        if (answer := read(question, typed)) is None:
            return _unread(question, typed)
        if answer.fits(question.value):
            return _right(answer)
        hands = [Hand("", self.own, self.implied), Hand("", self.literal, self.implied)]
        return _carried(answer, hands) or _wrong(answer, hands[:1] + [Hand()] * self.has_strayed)

    def note(self, question: Question, typed: object) -> None:
        """The student goes on with this answer, or with none."""
        key = question.key
        if answer := read(question, typed):
            is_right = answer.fits(question.value)
            self.own[key] = question.value if is_right else answer.value
            self.literal[key] = answer.value
            self.has_strayed |= not is_right
        elif self.has_strayed:
            self.implied[key] = question.work(Hand("", self.own, self.implied)).value


def check(questions: Sequence[Question], answers: Mapping[str, object]) -> dict[str, Verdict]:
    """A verdict for each answer. An error is counted once."""
    verdicts: dict[str, Verdict] = {}
    marker = Marker()
    for question in questions:
        if len(verdicts) == len(answers):
            break
        if question.key in answers:
            verdicts[question.key] = marker.judge(question, answers[question.key])
        marker.note(question, answers.get(question.key))
    return verdicts


def read(question: Question, typed: object) -> Answer | None:
    if question.options:
        place = None if typed is None else option_in(str(typed), question.options)
        return None if place is None else Answer(question, np.array([place]), 0)
    if isinstance(typed, list | tuple | np.ndarray):
        typed = "; ".join(map(str, typed))
    if typed is None or not (found := numbers_in(str(typed), np.size(question.value))):
        return None
    values, doubts = (each.reshape(np.shape(question.value)) for each in np.array(found).T)
    return Answer(question, values, doubts)


def slipped(question: Question, hand: Hand | None = None) -> Iterator[tuple[str, Term]]:
    """What each of a question's slips gives, unless that is the right answer after all."""
    hand = hand or Hand()
    right = Answer(question, question.work(hand).value, 0.0)
    for slip in sorted(question.slips, key=lambda slip: list(SLIPS).index(code_of(slip))):
        term = question.work(Hand(slip, hand.written, hand.implied))
        if np.isfinite(term.value).all() and not right.fits(term.value):
            yield slip, term


def code_of(slip: str) -> str:
    return slip.partition("/")[0]


def _unread(question: Question, typed: object) -> Verdict:
    if typed is None or not str(typed).strip():
        return Verdict(None, _("There is no answer yet."))
    if question.options:
        text = _("That is none of these: {options}.").format(options=", ".join(question.options))
        return Verdict(None, text)
    text = ngettext(
        "That cannot be read. Type {count} number, such as 0.25 or 1/4.",
        "That cannot be read. Type {count} numbers with commas between, such as 0, −1, 1/2.",
        count := np.size(question.value),
    )
    return Verdict(None, text.format(count=count))


def _right(answer: Answer) -> Verdict:
    question = answer.question
    if question.options and answer.value[0] != question.value[0]:
        text = _("Right. It ties with {other}, which comes first and so is used from here on.")
        return Verdict(True, text.format(other=question.answer))
    return Verdict(True, _("Right."))


def _carried(answer: Answer, hands: list[Hand]) -> Verdict | None:
    question = answer.question
    for hand in hands:
        if hand.written and answer.fits((term := question.work(hand)).value):
            text = _("Right, given your own earlier value, so no error is counted here.")
            return Verdict(True, text, carried=True, calculations=_beside(question, [term], Hand()))
    return None


def _wrong(answer: Answer, hands: list[Hand]) -> Verdict:
    """The slip may have been made on the student's own earlier values, or on the right ones."""
    question = answer.question
    most_doubt = max(TELLING, 5 * question.tolerance) * (1 + NOISE)
    for hand in hands:
        fitting: dict[str, tuple[str, Term]] = {}
        for slip, term in slipped(question, hand):
            if answer.fits(term.value, most_doubt):
                fitting.setdefault(code_of(slip), (question.slips[slip], term))
        if fitting:
            said, terms = zip(*fitting.values(), strict=True)
            opening = [_("More than one slip gives this answer.")] if len(said) > 1 else []
            calculations = _beside(question, terms, hand)
            return Verdict(False, " ".join([*opening, *said]), tuple(fitting), False, calculations)
    if question.options:
        text = _("That is not right. Compare these: {values}")
        return Verdict(False, text.format(values=question.work(hands[0]).text))
    text = _("That is not right, and no slip that we know gives it.")
    if smaller := question.smaller():
        text += " " + _("Check this smaller step first: {step}").format(step=smaller)
    return Verdict(False, text)


def _beside(question: Question, theirs: Sequence[Term], hand: Hand) -> tuple[Calculation, ...]:
    def words(term: Term) -> list[str]:
        return (term.text if question.options else str(term)).split()

    ours = words(question.work(hand))
    yours = [Calculation(_("Your way"), _marked(words(each), ours)) for each in theirs]
    return *yours, Calculation(_("Correct"), _marked(ours, words(theirs[0])))


def _marked(words: list[str], others: list[str]) -> list[tuple[str, bool]]:
    changes = SequenceMatcher(None, words, others, autojunk=False).get_opcodes()
    return [(" ".join(words[a:b]), kind != "equal") for kind, a, b, _c, _d in changes if a < b]
