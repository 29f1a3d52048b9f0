// Stands for a page that only the app has.

import { h } from "../common/dom.js";

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 * @param {string} title
 */
export function mount(element, host, title) {
  element.append(
    h("h1", {}, title),
    h("p", {}, "This page is in the UFPM Lab app, which runs on your own computer. The rest of this link works there."),
    h(
      "p",
      {},
      "Here you can ",
      host.link("learn", null, "take the course"),
      " or ",
      host.link("data", null, "step through a small table of your own"),
      ".",
    ),
  );
}
