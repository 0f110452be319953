"""Moodle XML: for each student one embedded-answer question, which Moodle also calls cloze."""

import re
from collections.abc import Iterable
from html import escape
from xml.etree.ElementTree import Element

from ..core.practice.questions import Question
from .fields import Field, Near, element, how_to_answer, numeral, xml
from .papers import Paper
from .sheets import prompts, statement


def quiz(category: str, questions: Iterable[Element]) -> str:
    path = element("category", element("text", f"$course$/top/{category}"))
    return xml(element("quiz", element("question", path, type="category"), *questions))


def cloze(paper: Paper) -> Element:
    """Only its name says whose it is, so Moodle may as well deal the questions at random."""
    lines = (
        f"<p>{_outside(prompt)}<br>{' ; '.join(map(_numerical, boxes)) or _choice(question)}</p>"
        for prompt, question, boxes in zip(
            prompts(paper), paper.questions, paper.fields, strict=True
        )
    )
    text = f"{_outside(statement(paper))}<p>{how_to_answer()}</p>{''.join(lines)}"
    return element(
        "question",
        element("name", element("text", escape(str(paper.student), quote=False))),
        element("questiontext", element("text", text), format="html"),
        type="cloze",
    )


def _choice(question: Question) -> str:
    options = (
        ("=" if place in question.value else "%0%") + _inside(option)
        for place, option in enumerate(question.options)
    )
    return f"{{1:MULTICHOICE:{'~'.join(options)}}}"


def _numerical(field: Field) -> str:
    """Moodle takes the first range that fits."""

    def written(near: Near) -> str:
        return f"{numeral(near.value)}:{numeral(near.margin)}"

    slips = "".join(f"~%0%{written(each)}#{_inside(each.feedback)}" for each in field.slips)
    return f"{{1:NUMERICAL:={written(field.right)}{slips}}}"


def _outside(html: str) -> str:
    """A brace in a name must not open a box."""
    return html.replace("{", "&#123;")


def _inside(text: str) -> str:
    """Moodle splits a box at its signs, then decodes entities, and shows the result as HTML.

    A backslash would not do, since Moodle leaves the one before a `~` standing.

    >>> _inside("a~<b")
    'a&#126;&#38;lt;b'
    """
    return re.sub(r"[&~#{}\\]", lambda sign: f"&#{ord(sign[0])};", escape(text, quote=False))
