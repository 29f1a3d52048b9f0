"""A question bank in Moodle XML: a category for each skill, to draw a quiz's random questions from."""

import base64
from collections.abc import Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from walkthroughs.practice import Question
from walkthroughs.worksheet.bank import BankQuestion, by_skill, paragraph, written
from walkthroughs.worksheet.markup import add, xml_file


def moodle_xml(questions: Sequence[BankQuestion], title: str) -> bytes:
    quiz = Element("quiz")
    for skill, own in by_skill(questions).items():
        # With no $course$ in front, the path is taken within whichever bank the file is imported into.
        add(add(quiz, "question", type="category"), "category/text", f"top/UFPM Lab/{title}/{skill}")
        for question in own:
            _add_question(quiz, question)
    return xml_file(quiz)


def _add_html(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    element = add(parent, tag, None, format="html", **attributes)
    add(element, "text", words)
    return element


def _add_question(quiz: Element, question: BankQuestion) -> None:
    asked = question.asked
    element = add(quiz, "question", type="multichoice" if asked.choices else "numerical")
    add(element, "name/text", question.name)
    statement = _add_html(element, "questiontext", question.statement("@@PLUGINFILE@@"))
    if png := question.png:
        content = base64.b64encode(png.content).decode()
        add(statement, "file", content, name=png.name, path="/", encoding="base64")
    _add_html(element, "generalfeedback", paragraph(asked.solution))
    add(element, "defaultgrade", "1")
    if asked.choices:
        _add_choices(element, question)
    else:
        _add_numbers(element, asked)
    add(element, "tags/tag/text", f"variant {question.variant.number}")


def _add_numbers(element: Element, asked: Question) -> None:
    """Moodle takes the first answer that matches, so the right one leads and the wildcard comes last."""
    for number, fraction, feedback, tolerance in (
        (written(asked.answer), "100", "Right.", asked.tolerance),
        *((written(mistake.value), "0", mistake.feedback, asked.tolerance) for mistake in asked.mistakes),
        ("*", "0", "That is not it. Work it out again.", Fraction(0)),
    ):
        answer = add(element, "answer", fraction=fraction)
        add(answer, "text", number)
        _add_html(answer, "feedback", paragraph(feedback))
        add(answer, "tolerance", written(tolerance))


def _add_choices(element: Element, question: BankQuestion) -> None:
    for tag, value in (("single", "true"), ("shuffleanswers", "0"), ("answernumbering", "abc")):
        add(element, tag, value)
    for number, choice in enumerate(question.asked.choices):
        fraction = "100" if number == question.asked.answer else "0"
        answer = _add_html(element, "answer", paragraph(choice), fraction=fraction)
        _add_html(answer, "feedback", paragraph(question.feedback_on(number)))
