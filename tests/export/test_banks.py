"""The question banks: right, fair, and spelt as Moodle and Canvas read them."""

import base64
import io
import re
import zipfile
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from statistics import mean
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.export.sheets import itemset, minsup_of, rows_of
from tests.oracle import AWKWARD_NAMES, all_supports
from ufpm_core import read
from ufpm_core.algorithms import TAUGHT
from walkthroughs.homework import OwnTable
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import Batch, bank, moodle, qti

SEEDS = range(200)


@cache
def asked_of(algorithm, seed):
    (variant,) = Batch(algorithm, seed, level=list(LEVELS)[seed % 3])
    return bank.questions_for(variant)


def seeds_of(algorithm):
    return SEEDS[TAUGHT.index(algorithm) :: len(TAUGHT)]


@cache
def pictured(algorithm):
    return [question for seed in (5, 6) for question in bank.with_pictures(asked_of(algorithm, seed))]


def parts_of(statement):
    return list(ElementTree.fromstring(f"<x>{statement}</x>"))


def merges(rows, minsup, number, item, by_probability):
    """Whether an earlier transaction starts as this one does, up to the item."""
    supports = all_supports(rows)
    paths = [
        [
            (i, by_probability and p)
            for i, p in sorted(row.items())
            if i <= item and supports[frozenset(i)] >= minsup
        ]
        for row in rows[:number]
    ]
    return paths[-1] in paths[:-1]


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_answers_agree_with_the_brute_force_on_the_question_s_own_text(algorithm):
    questions = [question for seed in seeds_of(algorithm) for question in asked_of(algorithm, seed)]
    checked = 0
    for question in ElementTree.fromstring(moodle.moodle_xml(questions, "title")).findall(
        "question[questiontext]"
    ):
        setting, table, *_, prompt = parts_of(question.findtext("questiontext/text"))
        rows, minsup = rows_of([[cell.text for cell in line] for line in table]), minsup_of(setting.text)
        supports, right = all_supports(rows), question.findtext("answer[@fraction='100']/text")
        if found := re.match(r"What is the (?:expected )?support of (\S+)\?", prompt.text):
            assert Fraction(right) == supports.get(itemset(found[1]), 0)
        elif found := re.search(r"is (\S+) frequent\?", prompt.text):
            assert ("Yes" in right) == (supports.get(itemset(found[1]), 0) >= minsup)
        elif found := re.match(r"t(\d) is inserted next. What becomes of its (.)", prompt.text):
            assert ("merges" in right) == merges(rows, minsup, int(found[1]), found[2], algorithm == "uf")
        checked += bool(found)
        if places := re.search(r"Round to (\d)", prompt.text):
            unit, tolerance = (
                Fraction(1, 10 ** int(places[1])),
                Fraction(question.findtext("answer/tolerance")),
            )
            assert abs(int(Fraction(right) / unit + Fraction(1, 2)) * unit - Fraction(right)) <= tolerance
        else:
            assert question.findtext("answer/tolerance", "0") == "0"
    assert checked >= 2 * len(seeds_of(algorithm))


def test_a_question_that_depends_on_a_tree_shows_it_as_it_stood_before():
    for algorithm in TAUGHT:
        for question in asked_of(algorithm, 5):
            speaks_of_tree = re.search("projected|merges into|inserted next|bound", question.prompt)
            assert bool(question.tree) == bool(speaks_of_tree), question.prompt
    rows = [{"a": 0.5, "b": 0.8, "c": 0.5}, {"b": 0.4, "c": 0.5}, {"a": 0.7, "b": 0.5}]
    questions = bank.with_pictures(bank.questions_for(*Batch("puf", table=OwnTable.of(read(rows), 0.1))))
    placings = {
        q.prompt[:2]: parts_of(q.statement(""))[-2][0].get("alt")
        for q in questions
        if q.asked.skill == "place"
    }
    assert placings == {
        "t2": "The root above [a (0.5) above [b (0.4) above [c (0.4)]]]",
        "t3": "The root above [a (0.5) above [b (0.4) above [c (0.4)]]; b (0.4) above [c (0.2)]]",
    }


def wording(question):
    """Without its items and numbers."""
    return re.sub(r"\{.*?\}|\b[a-f]\b( – [a-f]\b)*|[\d.:]+", "", question.asked.prompt)


def items_named(question):
    return re.findall(r"\b[a-f]\b", question.asked.prompt)


CLUES = {
    "the wording alone": lambda question: None,
    "the number of items": lambda question: len(items_named(question)),
    "the first item": lambda question: items_named(question)[0],
    "the last item": lambda question: items_named(question)[-1],
    "the transaction": lambda question: tuple(re.findall(r"\bt\d", question.prompt)),
    "minsup": lambda question: question.variant.data.minsup,
    "the size of the picture": lambda question: question.tree and len(question.tree.nodes) // 3,
}


