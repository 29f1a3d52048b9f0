import re

import pytest
from playwright.sync_api import expect

from tests.browser.editing import accessibility_faults
from walkthroughs.lessons.course import course, find_part
from walkthroughs.lessons.excerpts import walk_excerpt
from walkthroughs.lessons.facts import facts
from walkthroughs.steps.errata import ERRATA

PHONE = {"width": 390, "height": 844}

# What is wrong with the screen: text that is too small, cut off or on top of other text.
LAYOUT_FAULTS = """(root, scrolls) => {
  const faults = [], boxOf = (element) => element.getBoundingClientRect();
  const shown = (selector) => [...root.querySelectorAll(selector)].filter((element) =>
    boxOf(element).width > 1 && getComputedStyle(element).visibility === "visible");
  const floor = scrolls ? Infinity : innerHeight;
  for (const element of shown(".pictures *, .lesson-foot *, .lesson-cue, .lesson-player, .lesson-turn")) {
    const { left, right, bottom } = boxOf(element);
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (hasText && size < 11) faults.push(`small: ${element.textContent}`);
    if (left < 0 || right > innerWidth || bottom > floor) faults.push(`outside: ${element.textContent}`);
  }
  const frame = scrolls ? "" : ", .lesson-foot, .lesson-bar";
  const pieces = shown(`.drawing-label, .baskets, .gauges, .bound-picture, figcaption${frame}`);
  pieces.forEach((one, number) => pieces.slice(0, number).forEach((other) => {
    const [a, b] = [boxOf(one), boxOf(other)];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > 1 && down > 1) faults.push(`overlap: ${one.textContent} / ${other.textContent}`);
  }));
  return faults.map((fault) => fault.slice(0, 90));
}"""
# Presses the clicker until the part changes, and looks at the screen before each press.
THROUGH_THE_PART = f"""(root, scrolls) => {{
  const faults = [];
  let presses = 0;
  for (; root.dataset.part && !root.querySelector("[data-stale]"); presses++) {{
    faults.push(...({LAYOUT_FAULTS})(root, scrolls).map((fault) => `${{root.dataset.step}}: ${{fault}}`));
    dispatchEvent(new KeyboardEvent("keydown", {{ key: "PageDown" }}));
  }}
  return {{ presses, faults: faults.slice(0, 4) }};
}}"""


def arrived(page, lesson, part, step=1):
    root = page.get_by_test_id("lesson")
    expect(root).to_have_attribute("data-part", f"{lesson}/{part}")
    expect(root).to_have_attribute("data-step", str(step))
    return root


def presses_in(part):
    """A question takes two: one shows the answer."""
    if part.excerpt:
        return len(walk_excerpt(part.excerpt, facts(part.data)).steps)
    return sum(2 if step.answers else 1 for step in part.steps)


def burst(page, key, times):
    """Within one task of the browser, so that no answer from the server can come between."""
    page.evaluate(
        "keys => keys.forEach(key => dispatchEvent(new KeyboardEvent('keydown', {key})))", [key] * times
    )


@pytest.mark.parametrize(
    ("size", "presenting"),
    [({"width": 1366, "height": 640}, False), ({"width": 1024, "height": 768}, True), (PHONE, False)],
    ids=["laptop", "projector", "phone"],
)
def test_a_clicker_goes_through_the_course_and_every_screen_fits(visit, size, presenting):
    page = visit("/learn", viewport=size, reduced_motion="reduce")
    page.get_by_role("button", name="Start the course").click()
    if presenting:
        page.keyboard.press("F")
    faults = {}
    for lesson in course().values():
        for part in lesson.parts:
            seen = arrived(page, lesson.key, part.key).evaluate(THROUGH_THE_PART, size == PHONE)
            assert seen["presses"] == presses_in(part), part.key
            faults[f"{lesson.key}/{part.key}"] = seen["faults"]
    assert {place: found for place, found in faults.items() if found} == {}
    expect(page.get_by_role("button", name="Start the course")).to_be_visible()
    expect(page.locator(".lesson.is-presenting")).to_have_count(int(presenting))


def test_presses_that_outrun_the_server_all_count_and_going_back_undoes_them(visit):
    bound, merge, tree, build = (presses_in(part) for part in course()["tube-s"].parts[:4])
    page = visit("/learn?lesson=tube-s")
    arrived(page, "tube-s", "bound")
    burst(page, "PageDown", bound + merge + tree + build + 2)
    arrived(page, "tube-s", "mine", 3)
    burst(page, "ArrowLeft", 3 + build + 1)
    arrived(page, "tube-s", "tree", tree - 1)
    expect(page).to_have_url(re.compile(rf"/learn\?lesson=tube-s&part=tree&step={tree - 1}$"))


def test_back_goes_one_part_back_and_present_mode_stays(visit):
    page = visit("/learn")
    page.get_by_role("link", name="PUF: a cap for each item").click()
    arrived(page, "puf", "item-cap")
    page.get_by_role("button", name="Present").click()
    page.get_by_role("button", name="Next").dblclick()
    arrived(page, "puf", "item-cap", 3)
    page.get_by_role("button", name="Step by step").click()
    arrived(page, "puf", "watch")
    page.go_back()
    root = arrived(page, "puf", "item-cap", 3)
    expect(root).to_have_class(re.compile("is-presenting"))
    page.keyboard.press("Escape")
    expect(root).not_to_have_class(re.compile("is-presenting"))
    page.go_back()
    expect(page.get_by_role("button", name="Start the course")).to_be_visible()


