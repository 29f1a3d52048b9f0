"""Predict mode and the Practice page, as a student and a lecturer use them."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.practice.test_released_seeds import FIRST_SCORES
from walkthroughs import walk
from walkthroughs.browser import standalone_html
from walkthroughs.practice import exercise, questions_of
from walkthroughs.practice.sitting import choose_sitting


class Desk:
    """A page with a player, and the parts of it that ask and answer."""

    def __init__(self, page):
        self.page, self.player = page, page.get_by_test_id("player")
        self.prompt, self.reply, self.outcome = (
            self.player.locator(f".{name}") for name in ("caption", "reply", "outcome")
        )

    def button(self, name):
        return self.player.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(f"{text}\n")

    def node(self, number):
        return self.player.locator(".tree").last.locator(f'[data-node="{number}"]')

    def go_before(self, question):
        self.player.get_by_role("slider").fill(str(question.step))

    def give(self, question, answer):
        """`answer` is the question itself, or one of its mistakes."""
        expect(self.prompt).to_have_text(question.prompt)
        if question.kind == "node":
            self.node(question.answer if answer is question else answer.value).click()
        elif question.kind == "choice":
            self.button(answer.text).click()
        else:
            self.player.get_by_role("textbox").fill(answer.text)
            self.button("Check").click()


def asked(words, algorithm="tube-s"):
    return next(question for question in questions_of(walk(algorithm=algorithm)) if words in question.prompt)


def sitting(algorithm, seed, level):
    given = exercise(algorithm, seed, level)
    walkthrough = walk(given.database, given.minsup, algorithm)
    return choose_sitting(walkthrough, given)


@pytest.fixture
def from_disk(new_page, tmp_path):
    """Opens a walkthrough as the offline file, with no network, in predict mode."""

    def open_file(walkthrough, **options):
        path = tmp_path / "walkthrough.html"
        path.write_text(standalone_html(walkthrough), encoding="utf-8")
        desk = Desk(new_page(offline=True, **options))
        desk.page.goto(path.as_uri())
        desk.button("Predict").click()
        return desk

    return open_file


def test_a_wrong_answer_is_named_and_a_right_one_goes_on(visit):
    desk = Desk(visit(f"/steps?step={asked('item cap of d in t3').step}"))
    desk.button("Predict").click()
    desk.press("Enter")
    expect(desk.prompt).to_have_text("What is the item cap of d in t3?")
    expect(desk.player).to_contain_text("round to 2 places or more")
    desk.type("0.34")
    expect(desk.reply).to_contain_text("That is 0.68 × 0.5. You took the parent’s probability.")
    desk.type("0.55")
    expect(desk.reply).to_contain_text("You took the whole transaction’s maximum.")
    desk.type("0.47")
    expect(desk.reply).to_contain_text("Round to 2 decimal places")
    expect(desk.player).not_to_contain_text("0.476")
    desk.type("0.68*0.7")
    expect(desk.outcome).to_have_text("✓ Right: 0.476")
    desk.press("Enter")
    expect(desk.prompt).to_contain_text("Insert d of t3.")


def test_a_node_is_placed_by_click_or_by_keyboard(from_disk):
    desk, question = from_disk(walk(algorithm="uf")), asked("Insert a:0.44 of t2", "uf")
    desk.go_before(question)
    # A second Enter, as after Next question, is no answer.
    desk.press("PageDown", "Enter")
    expect(desk.prompt).to_have_text(question.prompt)
    expect(desk.reply).to_be_empty()
    desk.press("ArrowDown", "Enter")
    expect(desk.reply).to_contain_text("You made a new node")
    desk.press("ArrowDown", "Enter")
    expect(desk.outcome).to_have_text("✓ Right")
    desk.press("Enter")
    nodes = desk.player.locator(".node:not(.absent)")
    before = nodes.count()
    desk.button("b, 0.38, ×1").click()
    expect(desk.reply).to_contain_text("You merged on the item alone.")
    desk.button("a, 0.44, ×2").click()
    expect(desk.outcome).to_have_text("✓ Right")
    expect(nodes).to_have_count(before + 1)


def test_a_clicker_asks_the_room_and_then_reveals(from_disk):
    desk = from_disk(walk(), viewport={"width": 1920, "height": 1080})
    desk.button("Present").click()
    for words, answer, decision, outcome in [
        ("a’s header sum in the {f}-", "1.1399", "is a pruned", "Answer: Yes"),
        ("expected support of {f,c}", "1.8837", "is {f,c} frequent", "Answer: No"),
    ]:
        desk.go_before(asked(words))
        desk.press("PageDown")
        expect(desk.prompt).to_contain_text(words)
        expect(desk.player.locator(".stage > :last-child, .tables").filter(has_text=answer)).to_have_count(0)
        desk.press("PageDown")
        expect(desk.outcome).to_have_text(f"Answer: {answer}")
        desk.press("PageDown")
        expect(desk.prompt).to_contain_text(decision)
        expect(desk.reply).to_contain_text(answer)
        expect(desk.player.locator(".stage .dropped, .stage .false")).to_have_count(0)
        desk.press("PageDown")
        expect(desk.outcome).to_have_text(outcome)
        expect(desk.player.locator(".stage .dropped, .stage .false").last).to_be_attached()


def test_autoplay_asks_once_in_a_transaction_and_plays_on(from_disk):
    desk = from_disk(walk())
    desk.button("Build").click()
    desk.player.get_by_label("Autoplay speed").select_option("10×")
    desk.button("Play (Space)").click()
    desk.button("Reveal").click()
    expect(desk.player.locator(".trail")).to_contain_text("t1")
    desk.button("Play on").click()
    expect(desk.button("Reveal")).to_be_visible()
    expect(desk.player.locator(".trail")).to_contain_text("t2")


def test_predict_mode_ends_with_a_score(from_disk):
    walkthrough = walk([{"a": 0.5}], 0.4, "puf")
    desk, (missed, *others) = from_disk(walkthrough), questions_of(walkthrough)
    desk.press("Enter")
    desk.give(missed, missed.mistakes[0])
    for question in (missed, *others):
        desk.give(question, question)
        desk.press("Enter")
    expect(desk.player.get_by_role("row", name=f"All {len(others)} / {len(others) + 1}")).to_be_visible()
    desk.button("Start again").click()
    desk.press("Enter")
    desk.give(missed, missed)
    desk.button("Predict").click()
    expect(desk.player.get_by_role("row", name="All 1 / 1")).to_be_visible()


def test_a_double_click_costs_no_mark_and_a_cut_no_exercise(visit):
    desk, questions = (
        Desk(visit("/practice?algorithm=tube-s&level=easy&seed=1")),
        sitting("tube-s", 1, "easy"),
    )
    for number, question in enumerate(questions[:4], 1):
        desk.give(question, question)
        desk.button("Next question").dblclick()
        expect(desk.prompt).to_have_text(questions[number].prompt)
        expect(desk.button(f"Score {number} / {number}")).to_be_visible()
    desk.page.route("**/call/practice.questions", lambda route: route.abort(), times=1)
    desk.page.get_by_role("button", name="Next exercise").click()
    expect(desk.prompt).to_have_text(sitting("tube-s", 2, "easy")[0].prompt)
    desk.page.go_back()
    expect(desk.button("Score 4 / 4")).to_be_visible()


def test_questions_on_the_current_data(visit):
    desk = Desk(visit("/practice?algorithm=fp-growth&level=own&data=example:han"))
    expect(desk.player).to_contain_text("order f, c, a, b, m, p")
    expect(desk.player).to_contain_text("question 1 of")
    desk.page.get_by_role("combobox", name="Data").select_option("example:table-2.1")
    expect(desk.player).to_contain_text("order by name")


def test_a_tap_on_the_right_node_leaves_the_way_on_free(from_disk):
    desk = from_disk(walk(), viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    question = asked("Insert b of t2")
    desk.go_before(question)
    desk.press(*["PageDown"] * 3)
    expect(desk.prompt).to_have_text(question.prompt)
    desk.node(question.answer).tap()
    expect(desk.outcome).to_have_text("✓ Right")
    expect(desk.player.locator(".card")).to_be_hidden()
    expect(desk.button("Next question")).to_be_in_viewport(ratio=1)


def test_the_score_the_retry_and_the_model_answer(visit):
    questions, path = sitting("tube-s", 1, "easy"), "/practice?algorithm=tube-s&level=easy&seed=1"
    missed = [next(one for one in questions if one.skill == skill) for skill in ("cap", "place")]
    desk = Desk(visit(path))
    for question in questions:
        if question in missed:
            desk.give(question, question.mistakes[0])
            expect(desk.reply).to_have_text(question.mistakes[0].feedback)
            # Stepping back and asking again does not buy a new first try.
            desk.button("Back one step (←)").click()
            desk.press("PageDown")
        desk.give(question, question)
        desk.press("Enter")
    score, caps = f"{len(questions) - 2} / {len(questions)}", sum(one.skill == "cap" for one in questions)
    expect(desk.player.get_by_role("row", name="Caps").last).to_contain_text(f"{caps - 1} / {caps}")
    expect(desk.button(f"Score {score}")).to_be_visible()

    # A reload is a new visitor to the server, so the score can only have come from the browser.
    desk.page.reload()
    desk.button("Retry what I missed (2)").click()
    for question in missed:
        desk.give(question, question)
        desk.press("Enter")
    expect(desk.button("Do it all again")).to_be_visible()
    expect(desk.player).not_to_contain_text("Retry what I missed")
    expect(desk.button(f"Score {score}")).to_be_visible()
    expect(Desk(visit(path)).button("Score 0 / 0")).to_be_visible()

    desk.button("Model answer").click()
    expect(desk.player).to_have_attribute("data-step", "1")
    desk.press(*["PageDown"] * 20)
    expect(desk.player).to_have_attribute("data-step", "21")
    desk.button("Back to questions").click()
    desk.button("Next exercise").click()
    expect(desk.page).to_have_url(re.compile(r"seed=2\b"))
    expect(desk.prompt).to_have_text(sitting("tube-s", 2, "easy")[0].prompt)
    expect(desk.button("Score 0 / 0")).to_be_visible()


def test_scores_of_the_first_release_are_carried_on(visit):
    desk, questions = Desk(visit("/reference")), sitting("tube-s", 1, "easy")
    stored = FIRST_SCORES.read_text(encoding="utf-8")
    desk.page.evaluate("stored => localStorage.setItem('ufpm-practice-1', stored)", stored)
    desk.page.goto(desk.page.url.replace("/reference", "/practice?algorithm=tube-s&level=easy&seed=1"))
    desk.give(questions[9], questions[9])
    desk.page.reload()
    expect(desk.prompt).to_have_text(questions[10].prompt)
    desk.button("Score 8 / 10").click()
    expect(desk.player.get_by_role("row", name="All 8 / 10 12 / 15")).to_be_visible()
    expect(desk.button("UF-growth, medium, seed 7: 1 missed")).to_be_visible()
    desk.button("Retry what I missed (2)").click()
    expect(desk.prompt).to_have_text(questions[2].prompt)


def test_a_phone_shows_the_question_and_a_bad_seed_is_explained(visit):
    desk = Desk(visit("/practice?seed=one", viewport={"width": 390, "height": 800}))
    expect(desk.page.get_by_role("alert")).to_contain_text("The seed must be a whole number")
    for part in (desk.prompt, desk.button("Reveal"), desk.player.locator(".data")):
        expect(part).to_be_in_viewport(ratio=1)
    assert desk.player.evaluate("player => player.scrollWidth <= player.clientWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_serious_accessibility_fault_with_a_question_open(visit, scheme):
    desk = Desk(visit("/practice?algorithm=tube-s&level=easy&seed=1", color_scheme=scheme))

    def faults():
        violations = Axe().run(desk.page, "[data-testid=stMain]").response["violations"]
        return [
            (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
            for fault in violations
            if fault["impact"] in ("serious", "critical")
        ]

    unseen = {"number", "choice", "node"}
    for question in sitting("tube-s", 1, "easy"):
        if question.kind in unseen:
            unseen.remove(question.kind)
            desk.give(question, question.mistakes[0])
            assert faults() == []
        desk.button("Reveal").click()
        if not unseen:
            break
        desk.press("Enter")
    desk.player.get_by_role("button", name="Score").click()
    assert (unseen, faults()) == (set(), [])
