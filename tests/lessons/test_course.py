import json
import re
import tomllib
from fractions import Fraction

import jinja2
import pytest

from tests.oracle import all_supports, brute_force, random_case
from ufpm_core import InputError
from walkthroughs.calls import answer
from walkthroughs.calls.lessons import prepared_calls
from walkthroughs.lessons import refinements
from walkthroughs.lessons.course import LECTURES, course
from walkthroughs.lessons.data import Data
from walkthroughs.lessons.excerpts import span, walk_excerpt
from walkthroughs.lessons.facts import Facts, facts
from walkthroughs.lessons.reference import SECTIONS, section_html, template
from walkthroughs.lessons.screens import screen
from walkthroughs.lessons.templates import CONTENT, fill
from walkthroughs.steps.places import Places

LESSONS = course()
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)

# Digits that are names, not results.
NAMES = re.compile(
    r"\b[tMCLh]\d+\b|\b([Ss]can|lesson|section|Eq\.|Example|Table) \d+(\.\d+)*|−2</sup>|2<sup>"
    r'|<cite>.*?</cite>|tabindex="0"'
)


def texts(lesson):
    yield from (lesson.title, lesson.idea)
    for part in lesson.parts:
        yield part.excerpt.say if part.excerpt else part.name
        for step in part.steps:
            yield from (step.say, *(text for choice in step.answers for text in choice[:2]))


def without_code(text):
    return re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "…", text, flags=re.DOTALL)


def typed_numbers(text):
    return re.findall(r"\d[\d.]*", NAMES.sub("", without_code(text))) + re.findall(r"\{\{[\s\d.']+\}\}", text)


def test_the_lessons_are_numbered_through_the_lectures():
    assert [lesson.number for lesson in LESSONS.values()] == list(range(1, 12))
    assert [lesson.lecture for lesson in LESSONS.values()] == [1] * 4 + [2] * 5 + [3] * 2
    assert len(LECTURES) == 3


def test_links_that_number_the_parts_keep_their_topics():
    released = {
        "worlds": "baskets worlds short-cut short-cut check",
        "uapriori": "closure watch never-rises check",
        "fp-tree": "paths build mining project order check",
        "uf-tree": "size build sharing check",
        "cuf": "cap watch cap cuf-star watch-cuf-star check",
        "puf": "item-cap watch item-cap check",
        "tube-s": "bound build mine merge check",
        "tube-p": "bound watch merge blimp check",
        "choosing": "costs ufp cufp no-winner choosing check",
    }
    for key, parts in released.items():
        assert list(LESSONS[key].numbered_parts) == parts.split()
        assert set(parts.split()) <= {part.key for part in LESSONS[key].parts}


def test_a_typed_result_would_be_noticed():
    assert typed_numbers("t1 has 51 nodes, {{ 0.44 }} and M2 = 0.43") == ["51", "0.43", "{{ 0.44 }}"]


@every_lesson
def test_no_result_is_typed_into_a_lesson(lesson):
    assert [number for text in texts(lesson) for number in typed_numbers(text)] == []


def test_no_result_is_typed_into_the_reference_or_home():
    steps = tomllib.loads((CONTENT / "home.toml").read_text(encoding="utf-8"))["picture"]["steps"]
    for text in (*map(template, SECTIONS), *(step["say"] for step in steps)):
        assert typed_numbers(text) == []


@every_lesson
def test_sentences_are_short_and_assume_no_keyboard_or_wide_screen(lesson):
    for text in texts(lesson):
        plain = re.sub(r"<.*?>", "", without_code(text))
        assert max(len(sentence.split()) for sentence in re.split(r"[.?:]\s|\n", plain)) <= 22, text
        assert not re.search(r"[Pp]ress|on the (left|right)", plain)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{{ suport('a') }}", jinja2.UndefinedError),
        ("{{ bound('tube-s', 'abcde') }}", TypeError),
        ("{{ given(support('a') < minsup) }}", ValueError),
        ("{{ times(p('t3', 'd'), p('t3', 'c'), gives=cap('puf', 't3', 'd')) }}", ValueError),
    ],
)
def test_a_slip_in_a_content_file_is_an_error(source, error):
    with pytest.raises(error):
        fill(source, facts(Data("thesis")))