def test_a_released_link_opens_its_topic_and_step_and_then_names_the_part(visit):
    page = visit("/learn?lesson=tube-s&part=2&data=example:blimp&minsup=1.5&step=4")
    arrived(page, "tube-s", "build", 4)
    part = find_part("tube-s", "build")
    caption = walk_excerpt(part.excerpt, facts(part.data)).steps[3].caption
    expect(page.get_by_test_id("player").locator(".caption")).to_have_text(caption)
    expect(page).to_have_url(re.compile("part=build"))


def test_a_dragged_bar_redraws_the_bound_leaves_the_arrows_to_the_clicker_and_outlives_a_reload(visit):
    page = visit("/learn?lesson=tube-p&part=bound&step=3")
    bar = page.get_by_role("slider", name="milk in t1")
    box = bar.bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 0.3 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 0.5 * box["height"], steps=3)
    page.mouse.up()
    expect(page.locator(".bound-working")).to_have_text(
        ["0.6 × 0.9 × 0.5 = 0.27", "0.4 × 0.5 × 0.6 = 0.12", "0.15"]
    )
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"step=4&at=0.4(,|%2C)0.5(,|%2C)0.6"))
    page.reload()
    expect(page.locator(".bound-working").first).to_have_text("0.6 × 0.9 × 0.4 = 0.216")
    expect(bar).to_have_attribute("aria-valuenow", "0.5")
    page.get_by_role("button", name="Reset").click()
    expect(bar).to_have_attribute("aria-valuenow", "0.7")


def test_every_handle_moves_by_keyboard_and_changes_the_picture(visit):
    page = visit("/learn", reduced_motion="reduce")
    menu = page.get_by_role("combobox", name="Lesson")
    page.get_by_role("button", name="Start the course").click()
    for lesson in course().values():
        menu.select_option(lesson.key)
        for part in (part for part in lesson.parts if part.handles):
            page.locator(".lesson-parts").get_by_role("button", name=part.name, exact=True).click()
            arrived(page, lesson.key, part.key)
            burst(page, "PageDown", len(part.steps) - 1)
            sliders = page.get_by_test_id("lesson").get_by_role("slider")
            expect(sliders).to_have_count(len(part.handles))
            for slider in sliders.all():
                before = page.locator(".pictures").text_content()
                slider.press("ArrowLeft")
                assert page.locator(".pictures").text_content() != before
                expect(slider).to_be_focused()
            arrived(page, lesson.key, part.key, len(part.steps))


def test_a_check_explains_a_wrong_answer_and_a_clicker_shows_the_right_one(visit):
    page = visit("/learn?lesson=puf&part=check")
    page.get_by_role("button", name="0.12").click()
    feedback = page.locator(".lesson-feedback")
    expect(feedback).to_contain_text("Not quite. That uses tea’s neighbour")
    page.keyboard.press("PageDown")
    expect(feedback).to_contain_text("Right.")
    expect(page.get_by_role("button", name="0.36")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("PageDown")
    arrived(page, "puf", "check", 2)
    expect(feedback).to_be_empty()


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_paths_slide_unless_motion_is_reduced(visit, motion, moves):
    root = arrived(visit("/learn?lesson=fp-tree", reduced_motion=motion), "fp-tree", "paths")
    lengths = root.evaluate("""(root) => {
      root.getBoundingClientRect();
      dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
      return root.getAnimations({ subtree: true }).map((motion) => motion.effect.getTiming().duration);
    }""")
    assert bool(lengths) == moves
    assert max(lengths, default=0) <= 400


def test_an_unknown_lesson_leads_to_the_overview(visit):
    page = visit("/learn?lesson=<b>nope&part=x")
    expect(page.get_by_role("alert")).to_contain_text("There is no lesson “<b>nope”")
    page.get_by_role("link", name="Bounds and false positives").click()
    arrived(page, "cuf", "cap")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_serious_accessibility_fault(visit, scheme):
    page = visit("/", color_scheme=scheme, reduced_motion="reduce")

    def check(selector):
        expect(page.locator(selector)).to_be_visible()
        assert accessibility_faults(page, "[class*=st-key-component-]") == []

    def open_part(query):
        page.evaluate(
            "query => { history.pushState(null, '', query); dispatchEvent(new Event('popstate')) }", query
        )

    check(".home")
    page.get_by_role("link", name="Reference").click()
    check(".reference-formulas")
    page.get_by_role("link", name="Lessons").click()
    check(".lesson-overview")
    for place in (
        "worlds/short-cut/2",
        "uapriori/levels/2",
        "uf-tree/mining/2",
        "tube-s/merge/2",
        "puf/check/1",
    ):
        lesson, part, step = place.split("/")
        open_part(f"?lesson={lesson}&part={part}&step={step}")
        check(f'[data-part="{lesson}/{part}"]')


def test_the_reference_keeps_its_section_in_the_address_and_jumps_to_an_error(visit):
    page = visit("/reference?order=support&section=glossary")
    expect(page.get_by_role("term").filter(has_text="Downward closure")).to_have_count(1)
    page.get_by_role("radio", name="Formulas").check()
    expect(page.get_by_role("row").filter(has_text="Tube-S")).to_contain_text("0.0496272")
    expect(page.get_by_test_id("reference")).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="Errors in the sources").check()
    jumps = page.get_by_role("link", name="Show the step")
    expect(jumps).to_have_count(len(ERRATA))
    jumps.nth(1).click()
    expect(page.get_by_test_id("player").locator(".note")).to_contain_text(ERRATA[1].note)
    page.go_back()
    expect(jumps).to_have_count(len(ERRATA))
    page.go_back()
    expect(page.get_by_role("radio", name="Formulas")).to_be_checked()
