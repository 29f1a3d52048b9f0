// The bar at the foot of the builder: the values at the cursor, the items to add, and the way on.

import { h, iconButton, textButton } from "../common/dom.js";
import { button } from "../common/forms.js";
import { replaceIfChanged } from "./guide.js";

/** @import { Builder } from "./builder.js" */

const ICONS = {
  remove: "M4 6h12M8 6V4h4v2M6 6l1 10h6l1-10",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
};

export class Dock {
  #subject = h("b", { class: "subject", "aria-live": "polite" });
  #chips = h("div", { class: "item-chips", role: "group", "aria-label": "Items" });

  /** @param {Builder} builder */
  constructor(builder) {
    const { editor, boxes, checker } = (this.builder = builder);
    const remove = this.#once(() => editor.remove());
    this.count = textButton("+1", () => builder.act(() => editor.countOneMore()), { title: "Add 1 to the count" });
    this.merge = textButton(
      "Merge",
      this.#once(() => editor.merge()),
      { title: "With the sibling of the same item (M)" },
    );
    this.remove = iconButton("Remove (Del)", ICONS.remove, remove);
    this.undo = iconButton("Undo (Ctrl+Z)", ICONS.undo, () => builder.step("undo"));
    this.redo = iconButton("Redo (Ctrl+Y)", ICONS.redo, () => builder.step("redo"));
    this.check = button("Check", () => builder.check());
    this.next = button("", () => builder.next(), { class: "primary" });
    this.element = h(
      "div",
      { class: "dock" },
      h("div", { class: "at-cursor" }, this.#subject, boxes.element, this.count, this.merge, this.remove),
      this.#chips,
      boxes.keypad,
      h("div", { class: "onward" }, this.undo, this.redo, checker && this.check, this.next),
    );
  }

  render() {
    const { state, history, slots, subject, twin, canRemove, items, row } = this.builder.editor;
    const label = h("span", { class: "muted" }, row ? "Items" : "Add below");
    replaceIfChanged(this.#chips, items.length ? [label, ...items.map((item) => this.#chip(item))] : []);
    this.#subject.textContent = subject;
    this.count.hidden = state.task !== "tree" || slots.at(-1)?.name !== "count";
    this.merge.hidden = !twin;
    this.remove.hidden = !canRemove;
    this.undo.disabled = !history.undo.length;
    this.redo.disabled = !history.redo.length;
    this.check.hidden = state.marked;
    this.next.textContent = this.#nextLabel;
  }

  get #nextLabel() {
    const { editor, checker, options } = this.builder;
    const { hasNextPath, nextTask, state, sheet } = editor;
    if (hasNextPath) return state.task === "tree" ? "Next transaction" : `Next ${sheet.projected} node`;
    if (nextTask) return `Next: ${nextTask.title.toLowerCase()}`;
    return checker && !state.marked ? "Mark my work" : options.onward.label;
  }

  /** @param {string} item */
  #chip(item) {
    const { editor, itemKeys } = this.builder;
    const [key, pressed] = [itemKeys.get(item), editor.row && String(editor.row.items.includes(item))];
    const add = this.#once(() => editor.add(item));
    const chip = textButton(item, add, { tabindex: -1, "aria-label": `Add ${item}`, "aria-pressed": pressed });
    if (key !== item) chip.append(h("kbd", {}, key));
    return chip;
  }

  /** A double click acts once. @param {() => void} change */
  #once(change) {
    return (/** @type {MouseEvent} */ { detail }) => detail > 1 || this.builder.act(change);
  }
}