@pytest.mark.parametrize(
    ("key", "right"),
    [
        ("worlds", ["0.1", "0.88", "Yes."]),
        ("uapriori", ["It cannot be frequent.", "Nothing, until we count it.", "{bread,tea}"]),
        ("fp-tree", ["4", "One.", "2"]),
        ("uf-tree", ["No: their paths part above tea.", "0.56", "Data with few different probabilities."]),
        ("cuf", ["0.56", "It may or may not be frequent.", "0.2268"]),
        ("puf", ["0.36", "0.14", "{bread,tea}"]),
        ("tube-s", ["0.2", "0.9", "0.54"]),
        ("tube-p", ["0.216", "0.7", "{bread,milk,tea}"]),
        ("choosing", ["Tube-S makes no more", "CUFP-growth", "The projected trees"]),
        ("rules", ["0.8", "No: eggs are more common without tea.", "{bread,milk}"]),
        ("probabilistic", ["Those from 2 on.", "0.8376", "It can only lose itemsets."]),
    ],
)
def test_three_checks_have_one_right_answer_each_as_worked_by_hand(key, right):
    questions = [step["answers"] for step in screen(LESSONS[key].parts[-1])["steps"]]
    for answers, expected in zip(questions, right, strict=True):
        (text,) = (choice["text"] for choice in answers if choice["right"])
        assert text == expected or text.startswith(f"{expected} ")
        assert (
            len({choice["text"] for choice in answers})
            == len({choice["feedback"] for choice in answers})
            == 3
        )


@every_lesson
def test_every_step_of_the_player_that_a_lesson_names_exists(lesson):
    for part in (part for part in lesson.parts if part.excerpt):
        known = facts(part.data)
        places = [step.place for step in walk_excerpt(part.excerpt, known).steps]
        assert 1 <= len(places) <= 20
        for text in part.excerpt.places:
            assert set(span(text, Places(known.items))) <= set(places), text


@every_lesson
def test_at_most_three_bars_move(lesson):
    assert all(len(part.handles) <= 3 for part in lesson.parts)


def test_each_bound_prunes_one_more_itemset_of_the_story():
    story = facts(Data())
    assert [story.candidates(key) for key in ("cuf", "puf", "tube-s", "tube-p", "uf")] == [15, 14, 13, 12, 9]


def test_the_prepared_calls_answer_and_the_first_ones_are_small():
    sizes = {
        (name, *arguments.values()): len(answer(name, arguments)) for name, arguments in prepared_calls()
    }
    assert len(sizes) == 3 + sum(len(lesson.parts) for lesson in LESSONS.values())
    assert (
        sizes["lessons.home",] + sizes["lessons.outline",] + sizes["lessons.screen", "worlds", "baskets"]
        < 50_000
    )
    assert max(sizes.values()) < 600_000


@pytest.mark.parametrize("arguments", [{"lesson": "<b>", "part": "check"}, {"lesson": "cuf", "part": "9"}])
def test_an_unknown_part_is_refused(arguments):
    with pytest.raises(InputError, match="There is no part"):
        answer("lessons.screen", arguments)


def test_the_reference_has_the_numbers_of_examples_4_1_to_4_4():
    for number in ("0.0049837", "0.0496272", "0.0050996", "1.70092", "3.08628", "4.642"):
        assert number in section_html("formulas")
    assert re.findall(r"about\s+([\d.]*\d)", section_html("sources")) == ["3.14875", "3.71384"]
    assert [section["key"] for section in json.loads(answer("lessons.reference", {}))] == list(SECTIONS)


class RandomData(Data):
    def rows(self):
        rows, _ = random_case(self.first, scale=10)
        return {f"t{n}": {item: Fraction(str(p)) for item, p in row.items()} for n, row in enumerate(rows, 1)}


@pytest.mark.parametrize("seed", range(20))
def test_the_refinements_agree_with_brute_force(seed):
    known = Facts(RandomData(first=seed, minsup="0.3"))
    truth = all_supports(known.rows.values())
    for pair, least, most in refinements.trimmed_pairs(known, "0.4"):
        assert least <= truth.get(frozenset(pair), 0) <= most
        *earlier, last = (step.counter for step in refinements.decrements(known, "".join(pair)))
        assert all(counter >= known.minsup for counter in earlier)
        assert last == truth.get(frozenset(pair), 0) or truth.get(frozenset(pair), 0) < last < known.minsup
    limited = refinements.depth_limit(known)
    assert limited.frequent == brute_force(known.rows.values(), "0.3")
    assert limited.trees <= limited.trees_without_limit


def test_rounding_shrinks_the_tree_and_moves_the_supports():
    exact, rounded = refinements.rounding(200, 4)
    assert rounded.nodes < exact.nodes
    assert 0 < abs(rounded.support - exact.support) <= 200 * 0.1
