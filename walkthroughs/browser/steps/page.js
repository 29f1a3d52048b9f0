// Step through one algorithm on the current data.

import { algorithmMenu, dataMenu, minsupBox, notices, orderMenu } from "../common/controls.js";
import { h, iconButton } from "../common/dom.js";
import { menu, setOptions } from "../common/forms.js";
import { exportMenu, styles as exportStyles } from "../export/menu.js";
import { Walkthrough } from "./walkthrough.js";

/** @typedef {import("../host/host.js").Host} Host */

export const styles = ["player/style.css", "steps/page.css", ...exportStyles];

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const others = h(
    "div",
    { class: "toolbar others" },
    minsupBox(host),
    orderMenu(host),
    h("span", { class: "spacer" }),
    figureMenu(host),
  );
  const toolbar = h("div", { class: "toolbar" }, algorithmMenu(host), dataMenu(host), unfoldButton(), others);
  element.append(toolbar, notices(host));
  const walkthrough = new Walkthrough(element, host);
  if (host.kind === "app") others.append(exportMenu(host, () => walkthrough.current()));
  return { destroy: () => walkthrough.destroy() };
}

/** On a phone the tree needs the room, so the controls after this button are folded away. */
function unfoldButton() {
  const sliders = "M3 6h8m4 0h2M3 14h2m4 0h8M11 6a2 2 0 104 0 2 2 0 10-4 0M5 14a2 2 0 104 0 2 2 0 10-4 0";
  const unfold = iconButton("Settings", sliders, toggle, { class: "icon unfold", "aria-expanded": "false" });
  function toggle() {
    unfold.setAttribute("aria-expanded", String(unfold.getAttribute("aria-expanded") === "false"));
  }
  return unfold;
}

/** @param {Host} host */
function figureMenu(host) {
  /** @type {{ title: string, data: string, algorithm: string, place: number[] }[]} */
  let figures = [];
  const heading = { value: "", label: "Thesis figure" };
  const select = menu("Go to a thesis figure", [heading], "", (number) => {
    select.value = "";
    if (number) host.workspace.use(figures[Number(number)]);
  });
  select.className = "figure-menu";
  host.call("steps.figures").then((all) => {
    figures = all;
    setOptions(select, [heading, ...figures.map(({ title }, number) => ({ value: String(number), label: title }))], "");
  });
  return select;
}
