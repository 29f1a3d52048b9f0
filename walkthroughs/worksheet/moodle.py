"""A question bank in Moodle XML: a category for each skill, to draw a quiz's random questions from."""

import html
from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ufpm_core.model.numbers import show
from walkthroughs.practice import SKILLS, Question, questions_of
from walkthroughs.worksheet.variant import Variant

_EACH_SKILL = 2
_NOTATION = " The {d,c}-projected tree is the one reached by projecting on d and then on c."
# The classes are those of Moodle's themes; a style on each cell would make the file several times as large.
_TABLE = 'class="table table-bordered table-sm w-auto text-center" border="1" cellpadding="6"'


def bank(variants: Sequence[Variant], title: str) -> bytes:
    quiz = Element("quiz")
    asked = [(variant, question) for variant in variants for question in chosen(variant)]
    for skill, name in SKILLS.items():
        if own := [(variant, question) for variant, question in asked if question.skill == skill]:
            category = SubElement(quiz, "question", type="category")
            # With no $course$ in front, the path is taken within whichever bank the file is imported into.
            _text(category, "category", f"top/UFPM Lab/{title}/{name}")
            quiz.extend(_question(variant, question) for variant, question in own)
    indent(quiz)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(quiz, "unicode").encode() + b"\n"


def chosen(variant: Variant) -> Iterator[Question]:
    """For each skill, the questions that tell most mistakes apart. No two have the same answer."""
    questions = [q for q in questions_of(variant.walkthrough) if q.kind == "number" or q.mistakes]
    for skill in SKILLS:
        by_answer: dict[str, Question] = {}
        for question in sorted(questions, key=lambda q: (-len(q.mistakes), -q.step)):
            if question.skill == skill:
                by_answer.setdefault(question.text, question)
        yield from list(by_answer.values())[:_EACH_SKILL]


def _text(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = words
    return element


def _paragraph(words: str) -> str:
    return f"<p>{html.escape(words, quote=False)}</p>"


def _question(variant: Variant, question: Question) -> Element:
    numerical = question.kind == "number"
    element = Element("question", type="numerical" if numerical else "multichoice")
    _text(element, "name", f"{variant.name}: {question.prompt}")
    _text(element, "questiontext", _statement(variant, question), format="html")
    _text(element, "generalfeedback", _paragraph(question.solution), format="html")
    SubElement(element, "defaultgrade").text = "1"
    (_add_numbers if numerical else _add_choices)(element, question)
    _text(SubElement(element, "tags"), "tag", f"variant {variant.number}")
    return element


def _statement(variant: Variant, question: Question) -> str:
    """Each question stands alone, since a quiz may show any one of them."""
    rows = "".join(
        "<tr>" + "".join(_cell(words, line, column) for column, words in enumerate(row)) + "</tr>"
        for line, row in enumerate(variant.table)
    )
    setting = variant.setting + _NOTATION * ("projected" in question.prompt)
    places = len(show(question.tolerance).partition(".")[2]) - 1
    precision = f" Give at least {places} decimal places." if question.tolerance else ""
    table = f"<table {_TABLE}>{rows}</table>"
    return _paragraph(setting) + table + _paragraph(question.prompt + precision)


def _cell(words: str, line: int, column: int) -> str:
    if line and column:
        return f"<td>{html.escape(words)}</td>"
    return f'<th scope="{"row" if line else "col"}">{html.escape(words)}</th>'


def _answer(question: Element, words: str, right: bool, feedback: str, **attributes: str) -> Element:
    answer = _text(question, "answer", words, fraction="100" if right else "0", **attributes)
    _text(answer, "feedback", _paragraph(feedback), format="html")
    return answer


def _add_numbers(element: Element, question: Question) -> None:
    """Moodle takes the first answer that matches, so the right one leads and the wildcard comes last."""
    answers = [
        (show(Fraction(question.answer), digits=15), True, "Right."),
        *((show(Fraction(m.value), digits=15), False, m.feedback) for m in question.mistakes),
    ]
    for number, right, feedback in answers:
        SubElement(_answer(element, number, right, feedback), "tolerance").text = show(question.tolerance)
    SubElement(_answer(element, "*", False, "That is not it. Work it out again."), "tolerance").text = "0"


def _add_choices(element: Element, question: Question) -> None:
    feedback = {mistake.text: mistake.feedback for mistake in question.mistakes} | {question.text: "Right."}
    SubElement(element, "single").text = "true"
    SubElement(element, "shuffleanswers").text = "0" if question.choices else "1"
    SubElement(element, "answernumbering").text = "abc"
    for choice in question.choices or sorted(feedback):
        _answer(element, _paragraph(choice), choice == question.text, feedback[choice], format="html")
