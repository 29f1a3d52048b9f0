"""A question bank for Canvas: a QTI 1.2 package with an object bank for each skill.

It is spelt as Canvas spells its own exports, since its importer reads little else reliably.
"""

import hashlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from walkthroughs.export.archive import zipped
from walkthroughs.practice import Question
from walkthroughs.worksheet.bank import BankQuestion, by_skill, paragraph, written
from walkthroughs.worksheet.markup import add, xml_file

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
_PICTURES = "pictures"
_RESPONSE = "response1"


def package(questions: Sequence[BankQuestion], title: str) -> bytes:
    files = {f"{_PICTURES}/{q.png.name}": q.png.content for q in questions if q.png}
    manifest = Element("manifest", identifier=_identifier("package", title), xmlns=_PACKAGING)
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    for path in files:
        _add_resource(resources, "webcontent", path)
    for skill, own in by_skill(questions).items():
        root, name = Element("questestinterop", xmlns=_QTI), f"{title}: {skill}"
        # Canvas replaces a bank or a question whose identifier it has imported before.
        identifier = _identifier(name, own[0].variant.setting)
        bank = add(root, "objectbank", ident=identifier)
        _add_fields(add(bank, "qtimetadata"), bank_title=name)
        for question in own:
            _add_item(bank, question, identifier)
        files[f"{identifier}.xml"] = xml_file(root)
        _add_resource(resources, "imsqti_xmlv1p2", f"{identifier}.xml")
    return zipped({"imsmanifest.xml": xml_file(manifest), **files})


def _identifier(*parts: str) -> str:
    return "ufpm" + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def _add_resource(resources: Element, kind: str, path: str) -> None:
    add(add(resources, "resource", identifier=_identifier(path), type=kind, href=path), "file", href=path)


def _add_fields(metadata: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _add_item(bank: Element, question: BankQuestion, bank_identifier: str) -> None:
    asked = question.asked
    item = add(
        bank, "item", ident=_identifier(bank_identifier, question.variant.name, asked.id), title=question.name
    )
    kind = "multiple_choice_question" if asked.choices else "numerical_question"
    _add_fields(add(item, "itemmetadata/qtimetadata"), question_type=kind, points_possible="1")
    presentation = add(item, "presentation")
    add(presentation, "material/mattext", f"<div>{question.statement(_PICTURES)}</div>", texttype="text/html")
    rules = add(item, "resprocessing")
    add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    # Canvas tells these feedbacks apart by the words "general" and "incorrect" in their identifiers.
    add(_add_feedback(item, rules, "general_fb", paragraph(asked.solution)), "other")
    if asked.choices:
        _add_choices(item, presentation, rules, question)
    else:
        _add_number(item, presentation, rules, asked)


def _add_feedback(item: Element, rules: Element, name: str, words: str) -> Element:
    """Returns the condition under which it is shown, to be filled in."""
    rule = add(rules, "respcondition", None, **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
    add(add(item, "itemfeedback", ident=name), "flow_mat/material/mattext", words, texttype="text/html")
    return condition


def _add_right_answer(rules: Element) -> Element:
    rule = add(rules, "respcondition", None, **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _add_choices(item: Element, presentation: Element, rules: Element, question: BankQuestion) -> None:
    choices = add(add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice")
    for number, choice in enumerate(question.asked.choices):
        label = str(number + 1)
        add(add(choices, "response_label", ident=label), "material/mattext", choice, texttype="text/plain")
        shown = _add_feedback(item, rules, f"{label}_fb", paragraph(question.feedback_on(number)))
        add(shown, "varequal", label, respident=_RESPONSE)
    add(_add_right_answer(rules), "varequal", str(question.asked.answer + 1), respident=_RESPONSE)


def _add_number(item: Element, presentation: Element, rules: Element, asked: Question) -> None:
    """Canvas gives full marks for every number that has a condition, so the mistakes are only listed."""
    box = add(
        add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single"),
        "render_fib",
        fibtype="Decimal",
    )
    add(box, "response_label", ident="answer1")
    either = add(_add_right_answer(rules), "or")
    add(either, "varequal", written(asked.answer), respident=_RESPONSE)
    within = add(either, "and")
    add(within, "vargte", written(asked.answer - asked.tolerance), respident=_RESPONSE)
    add(within, "varlte", written(asked.answer + asked.tolerance), respident=_RESPONSE)
    if asked.mistakes:
        listed = "".join(paragraph(f"If you got {m.text}: {m.feedback}") for m in asked.mistakes)
        add(_add_feedback(item, rules, "general_incorrect_fb", listed), "other")
