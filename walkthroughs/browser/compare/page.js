// Compare on the static site: the scoreboard, and trees in step.

import { clustersMenu, dataMenu, minsupBox, notices, orderMenu } from "../common/controls.js";
import { h } from "../common/dom.js";
import { dropdown, message, segmented } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import * as together from "../together/page.js";

/** @typedef {import("../host/host.js").Host} Host */
/** @typedef {{ allowed: Record<string, string>, clustering: string[], most: number, usual: string[] }} Choice */

export const styles = ["compare/style.css", "compare/page.css", ...together.styles];

const VIEWS = [
  { value: "scoreboard", label: "Scoreboard" },
  { value: "trees", label: "Trees in step" },
];
const IN_THE_APP = "That view is in the UFPM Lab app. This site has the scoreboard and trees in step.";

/** @param {HTMLElement} element @param {Host} host */
export function mount(element, host) {
  const [pickers, notes] = [h("span", { class: "toolbar" }), h("div")];
  const [scoreboard, trees] = [h("div", { class: "scoreboard" }), h("div", { class: "trees" })];
  const clusters = h("span", {}, clustersMenu(host));
  const toolbar = h("div", { class: "toolbar" }, pickers, dataMenu(host), minsupBox(host), orderMenu(host), clusters);
  element.append(toolbar, notices(host), notes, scoreboard, trees);
  /** @type {Record<string, Choice> | undefined} */
  let choices;
  /** @type {import("../host/mount.js").Mounted | undefined} */
  let player;

  const view = () => (host.address.get("view") === "trees" ? "trees" : "scoreboard");
  const parameter = () => (view() === "trees" ? "trees" : "algorithms");

  /** @param {Choice} choice */
  function chosen({ allowed, most, usual }) {
    const given = host.address.get(parameter())?.split(",") ?? [];
    const keys = Object.keys(allowed).filter((key) => given.includes(key));
    return keys.length ? keys.slice(0, most) : usual;
  }

  function showView() {
    if (!choices) return;
    const asked = host.address.get("view") ?? view();
    notes.replaceChildren(asked === view() ? "" : message(IN_THE_APP));
    const switchView = (/** @type {string} */ to) => {
      host.address.update({ view: to, step: null }, { push: true });
      showView();
    };
    const choice = choices[view()];
    const picker = algorithmPicker(choice, chosen(choice), (keys) => {
      host.address.update({ [parameter()]: keys.join(",") });
      showResult();
    });
    pickers.replaceChildren(segmented("View", VIEWS, view(), switchView), picker);
    showResult();
  }

  function showResult() {
    if (!choices) return;
    const choice = choices[view()];
    const keys = chosen(choice);
    clusters.hidden = !keys.some((key) => choice.clustering.includes(key));
    scoreboard.hidden = view() === "trees";
    trees.hidden = !scoreboard.hidden;
    if (view() === "scoreboard") showScores(scoreboard, host, keys);
    else if (player) player.update?.({ trees: keys });
    else player = together.mount(trees, host, { trees: keys });
  }

  host.call("scoreboard.choices").then((answer) => {
    choices = answer;
    showView();
  });
  host.address.onChange(showView);
  host.workspace.onChange(() => view() === "scoreboard" && showResult());
  return { destroy: () => player?.destroy?.() };
}

/** @param {Choice} choice @param {string[]} keys @param {(keys: string[]) => void} onChange */
function algorithmPicker({ allowed, most }, keys, onChange) {
  /** @type {HTMLInputElement[]} */
  const boxes = Object.keys(allowed).map((key) =>
    h("input", { type: "checkbox", value: key, checked: keys.includes(key), onchange: () => onChange(settle()) }),
  );
  /** At least one stays chosen, and at most `most`. */
  function settle() {
    const checked = boxes.filter((box) => box.checked);
    for (const box of boxes) box.disabled = box.checked ? checked.length === 1 : checked.length >= most;
    return checked.map((box) => box.value);
  }
  settle();
  return dropdown("Algorithms", ...boxes.map((box) => h("label", { class: "choice" }, box, allowed[box.value])));
}

/** @param {HTMLElement} element @param {Host} host @param {string[]} algorithms */
async function showScores(element, host, algorithms) {
  element.toggleAttribute("data-stale", true);
  try {
    const { settings } = host.workspace;
    const { headline, table, charts } = await host.call(
      "scoreboard.scores",
      { settings, algorithms },
      { latest: "scores" },
    );
    element.innerHTML = `${table}<div class="ufpm-charts">${charts}</div>`;
    element.prepend(h("h1", { class: "ufpm-headline" }, headline));
  } catch (error) {
    element.replaceChildren(message(messageOf(error), "error"));
  }
  element.removeAttribute("data-stale");
}
