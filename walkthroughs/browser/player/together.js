// @ts-nocheck
// Several algorithms in step: badges on the nodes that differ, and a veil over a tree that has stopped.

import { h } from "../common/dom.js";
import { readEntry } from "./payload.js";

export const together = (player) => ({
  load() {
    player.root.classList.toggle("together", Boolean(player.options.together));
  },
  step() {
    if (!player.options.together) return;
    for (const pane of player.panes.values()) if (pane.view.layout) markDifferences(pane);
  },
});

function markDifferences(pane) {
  pane.element.toggleAttribute("data-stopped", pane.look.keys.includes("stopped"));
  const { node_width, node_height } = pane.view.layout;
  pane.nodes.forEach((element, node) => {
    const known = pane.shown[node];
    const differs = known > 0 && readEntry(pane.view.histories[node][known - 1]).state === "differs";
    if (differs === element.hasAttribute("data-differs")) return;
    element.toggleAttribute("data-differs", differs);
    element.querySelector(".unlike")?.remove();
    if (!differs) return;
    const corner = `translate(${-node_width / 2 + 1} ${-node_height / 2 + 1})`;
    const badge = h(
      "g",
      { class: "unlike", transform: corner, role: "img", "aria-label": "differs" },
      h("circle", { r: 8 }),
      h("path", { d: "M-4-2h8M-4 2h8M2-5l-4 10" }),
    );
    element.querySelector(".values").before(badge);
  });
}
