"""QTI 1.2, as Canvas imports it: a quiz for each student, with a question for each number.

Canvas takes every range of a numerical question as right. So the slips cannot have ranges, and are
listed in the comment on a wrong answer.
"""

from collections.abc import Iterable, Iterator
from html import escape
from xml.etree.ElementTree import Element

from ..core.language import _
from ..core.numbers import short
from ..core.practice.questions import Question
from .fields import Field, element, how_to_answer, numeral, xml
from .papers import Paper, label
from .sheets import prompts, statement, title

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
RESPONSE = "response1"


def package(ident: str, quizzes: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The files of the zip, from each quiz's XML by its identifier."""
    paths = {name: f"{name}/{name}.xml" for name in quizzes}
    resources = (
        element("resource", element("file", href=path), identifier=name, type="imsqti_xmlv1p2")
        for name, path in paths.items()
    )
    schema = element("schema", "IMS Content"), element("schemaversion", "1.1.3")
    parts = element("metadata", *schema), element("organizations"), element("resources", *resources)
    yield "imsmanifest.xml", xml(element("manifest", *parts, identifier=ident, xmlns=PACKAGE))
    yield from zip(paths.values(), quizzes.values(), strict=True)


def quiz(ident: str, paper: Paper) -> str:
    opening = element("presentation", _html(f"{statement(paper)}<p>{how_to_answer()}</p>"))
    items = [_item(f"{ident}_0", _("Table"), "text_only_question", 0, [opening])]
    for number, asked in enumerate(
        zip(prompts(paper), paper.questions, paper.fields, strict=True), 1
    ):
        items += _items(f"{ident}_{number}", label(number), *asked)
    section = element("section", *items, ident="root_section")
    whole = element("assessment", section, ident=ident, title=f"{title(paper)} · {paper.student}")
    return xml(element("questestinterop", whole, xmlns=QTI))


def _items(
    ident: str, name: str, prompt: str, question: Question, boxes: list[Field]
) -> Iterator[Element]:
    if question.options:
        yield _item(ident, name, "multiple_choice_question", 1, _choice(prompt, question))
    for place, field in enumerate(boxes, 1):
        which = _("Give number {place} of the {count}.").format(place=place, count=len(boxes))
        parts = _numerical(f"{prompt}<br>{which}" if len(boxes) > 1 else prompt, field)
        yield _item(f"{ident}_{place}", name, "numerical_question", 1, parts)


def _item(ident: str, name: str, kind: str, points: int, parts: Iterable[Element]) -> Element:
    about = (
        element("qtimetadatafield", element("fieldlabel", key), element("fieldentry", value))
        for key, value in {"question_type": kind, "points_possible": str(points)}.items()
    )
    metadata = element("itemmetadata", element("qtimetadata", *about))
    return element("item", metadata, *parts, ident=ident, title=name)


def _choice(prompt: str, question: Question) -> Iterator[Element]:
    options = (
        element("response_label", _html(f"<p>{escape(option)}</p>"), ident=f"option{place}")
        for place, option in enumerate(question.options)
    )
    yield _asking(prompt, "response_lid", element("render_choice", *options))
    yield _scoring(*(_right(_test("varequal", f"option{place}")) for place in question.value))


def _numerical(prompt: str, field: Field) -> Iterator[Element]:
    box = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
    yield _asking(prompt, "response_str", box)
    value, margin, _feedback = field.right
    ends = _test("vargte", numeral(value - margin)), _test("varlte", numeral(value + margin))
    right = _right(element("or", _test("varequal", numeral(value)), element("and", *ends)))
    if not field.slips:
        yield _scoring(right)
        return
    show = element("displayfeedback", feedbacktype="Response", linkrefid="general_incorrect_fb")
    yield _scoring(right, element("respcondition", element("conditionvar", element("other")), show))
    comment = _html(_slips(field))
    yield element("itemfeedback", element("flow_mat", comment), ident="general_incorrect_fb")


def _slips(field: Field) -> str:
    values: dict[str, list[str]] = {}
    for each in field.slips:
        values.setdefault(each.feedback, []).append(short(each.value))
    text = _("If you got {value}: {slip}")
    lines = (text.format(value=", ".join(own), slip=slip) for slip, own in values.items())
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def _html(html: str) -> Element:
    return element("material", element("mattext", f"<div>{html}</div>", texttype="text/html"))


def _asking(prompt: str, kind: str, box: Element) -> Element:
    response = element(kind, box, ident=RESPONSE, rcardinality="Single")
    return element("presentation", _html(prompt), response)


def _test(kind: str, value: str) -> Element:
    return element(kind, value, respident=RESPONSE)


def _right(test: Element) -> Element:
    score = element("setvar", "100", action="Set", varname="SCORE")
    return element("respcondition", element("conditionvar", test), score, **{"continue": "No"})


def _scoring(*conditions: Element) -> Element:
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return element("resprocessing", element("outcomes", score), *conditions)
