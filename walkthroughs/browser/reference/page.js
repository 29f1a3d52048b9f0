// Formulas, glossary, refinements and sources.

import { h } from "../common/dom.js";
import { message, segmented } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { withProse } from "../learn/prose.js";

export const styles = ["reference/page.css"];

/** @typedef {{key: string, name: string, html: string}} Section */

/** @type {(element: HTMLElement, host: import("../host/host.js").Host) => void} */
export function mount(element, host) {
  /** @param {Section[]} sections */
  function start(sections) {
    const body = h("div");
    const options = sections.map(({ key, name }) => ({ value: key, label: name }));
    const menu = segmented("Section", options, "", (key) => {
      host.address.update({ section: key }, { push: true });
      show();
    });

    function show() {
      const { key, html } = sections.find(({ key }) => key === host.address.get("section")) ?? sections[0];
      for (const radio of menu.querySelectorAll("input")) radio.checked = radio.value === key;
      withProse(body, html).className = `reference-${key}`;
      // Only the host knows where its pages are.
      for (const link of body.querySelectorAll("a")) {
        const [page, query] = (link.getAttribute("href") ?? "").split("?");
        link.replaceWith(host.link(page, Object.fromEntries(new URLSearchParams(query)), ...link.childNodes));
      }
    }

    element.append(h("div", { class: "reference", "data-testid": "reference" }, menu, body));
    host.address.onChange(show);
    show();
  }

  host.call("lessons.reference").then(start, (error) => element.append(message(messageOf(error), "error")));
}
