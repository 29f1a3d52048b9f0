// The column beside the work: how to work the builder, or what a check has found.

import { h } from "../common/dom.js";
import { message } from "../common/forms.js";
import { isTouchScreen } from "../predict/touch.js";

/** @import { Builder } from "./builder.js" */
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
      ["M", "merge with a sibling of the same item"],
    ],
    taps: "Tap a row to fill it in. Tap a node of the pruned tree to merge it with a sibling.",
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

export class Guide {
  findings = h("div", { class: "findings", role: "status" });
  /** Why the latest check failed. */
  error = "";
  #help = h("div", { class: "how-to" });

  /** @param {Builder} builder */
  constructor(builder) {
    this.builder = builder;
    const rules = builder.options.checking?.rules.map((rule) => h("li", {}, rule));
    const reminder = rules && h("details", {}, h("summary", {}, "Remind me of the rules"), h("ul", {}, ...rules));
    const attributes = { class: "guide", tabindex: 0, "aria-label": "Guide" };
    this.element = h("aside", attributes, this.findings, this.#help, reminder);
  }

  render() {
    const { editor, checker, options } = this.builder;
    const { task, state, sheet } = editor;
    const marked = checker?.marked;
    const about = checker?.through ? `Up to ${sheet.transactions[state.path].name}` : task.title;
    replaceIfChanged(this.findings, [
      ...(this.error ? [message(this.error, "error")] : []),
      ...(state.marked && checker?.shown ? [total(checker.shown.report)] : []),
      ...(marked && options.checking ? findings(marked, about, options.checking.linkTo) : []),
    ]);
    replaceIfChanged(this.#help, marked?.faults.length ? [] : help(task.key));
  }
}

/**
 * What is right already stays, so it keeps the focus and is not read out again.
 * @param {Element} parent @param {Element[]} children
 */
export function replaceIfChanged(parent, children) {
  const same =
    children.length === parent.children.length &&
    children.every((child, index) => child.isEqualNode(parent.children[index]));
  if (!same) parent.replaceChildren(...children);
}

/** @param {TaskKey} task */
function help(task) {
  const { keys, taps } = HOW[task];
  if (isTouchScreen())
    return [h("p", { class: "muted" }, `${taps} ${TAKING.replace("Click", "Tap")} Two decimal places will do.`)];
  const rows = keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
  return [h("dl", { class: "key-list" }, ...rows), h("p", { class: "muted" }, `${ARITHMETIC} ${TAKING}`)];
}

/** @param {Marked} marked @param {string} about What was checked. @param {(place: number[]) => string} linkTo */
function findings({ faults, earned, outOf, followed }, about, linkTo) {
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
  ].filter((part) => part !== false);
}

/** @param {Report} report */
function total(report) {
  const marks = Object.values(report);
  const sum = (/** @type {"earned" | "outOf"} */ name) => marks.reduce((all, marked) => all + marked[name], 0);
  const words = sum("earned") === sum("outOf") ? "Full marks" : "In all";
  return h("p", { class: "grand-total" }, `${words} `, h("b", {}, `${sum("earned")} / ${sum("outOf")}`));
}
