// The column beside the work: how to work the builder, or what a check has found.

import { h } from "../common/dom.js";
import { isTouchScreen } from "../predict/touch.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Marked, Report, TaskKey } from "./sheet.js" */

const TAKING = "Click a number anywhere to use it in a value.";
const ARITHMETIC = "A value may be arithmetic, such as 0.6*0.7. Start with + to add to it. Two decimal places will do.";
const GROWING = [
  ["a, b, …", "add a node below this one"],
  ["↓ ↑ ← →", "go to a node that is there"],
  ["Enter", "next value"],
  ["Shift+Enter", "next path, from the root"],
  ["Del", "remove this node"],
];
/** @type {Record<TaskKey, {keys: string[][], taps: string}>} */
const HOW = {
  tree: { keys: GROWING, taps: "Tap an item to add a node, or a node to go to it." },
  header: { keys: [["Enter", "next row"]], taps: "Tap a row to fill it in." },
  projection: { keys: GROWING, taps: "Tap an item to add a node, or a node to go to it." },
  pruning: {
    keys: [
      ["K, P", "keep or prune, and go on"],
      ["↓ ↑ ← →", "along the rows, then the tree"],
      ["M", "merge a node with its like"],
    ],
    taps: "Tap a row to fill it in. Tap a node of the pruned tree to merge it with its like.",
  },
  candidates: {
    keys: [
      ["a, b, …", "put an item in, or take it out"],
      ["Enter", "next itemset"],
      ["Del", "remove this itemset"],
    ],
    taps: "Tap items to make an itemset, and the last row to start the next.",
  },
};

export function firstHint() {
  return isTouchScreen()
    ? "Tap an item below to add its node."
    : "Type an item’s letter, or click it below, to add its node.";
}

/** @param {TaskKey} task */
export function help(task) {
  const { keys, taps } = HOW[task];
  if (isTouchScreen())
    return [h("p", { class: "muted" }, `${taps} ${TAKING.replace("Click", "Tap")} Two decimal places will do.`)];
  const rows = keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
  return [h("dl", { class: "key-list" }, ...rows), h("p", { class: "muted" }, `${ARITHMETIC} ${TAKING}`)];
}

/** @param {string[]} rules */
export function reminder(rules) {
  const lines = rules.map((rule) => h("li", {}, rule));
  return h("details", {}, h("summary", {}, "Remind me of the rules"), h("ul", {}, ...lines));
}

/**
 * @param {Marked} marked
 * @param {string} about What was checked.
 * @param {(place: number[]) => string} linkTo
 * @returns {Child[]}
 */
export function findings({ faults, earned, outOf, followed }, about, linkTo) {
  const count = faults.length === 1 ? "1 mistake" : `${faults.length} mistakes`;
  const heading = faults.length ? `${about}: ${count}` : `✓ ${about}: right`;
  const lines = faults.map(({ says, place }, index) =>
    h(
      "li",
      {},
      h("span", { class: "fault-number" }, String(index + 1)),
      h("p", {}, `${says} `, h("a", { href: linkTo(place), target: "_blank" }, "See the step")),
    ),
  );
  return [
    h("h3", { class: faults.length ? "wrong" : "right" }, heading, h("small", {}, `${earned} / ${outOf}`)),
    followed && h("p", { class: "muted" }, "Marked on your own earlier work: a slip there does not cost again."),
    lines.length > 0 && h("ol", { class: "faults" }, ...lines),
  ];
}

/** @param {Report} report */
export function total(report) {
  const marks = Object.values(report);
  const sum = (/** @type {"earned" | "outOf"} */ name) => marks.reduce((all, marked) => all + marked[name], 0);
  const words = sum("earned") === sum("outOf") ? "Full marks" : "In all";
  return h("p", { class: "grand-total" }, `${words} `, h("b", {}, `${sum("earned")} / ${sum("outOf")}`));
}
