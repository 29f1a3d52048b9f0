// The shared controls alone, for a page that is otherwise made of Streamlit's widgets.

import { algorithmMenu, clustersMenu, dataMenu, minsupBox, notices, orderMenu } from "../common/controls.js";
import { h } from "../common/dom.js";

const CONTROLS = { algorithm: algorithmMenu, data: dataMenu, minsup: minsupBox, order: orderMenu, k: clustersMenu };

/** @typedef {{ controls: (keyof typeof CONTROLS)[], drafts: boolean }} Props */

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 * @param {Props} props
 */
export function mount(element, host, { controls, drafts }) {
  element.style.cssText = "display: grid; gap: 0.5em";
  element.append(
    h("div", { class: "toolbar" }, ...controls.map((name) => CONTROLS[name](host))),
    notices(host, drafts),
  );
}