def guessed_share(questions, clue):
    """Learns the usual answer for each wording and clue on half the seeds, and tries it on the rest."""
    halves = [[q for q in questions if q.variant.exercise.seed // 1000 % 2 == half] for half in (0, 1)]
    hits = []
    for seen, unseen in (halves, halves[::-1]):
        answers = defaultdict(Counter)
        for question in seen:
            answers[wording(question), clue(question)][question.asked.text] += 1
            answers[wording(question)][question.asked.text] += 1
        for question in unseen:
            known = answers[wording(question), clue(question)] or answers[wording(question)]
            hits.append([text for text, _ in known.most_common(1)] == [question.asked.text])
    return mean(hits)


def advantages(questions):
    """Chance is a half for a choice, none for a decimal, and for a count one in those its table gives."""
    counts = [q for q in questions if not q.asked.choices and not q.asked.tolerance]
    different = Counter((id(q.variant), q.asked.skill) for q in counts)
    kinds = {
        "choices": ([q for q in questions if q.asked.choices], 0.5),
        "decimals": ([q for q in questions if q.asked.tolerance], 0),
        "counts": (counts, len(different) / max(len(counts), 1)),
    }
    assert all(size > 1 for size in different.values())
    return {
        (kind, name): guessed_share(own, clue) - chance
        for kind, (own, chance) in kinds.items()
        for name, clue in CLUES.items()
        if own
    }


def test_no_guessing_rule_beats_chance_by_ten_points():
    questions = [q for algorithm in TAUGHT for seed in seeds_of(algorithm) for q in asked_of(algorithm, seed)]
    assert sum(bool(question.asked.choices) for question in questions) > 2 * len(SEEDS)
    assert {rule: gain for rule, gain in advantages(questions).items() if gain > 0.1} == {}


def test_the_guesser_finds_a_rule_where_there_is_one():
    questions = [q for seed in seeds_of("tube-s") for q in asked_of("tube-s", seed) if q.asked.choices]
    unfair = [q for q in questions if q.asked.answer == (len(items_named(q)) > 2)]
    assert guessed_share(unfair, CLUES["the number of items"]) > 0.9


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_bank_is_what_moodle_s_importer_reads(algorithm):
    """After the Moodle XML format page of Moodle's documentation, and its question/format/xml/format.php."""
    written = moodle.moodle_xml(pictured(algorithm), "title")
    quiz = ElementTree.fromstring(written)
    assert written.startswith(b'<?xml version="1.0" encoding="UTF-8"?>')
    assert (quiz.tag, quiz[0].get("type")) == ("quiz", "category")
    assert {question.get("type") for question in quiz} == {"category", "numerical", "multichoice"}
    assert not quiz.findall(".//text/*")
    assert bool(quiz.findall(".//file")) == (algorithm != "uapriori")
    for question in quiz.findall("question[@type='category']"):
        assert re.fullmatch("top/UFPM Lab/title/[^/]+", question.findtext("category/text"))
    for question in quiz.findall("question[questiontext]"):
        answers, files = question.findall("answer"), question.findall("questiontext/file[@encoding='base64']")
        assert 0 < len(question.findtext("name/text")) <= 255
        assert question.find("questiontext").get("format") == "html"
        sources = re.findall(r'src="(.*?)"', question.findtext("questiontext/text"))
        assert sources == [f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}" for file in files]
        assert all(Image.open(io.BytesIO(base64.b64decode(file.text))).format == "PNG" for file in files)
        assert sorted(answer.get("fraction") for answer in answers) == ["0"] * (len(answers) - 1) + ["100"]
        assert len({answer.findtext("text") for answer in answers}) == len(answers) > 1
        assert all(answer.findtext("feedback/text") for answer in answers)
        if question.get("type") == "multichoice":
            assert (question.findtext("single"), question.findtext("answernumbering")) == ("true", "abc")
            continue
        # The first answer that matches decides, so no mistake may lie within the right one's tolerance.
        right, *wrong, anything = answers
        assert (right.get("fraction"), anything.findtext("text")) == ("100", "*")
        value, tolerance = Fraction(right.findtext("text")), Fraction(right.findtext("tolerance"))
        assert all(abs(Fraction(answer.findtext("text")) - value) > tolerance for answer in wrong)


# What each element may hold, from the IMS QTI 1.2.1 ASI binding, narrowed to the elements that we write.
CONDITIONS = "((other|varequal|vargte|varlte|and|or) )+"
CONTENT = {
    "questestinterop": "objectbank ",
    "objectbank": "(qtimetadata )*(item )+",
    "qtimetadata": "(qtimetadatafield )+",
    "qtimetadatafield": "fieldlabel fieldentry ",
    "item": "(itemmetadata )?(presentation )?(resprocessing )*(itemfeedback )*",
    "itemmetadata": "(qtimetadata )*",
    "presentation": "((material|response_lid|response_str) )+",
    "material": "(mattext )+",
    "response_lid": "render_choice ",
    "response_str": "render_fib ",
    "render_choice": "(response_label )*",
    "render_fib": "(response_label )*",
    "response_label": "(material )*",
    "resprocessing": "outcomes (respcondition )+",
    "outcomes": "(decvar )+",
    "respcondition": "conditionvar (setvar )*(displayfeedback )*",
    "conditionvar": CONDITIONS,
    "and": CONDITIONS,
    "or": CONDITIONS,
    "itemfeedback": "(flow_mat )+",
    "flow_mat": "(material )+",
}


def unpacked(package):
    """The manifest, the banks and the other files. Namespaces are checked, and then left out."""
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}

    def parsed(name, namespace):
        root = ElementTree.fromstring(files.pop(name))
        for element in root.iter():
            own, element.tag = element.tag.split("}")
            assert own == "{http://www.imsglobal.org/xsd/" + namespace
        return root

    manifest = parsed("imsmanifest.xml", "imscp_v1p1")
    assert sorted(file.get("href") for file in manifest.iter("file")) == sorted(files)
    banks = [
        parsed(one.get("href"), "ims_qtiasiv1p2") for one in manifest.findall(".//*[@type='imsqti_xmlv1p2']")
    ]
    return manifest, banks, files


def fields_of(element):
    return {field[0].text: field[1].text for field in element.findall("qtimetadata/qtimetadatafield")}


def right_in_canvas(item):
    """As its numeric_interaction.rb and choice_interaction.rb read an item.

    The first gives full marks to every number that has a condition, whatever score that sets.
    """
    if fields_of(item.find("itemmetadata"))["question_type"] == "numerical_question":
        assert not item.findall(".//conditionvar/and")
        exact = [(Fraction(one.findtext("varequal")), one) for one in item.iter("or")]
        assert all(
            Fraction(one.findtext("and/vargte")) + Fraction(one.findtext("and/varlte")) == 2 * x
            for x, one in exact
        )
        return [(x, Fraction(one.findtext("and/varlte")) - x) for x, one in exact]
    weights = {
        rule.findtext(".//varequal"): rule.findtext("setvar", "0") for rule in item.iter("respcondition")
    }
    return [
        label.findtext(".//mattext")
        for label in item.iter("response_label")
        if float(weights[label.get("ident")])
    ]


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_qti_package_follows_its_specification_and_canvas_s_importer(algorithm):
    groups = bank.by_skill(pictured(algorithm))
    manifest, banks, pictures = unpacked(qti.package(pictured(algorithm), "title"))
    assert [element.tag for element in manifest] == ["organizations", "resources"]
    assert [fields_of(root[0])["bank_title"] for root in banks] == [f"title: {skill}" for skill in groups]
    for element in (element for root in banks for element in root.iter()):
        assert re.fullmatch(CONTENT.get(element.tag, ""), "".join(f"{child.tag} " for child in element))
    items = [item for root in banks for item in root.iter("item")]
    assert len({item.get("ident") for item in items}) == len(items)
    for item, question in zip(items, (q for group in groups.values() for q in group), strict=True):
        asked = question.asked
        assert right_in_canvas(item) == [asked.text if asked.choices else (asked.answer, asked.tolerance)]
        # Canvas finds a picture by its exact path in the package.
        sources = re.findall(r'src="(.*?)"', item.findtext("presentation/material/mattext"))
        assert [pictures[source] for source in sources] == [
            question.png.content for _ in filter(None, [question.tree])
        ]
        shown = [link.get("linkrefid") for link in item.iter("displayfeedback")]
        assert shown == [feedback.get("ident") for feedback in item.iter("itemfeedback")]
        assert {test.get("respident") for test in item.iter("varequal")} == {
            item.find("presentation")[1].get("ident")
        }


def test_two_seeds_share_no_identifier_in_canvas():
    def identifiers(seed):
        _, banks, _ = unpacked(Batch("uapriori", seed).files()["uapriori-canvas-qti.zip"])
        return {element.get("ident") for root in banks for element in (root[0], *root.iter("item"))}

    assert not identifiers(1) & identifiers(2)


def test_awkward_names_stay_text_in_both_banks():
    rows = [dict.fromkeys(AWKWARD_NAMES[start : start + 3], 0.9) for start in (0, 1, 3, 5)]
    questions = bank.with_pictures(bank.questions_for(*Batch("puf", table=OwnTable.of(read(rows), 0.8))))
    _, banks, _ = unpacked(qti.package(questions, "title"))
    statements = [
        *ElementTree.fromstring(moodle.moodle_xml(questions, "title")).findall(".//questiontext/text"),
        *(text for root in banks for text in root.findall(".//presentation/material/mattext")),
    ]
    assert len(statements) == 2 * len(questions) > 0
    for statement in statements:
        text = "".join(words for part in parts_of(statement.text) for words in part.itertext())
        assert [name for name in AWKWARD_NAMES if name not in text] == []
