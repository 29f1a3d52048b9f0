import re

import pytest
from playwright.sync_api import expect

from walkthroughs.lessons import course
from walkthroughs.lessons.excerpts import excerpt
from walkthroughs.steps.errata import ERRATA


def arrived(page, lesson, part):
    name = course()[lesson].parts[part - 1].name
    expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()
    query = f"lesson={lesson}" + (f"&part={part}" if part > 1 else "")
    expect(page).to_have_url(re.compile(rf"/learn\?{query}(&(?!part)|$)"))
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    expect(page.locator(".st-key-clicker [data-listening]")).to_be_attached()


def move_the_probability(page):
    """To the far end of its range, which always changes a verdict or a number."""
    gauges = page.locator(".ufpm-gauges")
    before = gauges.text_content(), page.get_by_test_id("player").text_content()
    if page.get_by_test_id("stSlider").count():
        page.get_by_test_id("stSlider").get_by_role("slider").press("End")
    else:
        page.get_by_text("t4 holds b").click()
    expect(gauges).not_to_have_text(before[0])
    expect(page.get_by_test_id("player")).not_to_have_text(before[1])


def answer(page, part):
    choices = page.get_by_test_id("stRadio").get_by_test_id("stMarkdownContainer").filter(visible=True)
    rights = [answer.right for answer in part.answers]
    choices.nth(rights.index(False)).click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("Not quite.")
    choices.nth(rights.index(True)).click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("Right.")


@pytest.mark.parametrize("lecture", [1, 2])
def test_a_clicker_goes_through_every_lesson(visit, lecture):
    lessons = [lesson for lesson in course().values() if lesson.lecture == lecture]
    page = visit(f"/learn?lesson={lessons[0].key}")
    player = page.get_by_test_id("player")
    for lesson in lessons:
        for number, part in enumerate(lesson.parts, 1):
            arrived(page, lesson.key, number)
            if part.watch:
                steps = excerpt(part.watch, part.data).steps
                expect(player.locator(".caption")).to_have_text(steps[0].caption)
                expect(player).to_be_in_viewport(ratio=1)
                for _ in steps[1:]:
                    page.keyboard.press("PageDown")
                expect(player.locator(".caption")).to_have_text(steps[-1].caption)
            else:
                expect(page.locator(".st-key-lesson-reading")).to_be_in_viewport(ratio=1)
                assert not re.search(r"\$|\*\*|\\|\|", page.locator(".st-key-lesson-reading").inner_text())
            if part.change:
                move_the_probability(page)
                expect(player).to_have_attribute("data-step", str(len(steps)))
            if part.answers:
                answer(page, part)
            page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"lesson=cuf" if lecture == 1 else r"/learn(\?step=\d+)?$"))


def test_presses_that_outrun_the_server_all_count_and_going_back_undoes_them(visit):
    parts = course()["tube-s"].parts
    build, mine = (len(excerpt(part.watch, part.data).steps) for part in parts[1:3])
    page = visit("/learn?lesson=tube-s")
    player = page.get_by_test_id("player")
    arrived(page, "tube-s", 1)

    def burst(key, times):
        """Within one task of the browser, so that no answer from the server can come between."""
        page.evaluate(
            "keys => keys.forEach(key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key})))",
            [key] * times,
        )

    burst("PageDown", build + 3)
    arrived(page, "tube-s", 3)
    expect(player).to_have_attribute("data-step", "3")
    burst("PageUp", 4)
    arrived(page, "tube-s", 2)
    expect(player).to_have_attribute("data-step", str(build - 1))
    # Some clickers send arrows. The last of these passes the what-if, and the next shows the answer.
    burst("ArrowRight", 2 + mine + 2)
    arrived(page, "tube-s", 5)
    expect(page.get_by_test_id("stAlert")).to_contain_text("Right.")
    # Screens with no player follow each other fastest.
    burst("PageDown", 1)
    burst("PageUp", 2)
    arrived(page, "tube-s", 4)
    page.get_by_role("radio", name="Mine").click()
    expect(player).to_have_attribute("data-step", str(mine))
    page.keyboard.press("ArrowLeft")
    expect(player).to_have_attribute("data-step", str(mine - 1))


def test_a_link_opens_a_step_of_a_lesson_and_the_visitors_data_stays(visit):
    page = visit("/learn?lesson=tube-s&part=2&data=example:blimp&minsup=1.5&step=4")
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", "4")
    expect(player).to_contain_text("minsup 2")
    page.keyboard.press("Home")
    page.keyboard.press("PageUp")
    arrived(page, "tube-s", 1)
    page.get_by_role("button", name="Previous lesson").click()
    arrived(page, "puf", len(course()["puf"].parts))
    page.get_by_role("link", name="Step through").click()
    expect(player).to_contain_text("minsup 1.5")
    expect(page).to_have_url(re.compile("data=example:blimp"))


def test_the_address_keeps_a_moved_probability(visit):
    page = visit("/learn?lesson=uf-tree&part=3&p=0.39")
    outcome = page.locator(".st-key-lesson-outcome")
    expect(outcome).to_contain_text("51 nodes")
    page.get_by_test_id("stSlider").get_by_role("slider").press("ArrowLeft")
    expect(page).to_have_url(re.compile("p=0.38"))
    page.reload()
    expect(outcome).to_contain_text("50 nodes")


def test_an_unknown_lesson_leads_to_the_overview(visit):
    page = visit("/learn?lesson=<b>nope&part=x")
    expect(page.get_by_role("alert")).to_contain_text("There is no lesson '<b>nope'")
    page.get_by_role("button", name="5. Bounds and false positives: CUF and CUF*").click()
    arrived(page, "cuf", 1)


def test_the_reference_sets_its_formulas_and_jumps_to_an_error(visit):
    page = visit("/reference?order=support")
    expect(page.get_by_role("row").filter(has_text="Tube-S").locator(".katex")).to_have_count(3)
    expect(page.locator(".katex-error")).to_have_count(0)
    expect(page.locator(".st-key-reference")).to_be_in_viewport(ratio=1)
    page.get_by_text("Glossary", exact=True).click()
    expect(page.get_by_text("Downward closure.")).to_have_count(1)
    page.get_by_text("Sources", exact=True).click()
    expect(page.get_by_text("Example 4.4 is not an error.")).to_be_visible()
    page.get_by_text("Errors in the sources").click()
    jumps = page.get_by_role("button", name="Show the step")
    expect(jumps).to_have_count(len(ERRATA))
    jumps.nth(1).click()
    expect(page.get_by_test_id("player").locator(".note")).to_have_text(ERRATA[1].note)
