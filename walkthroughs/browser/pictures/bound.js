// The bound picture, from steps/bound_picture.py.

import { h } from "../common/dom.js";
import { percent } from "./dom.js";

/** @typedef {{item: string, p: number, text: string, roles: string[]}} Bar */
/** @typedef {{width: number, height: number, sides: [string, string]}} Area */
/** @typedef {{role: string, label: string, terms: [string, string][], result: string}} Equation */
/**
 * @typedef {object} BoundPicture
 * @property {Bar[]} bars
 * @property {number} left_out
 * @property {Area | null} truth
 * @property {Area | null} bound
 * @property {Equation[]} equations
 * @property {Area | null} [earlier] A looser bound, as an outline.
 * @property {string} [transaction] Its name, by which a lesson finds a bar to drag.
 */

/** @param {BoundPicture} picture */
export function boundPicture(picture) {
  const more = picture.left_out > 0 && h("span", { class: "bound-more" }, `+${picture.left_out}`);
  return h(
    "div",
    { class: "bound-picture" },
    h(
      "div",
      { class: "bound-plot" },
      h("div", { class: "bound-bars" }, ...picture.bars.map((one) => bar(one, picture.transaction)), more),
      (picture.truth || picture.bound) && square(picture),
    ),
    h("div", { class: "bound-equations" }, ...picture.equations.map(equation)),
  );
}

/**
 * @param {Bar} bar
 * @param {string} [transaction]
 */
function bar({ item, p, text, roles }, transaction) {
  return h(
    "div",
    { class: ["bound-bar", ...roles.map((role) => `is-${role}`)].join(" ") },
    h(
      "div",
      { class: "bound-track", "data-bar": transaction && `${transaction} ${item}`, "data-upright": true },
      h("div", { class: "bound-fill", style: percent({ height: p }) }, h("span", {}, text)),
    ),
    h("span", { class: "bound-name", title: item }, item),
  );
}

/** @param {BoundPicture} picture */
function square({ truth, bound, earlier }) {
  /** @type {(name: string, area: Area | null | undefined) => HTMLElement} */
  const rectangle = (name, area) => {
    const { width, height } = area ?? truth ?? { width: 0, height: 0 };
    return h("i", { class: `bound-area is-${name}${area ? "" : " is-absent"}`, style: percent({ width, height }) });
  };
  const outer = bound ?? truth;
  return h(
    "div",
    { class: "bound-square", "aria-hidden": "true" },
    rectangle("earlier", earlier),
    rectangle("slack", bound),
    // What stays in sight of this one is the part of the truth that the bound fails to cover.
    rectangle("short", truth),
    rectangle("truth", truth && bound ? overlap(truth, bound) : truth),
    rectangle("bound", bound),
    outer && h("span", { class: "bound-width", style: percent({ left: outer.width / 2 }) }, outer.sides[0]),
    outer && h("span", { class: "bound-height", style: percent({ bottom: outer.height / 2 }) }, outer.sides[1]),
  );
}

/** @type {(one: Area, other: Area) => Area} */
function overlap(one, other) {
  return { ...one, width: Math.min(one.width, other.width), height: Math.min(one.height, other.height) };
}

/** @param {Equation} equation */
function equation({ role, label, terms, result }) {
  const working = terms.flatMap(([text, kind], index) => [
    h("span", { class: `is-${kind}` }, text),
    index < terms.length - 1 ? " × " : " = ",
  ]);
  return h(
    "div",
    {},
    h("span", { class: "bound-label" }, h("i", { class: `bound-area is-${role}` }), label),
    h("span", { class: "bound-working" }, ...working, h("b", {}, result)),
  );
}
