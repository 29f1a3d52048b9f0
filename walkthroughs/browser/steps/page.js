// Step through one algorithm on the current data.

import { algorithmMenu, dataMenu, minsupBox, notices, orderMenu } from "../common/controls.js";
import { h } from "../common/dom.js";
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
  const toolbar = h("div", { class: "toolbar" }, algorithmMenu(host), dataMenu(host), minsupBox(host), orderMenu(host));
  element.append(toolbar, notices(host));
  const walkthrough = new Walkthrough(element, host);
  toolbar.append(h("span", { class: "spacer" }), figureMenu(host));
  if (host.kind === "app") toolbar.append(exportMenu(host, () => walkthrough.current()));
  return { destroy: () => walkthrough.destroy() };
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
