// Several algorithms in step: the way to where they differ, a veil over a tree that has stopped, and on a phone
// the choice of the one tree that fits.

/** @import { Extension } from "./hooks.js" */

import { h, setAttribute, textButton } from "../common/dom.js";
import { TreePane } from "./tree.js";

const KINDS = /** @type {const} */ (["node", "verdict"]);

/**
 * What a button to the differences of one kind says, and where it leads. After the last one it starts again.
 * @param {number[]} differences The indexes of their steps.
 * @param {number} index
 * @param {string} kind
 * @returns {{label: string, to?: number}}
 */
export function wayToDifference(differences, index, kind) {
  if (!differences.length) return { label: `No ${kind} differs` };
  const to = differences.find((other) => other > index) ?? differences[0];
  return { label: `${to === differences[0] ? "First" : "Next"} ${kind} that differs: step ${to + 1}`, to };
}

/** @type {Extension} */
export function together(player) {
  const ways = KINDS.map((kind) => {
    const way = { kind, differences: /** @type {number[]} */ ([]), to: 0 };
    return Object.assign(way, { button: textButton("", () => player.controls.jump(way.to)) });
  });
  const buttons = h("div", { class: "differences", hidden: true }, ...ways.map(({ button }) => button));
  player.controls.scrubber.before(buttons);
  const treeButtons = h("div", { class: "tree-choice", role: "group", "aria-label": "Tree on show" });
  player.top.name.after(treeButtons);
  let chosen = 0;

  /** @param {TreePane} pane Its title begins with its algorithm. @param {number} position */
  function treeButton(pane, position) {
    return textButton(pane.view.title.split(":")[0], () => {
      chosen = position;
      player.draw();
    });
  }

  return {
    load() {
      treeButtons.replaceChildren();
      chosen = 0;
      player.root.classList.toggle("together", player.walkthrough.together);
      buttons.hidden = !player.walkthrough.together;
      for (const way of ways)
        way.differences = player.steps.flatMap(({ differs }, index) => (differs === way.kind ? index : []));
    },
    draw() {
      if (!player.walkthrough.together) return;
      for (const way of ways) {
        const { label, to } = wayToDifference(way.differences, player.index, way.kind);
        way.to = to ?? 0;
        way.button.textContent = label;
        way.button.disabled = to === undefined;
      }
      const trees = [...player.panes.values()].filter((pane) => pane instanceof TreePane);
      if (!treeButtons.childElementCount) treeButtons.append(...trees.map(treeButton));
      for (const [position, { element, look }] of trees.entries()) {
        element.toggleAttribute("data-stopped", look.keys.includes("stopped"));
        element.toggleAttribute("data-unchosen", position !== chosen);
        setAttribute(treeButtons.children[position], "aria-pressed", `${position === chosen}`);
      }
    },
  };
}
