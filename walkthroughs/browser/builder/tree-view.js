// A tree as nested lists, which the style sheet lays out, so that it can grow as the student adds to it.

import { classes, h } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { plainNumber } from "../predict/arithmetic.js";
import { childrenOf, pathName, pathTo } from "./nodes.js";

/** @import { Fault, Field, Marked, Node } from "./sheet.js" */
/**
 * @typedef {object} TreeLook
 * @property {string} title
 * @property {Field[]} fields
 * @property {Node[]} nodes
 * @property {number} [cursor] Its path is lit.
 * @property {number} [slot]
 * @property {string} [hint] For a bare root.
 * @property {(node: Node, number: number) => Record<string, boolean>} [marks] More classes for a node.
 * @property {Marked} [marked] The answer, to show over it.
 * @property {(node: number, slot: number, text: string) => void} onPick
 */

// Smaller than this, a tree scrolls instead.
const LEAST_SCALE = 0.75;
const MOST_SCALE = 1.25;
// Coarse steps keep a tree from changing its size with each digit.
const SCALE_STEPS = 8;

export class TreeView {
  #title = h("h3");
  #legend = h("span", { class: "muted" });
  #world = h("ul", { class: "branches" });
  #drawn = 0;

  /** @param {string} kind */
  constructor(kind) {
    this.canvas = h("div", { class: "canvas", tabindex: 0, role: "group" }, this.#world);
    const header = h("header", {}, this.#title, this.#legend);
    this.element = h("section", { class: `board ${kind}` }, header, this.canvas);
  }

  /** @param {TreeLook} look */
  render(look) {
    const { title, fields, nodes, cursor, marked } = look;
    const lacking = marked?.nodes.slice(nodes.length) ?? [];
    const all = [...nodes, ...lacking];
    const lit = cursor === undefined ? [] : [0, ...pathTo(nodes, cursor)];
    const fresh = this.#title.textContent === title && nodes.length === this.#drawn + 1 ? nodes.length : -1;
    /** @param {number} number @returns {HTMLElement} */
    const branch = (number) => {
      const below = childrenOf(all, number).map(branch);
      const state = { lit: lit.includes(number), lacking: number > nodes.length, fresh: number === fresh };
      const face = number ? nodeFace(look, all, number) : rootFace(look);
      return h("li", { class: classes(state) }, face, below.length > 0 && h("ul", {}, ...below));
    };
    this.#title.textContent = title;
    this.#legend.textContent = fields.map(({ name }) => name).join(", ");
    this.canvas.setAttribute("aria-label", title);
    const hint = !all.length && look.hint && h("li", { class: "first-hint muted" }, look.hint);
    this.#world.replaceChildren(branch(0), hint || "");
    this.#drawn = nodes.length;
  }

  /** As large as fits. In one column the canvas is as high as its tree, which then keeps its size. */
  fit() {
    const [canvas, world] = [this.canvas, this.#world];
    world.style.removeProperty("--scale");
    const room = Math.min((canvas.clientWidth - 2) / world.offsetWidth, (canvas.clientHeight + 1) / world.offsetHeight);
    world.style.setProperty(
      "--scale",
      String(clamp(Math.floor(room * SCALE_STEPS) / SCALE_STEPS, LEAST_SCALE, MOST_SCALE)),
    );
  }
}

/** @param {TreeLook} look */
function rootFace({ cursor, onPick }) {
  const attributes = { type: "button", tabindex: -1, class: "tree-root", "aria-current": cursor === 0 && "true" };
  return h("button", { ...attributes, onclick: () => onPick(0, 0, "") }, "root");
}

/** @param {TreeLook} look @param {Pick<Node, "parent" | "item">[]} all @param {number} number */
function nodeFace({ fields, nodes, cursor, slot, marks, marked, onPick }, all, number) {
  const [node, note] = [nodes.at(number - 1), marked?.nodes.at(number - 1)];
  const texts = fields.map((_, field) => (node ? shown(node.values[field]) : (note?.should[field] ?? "")));
  const values = fields.map(({ tag, join }, field) => {
    const should = node && note?.should[field];
    const blank = !texts[field] && (join === "max" ? "–" : "?");
    const state = { "drawn-value": true, blank, typing: number === cursor && field === slot };
    return h(
      "span",
      { class: classes(state), "data-slot": field },
      tag && h("small", {}, tag),
      should ? h("del", {}, texts[field]) : blank || texts[field],
      should && h("ins", {}, should),
    );
  });
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const value = target instanceof Element ? target.closest("[data-slot]") : null;
    const field = Number(value?.getAttribute("data-slot") ?? -1);
    if (node) onPick(number, field, texts[Math.max(field, 0)]);
  };
  const words = [pathName(all, number), ...texts.filter(Boolean), note?.state].filter(Boolean);
  return h(
    "button",
    {
      type: "button",
      tabindex: -1,
      class: classes({ "drawn-node": true, ...(node && marks?.(node, number)) }),
      "data-state": note?.state,
      "aria-current": number === cursor && "true",
      "aria-label": words.join(", "),
      onclick,
    },
    h("b", {}, all[number - 1].item),
    h("span", { class: "drawn-values" }, ...values),
    faultBadge(marked, (fault) => fault.nodes.includes(number)),
  );
}

/** @param {number | null} value */
export function shown(value) {
  return value === null ? "" : plainNumber(value);
}

/**
 * The numbers that some faults have in the list of them.
 * @param {Marked | undefined} marked @param {(fault: Fault) => boolean} isHere
 */
export function faultBadge(marked, isHere) {
  const numbers = (marked?.faults ?? []).flatMap((fault, index) => (isHere(fault) ? [index + 1] : []));
  return numbers.length > 0 && h("span", { class: "fault-number" }, numbers.join(" "));
}
