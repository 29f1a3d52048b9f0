"""The player on the Step through page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.editing import pick
from tests.oracle import AWKWARD_NAMES
from ufpm_core import read
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from walkthroughs import walk
from walkthroughs.calls import links

PLAY_TO_THE_END = """player => {
  const captions = [];
  while (captions.length < Number(player.dataset.steps)) {
    captions.push(player.querySelector(".caption").textContent);
    const speech = player.querySelector(".speech");
    const cut = [...player.querySelectorAll(".scroller")].some(box => box.scrollWidth > box.clientWidth + 1);
    if (cut || speech.scrollHeight > speech.clientHeight + 1) throw new Error(`cut: ${captions.at(-1)}`);
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
  }
  return captions;
}"""
NODE_PLACES = """nodes => Object.fromEntries(nodes.map(node => {
  const {x, y, width, height} = node.querySelector(".body, circle").getBoundingClientRect();
  return [node.dataset.node, [x + width / 2, y + height / 2].map(Math.round)];
}))"""


def player_at(page, step):
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", str(step))
    return player


def test_each_algorithm_plays_from_first_step_to_last(visit):
    page = visit("/steps?certain=1")
    player = player_at(page, 1)
    for key in TAUGHT:
        page.keyboard.press("Home")
        pick(page, re.compile(f"^{re.escape(ALGORITHMS[key].name)}$"), "Algorithm")
        expect(player.locator(".name b")).to_have_text(ALGORITHMS[key].name)
        steps = walk(algorithm=key, certain=key == "fp-growth").steps
        assert player.evaluate(PLAY_TO_THE_END) == [step.caption for step in steps]
        player_at(page, len(steps))


def test_present_mode_cuts_off_no_caption_and_no_table(visit):
    page = visit("/steps")
    player = player_at(page, 1)
    page.keyboard.press("f")
    expect(player).to_contain_class("presenting")
    assert len(player.evaluate(PLAY_TO_THE_END)) == len(walk().steps)


def test_quick_key_presses_all_count_and_reach_the_address(visit):
    page = visit("/steps?algorithm=tube-s&step=40")
    player_at(page, 40)
    for _ in range(30):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(33)
    player_at(page, 70)
    expect(page).to_have_url(re.compile(r"algorithm=tube-s&step=70$"))
    page.reload()
    player_at(page, 70)


def test_going_back_after_a_reload_finds_the_step(visit):
    page = visit("/steps?step=112")
    player_at(page, 112)
    page.get_by_role("link", name="Practice").click()
    expect(page).to_have_url(re.compile("seed="))
    page.reload()
    expect(page.get_by_role("button", name="Model answer")).to_be_visible()
    page.go_back()
    player_at(page, 112)


def test_controls(visit):
    page = visit("/steps?algorithm=puf")
    player, steps = player_at(page, 1), walk(algorithm="puf").steps
    player.get_by_role("button", name="Build").click()
    player_at(page, 10)
    page.keyboard.press("Shift+ArrowRight")
    expect(player.locator(".caption")).to_contain_text("t1 is in")
    player.get_by_role("slider").focus()
    page.keyboard.press("PageDown")
    player_at(page, 18)
    page.keyboard.press("PageUp")
    player_at(page, 17)
    player.get_by_role("combobox", name="moves by").select_option(index=1)
    page.keyboard.press("PageDown")
    expect(player.locator(".caption")).to_contain_text("t2 is in")
    player.get_by_role("slider").fill(str(len(steps) - 6))
    player.get_by_role("combobox", name="speed").select_option("10×")
    player.get_by_role("button", name="Play").click()
    player_at(page, len(steps))
    expect(player.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_one_screen_and_nodes_never_move(visit, scheme):
    page = visit("/steps?algorithm=uf&step=20", color_scheme=scheme)
    player = player_at(page, 20)
    expect(player.locator(".controls")).to_be_in_viewport(ratio=1)
    page.wait_for_function("() => (m => m.scrollHeight <= m.clientHeight)(document.querySelector('.stMain'))")
    early = player.locator(".node:visible").evaluate_all(NODE_PLACES)
    player.get_by_role("slider").fill("82")
    full = player.locator(".node:visible").evaluate_all(NODE_PLACES)
    assert len(full) == 1 + 51
    assert early.items() < full.items()
    expect(player.locator(".cropped")).to_have_count(0)
    player.locator(".tree").hover()
    player.get_by_role("button", name="Zoom in").click()
    expect(player.locator(".cropped")).to_have_count(1)


def test_switching_algorithm_keeps_the_place(visit):
    page = visit("/steps?algorithm=tube-s&step=120")
    player = player_at(page, 120)
    expect(player.locator(".trail")).to_have_text("{f} › {f,e} › {f,e,d}")
    pick(page, "PUF", "Algorithm")
    expect(player.locator(".equations")).to_contain_text("d’s cap = 2.7179")
    expect(player.locator(".trail")).to_have_text("{f} › {f,e} › {f,e,d}")
    # UF-growth never gets this far, and going back still finds the place.
    pick(page, "UF-growth", "Algorithm")
    expect(player.locator(".name b")).to_have_text("UF-growth")
    pick(page, "Tube-S", "Algorithm")
    player_at(page, 120)
    page.keyboard.press("ArrowRight")
    player_at(page, 121)


def test_a_figure_and_where_a_nodes_values_came_from(visit):
    page = visit("/steps?data=example:blimp&order=support")
    player = player_at(page, 1)
    pick(page, "3.2 UF-growth", "Go to a thesis figure")
    expect(player.locator(".caption")).to_contain_text("complete: 51 nodes")
    player.locator('[data-node="0"]').focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(player.locator(".card li")).to_have_text([re.compile("^t1:"), re.compile("^t2:")])
    player.locator('[data-node="2"]').click()
    expect(player.locator(".data tr.lit th")).to_have_text(["t1"])
    expect(player.locator("[aria-live]", has=page.locator(".caption"))).to_have_count(1)


def test_present_mode_by_clicker(visit):
    page = visit("/steps?step=50")
    player = player_at(page, 50)
    player.get_by_role("button", name="Present").dblclick()
    page.keyboard.press("PageDown")
    player_at(page, 51)
    assert player.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    assert player.locator(".caption").evaluate("p => parseFloat(getComputedStyle(p).fontSize)") > 24
    expect(player.locator(".code")).to_be_hidden()
    player.get_by_role("button", name="Leave").click()
    expect(player.locator(".code")).to_be_visible()


def test_minsup_switch_and_a_bad_minsup(visit):
    page = visit("/steps")
    player = player_at(page, 1)
    page.get_by_role("button", name="= 20%").click()
    box = page.get_by_role("textbox", name="minsup")
    expect(box).to_have_value("20%")
    box.fill("lots")
    box.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="must be a number")).to_be_visible()
    expect(box).to_have_value("lots")
    box.fill("30%")
    box.press("Enter")
    expect(player.locator(".name")).to_contain_text("minsup 3 (30%)")
    expect(page).to_have_url(re.compile("minsup=30%25"))


def test_a_link_holds_awkward_names_as_text(visit):
    word = links.encode(read([dict.fromkeys([*AWKWARD_NAMES, "<img src=x>"], 0.9)]))
    page = visit(f"/steps?data={word}&minsup=0.85&step=22")
    player = player_at(page, 22)
    assert set(player.locator(".node .item").all_text_contents()) == {*AWKWARD_NAMES, "<img src=x>"}
    expect(player.locator("img")).to_have_count(0)
    player.get_by_role("button", name="Copy link").click()
    other = visit(player.get_by_role("textbox", name="Link").input_value())
    expect(player_at(other, 22).locator(".caption")).to_have_text(player.locator(".caption").text_content())


def test_a_damaged_link_says_so(visit):
    page = visit("/steps?data=1.eNqLrlYq&algorithm=tube-x&step=5")
    expect(page.get_by_role("alert").filter(has_text="damaged")).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="no algorithm 'tube-x'")).to_be_visible()


def test_too_long_a_walkthrough_offers_its_parts(visit):
    page = visit(f"/steps?data={links.encode(read([dict.fromkeys('abcdefghijklmn', 1)]))}&minsup=1")
    expect(page.get_by_text("more than 12,000 steps")).to_be_visible()
    pick(page, "The construction alone", "Part")
    expect(page.get_by_test_id("player").locator(".chapters button")).to_have_text(
        ["Scan", "Build", "Result"]
    )
    pick(page, "The projection on e", "Part")
    expect(page.get_by_test_id("player").get_by_role("button", name="Mine")).to_be_visible()
    expect(page).to_have_url(re.compile("only=e"))


def test_fp_growth_offers_certain_data(visit):
    page = visit("/steps?algorithm=fp-growth")
    page.get_by_role("button", name="Open thesis Table 2.1").click()
    expect(page.get_by_test_id("player").locator(".name")).to_contain_text("minsup 3 (60%)")
