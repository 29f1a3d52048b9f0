// The map of the recursion: a row for each tree on the way to this step, with the items of its header table.

/** @import { Branch, Step } from "./payload.js" */

import { h, textButton } from "../common/dom.js";
import { scrollToRow } from "./scrolling.js";

const STATES = { done: "done", here: "here", pruned: "pruned", coming: "to come" };

/**
 * @param {Branch[]} branches
 * @param {number[]} path The branches from below the root down to the step's own.
 * @param {number} now The last step whose outcome may be told.
 */
export function levelsAt(branches, path, now) {
  /** @param {number} number @returns {keyof typeof STATES} */
  const stateOf = (number) => {
    const { last, pruned_at: pruned = Infinity } = branches[number];
    if (path.includes(number)) return "here";
    if (pruned <= now) return "pruned";
    return last < now ? "done" : "coming";
  };
  return [0, ...path].flatMap((parent) => {
    const { children = [] } = branches[parent];
    return children.length ? [children.map((number) => ({ ...branches[number], state: stateOf(number) }))] : [];
  });
}

export class RecursionMap {
  /** @param {(index: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.drawn = "";
    this.levels = h("div", { class: "levels" });
    const key = Object.entries(STATES).map(([state, name]) => h("span", {}, h("i", { class: state }), name));
    this.element = h(
      "nav",
      { class: "pane map", "aria-label": "Recursion" },
      h("header", {}, h("h2", {}, "Recursion")),
      this.levels,
      h("p", { class: "key", "aria-hidden": "true" }, ...key),
    );
  }

  /** @param {Branch[]} branches @param {Step} step @param {number} index */
  render(branches, step, index) {
    const levels = levelsAt(branches, step.branches ?? [], step.veiled ? index - 1 : index);
    const drawn = JSON.stringify(levels);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const hadFocus = this.levels.matches(":focus-within");
    const rows = levels.map((level, depth) => {
      const suffix = (step.branches ?? []).slice(0, depth).map((number) => branches[number].item);
      const buttons = level.map(({ item, first, state }) => {
        const label = `{${[...suffix, item]}}: ${STATES[state]}`;
        return textButton(item, () => this.goTo(first), { class: state, title: label, "aria-label": label });
      });
      return h("div", { class: "level", style: `--depth:${depth}` }, ...buttons);
    });
    this.levels.replaceChildren(...rows);
    if (hadFocus) this.here?.focus({ preventScroll: true });
  }

  get here() {
    return /** @type {HTMLElement | undefined} */ ([...this.levels.querySelectorAll(".here")].pop());
  }

  settle() {
    const { here, levels } = this;
    if (!here) return;
    scrollToRow(levels, here);
    const [box, chip] = [levels.getBoundingClientRect(), here.getBoundingClientRect()];
    if (chip.left < box.left || chip.right > box.right - box.width / 4)
      levels.scrollLeft += chip.left - box.left - box.width / 3;
  }
}
