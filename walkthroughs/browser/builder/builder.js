// Build it yourself: a student draws the trees and fills in the tables, by keyboard, mouse or touch.

import { classes, h, iconButton, textButton } from "../common/dom.js";
import { button, message } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { Checker } from "./checker.js";
import { Editor } from "./editor.js";
import { findings, help, reminder, total } from "./guide.js";
import { onKey } from "./keys.js";
import { Scene } from "./scene.js";
import { verdictSign } from "./tables.js";
import { keysOf } from "./typing.js";
import { ValueBoxes } from "./value-boxes.js";

/** @import { Mark } from "./checker.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { State } from "./work.js" */
/**
 * What practice has and homework has not.
 * @typedef {object} Checking
 * @property {Mark} mark
 * @property {(place: number[]) => string} linkTo The address of a step.
 * @property {string[]} rules
 * @property {boolean} asYouGo
 * @property {(asYouGo: boolean) => void} onAsYouGo
 */
/**
 * @typedef {object} Options
 * @property {State | null} kept
 * @property {(state: State) => void} keep
 * @property {{label: string, go: () => unknown}} onward What comes after the last task.
 * @property {Checking} [checking]
 */

export class Builder {
  #steps = h("nav", { class: "task-steps", "aria-label": "Tasks" });
  #prompt = h("p", { class: "task-prompt" });
  #findings = h("div", { class: "findings", role: "status" });
  #help = h("div", { class: "how-to" });
  #subject = h("b", { class: "subject", "aria-live": "polite" });
  #chips = h("div", { class: "item-chips", role: "group", "aria-label": "Items" });
  #error = "";

  /** @param {Sheet} sheet @param {Options} options */
  constructor(sheet, options) {
    const { checking } = options;
    const editor = (this.editor = new Editor(sheet, options.kept));
    this.options = options;
    this.itemKeys = keysOf(sheet.items.map(({ name }) => name));
    this.boxes = new ValueBoxes(sheet.limits.value, {
      value: (slot, value) => this.#typed(slot, value),
      move: () => this.scene.render(),
      enter: () => this.enter(),
    });
    this.checker =
      checking &&
      new Checker(
        editor,
        checking.mark,
        (moved) => this.#checked(moved),
        (error) => this.#failed(error),
      );
    /** @type {Scene} */
    this.scene = new Scene(this);
    this.asYouGo = h("input", { type: "checkbox", checked: checking?.asYouGo });
    this.asYouGo.addEventListener("change", () => checking?.onAsYouGo(this.asYouGo.checked));
    this.buttons = {
      count: textButton("+1", () => this.#countOneMore(), { title: "Add 1 to the count" }),
      merge: button("Merge", () => this.act(() => editor.merge()), { title: "With the sibling of the same item (M)" }),
      remove: iconButton(
        "Remove (Del)",
        "M4 6h12M8 6V4h4v2M6 6l1 10h6l1-10",
        once(() => this.act(() => editor.remove())),
      ),
      undo: iconButton("Undo (Ctrl+Z)", "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9", () => this.step("undo")),
      redo: iconButton("Redo (Ctrl+Y)", "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3", () => this.step("redo")),
      check: button("Check", () => this.#check()),
      next: button("", () => this.next(), { class: "primary" }),
    };
    this.element = this.#layOut();
    this.sizes = new ResizeObserver(() => this.scene.fit());
    this.sizes.observe(this.element);
  }

  #layOut() {
    const { checking } = this.options;
    const { count, merge, remove, undo, redo, check, next } = this.buttons;
    const again = button("Start again", () => this.#startAgain(), { class: "quiet", title: "Undo brings it back" });
    const asYouGo = checking && h("label", { class: "field" }, this.asYouGo, "Check as I go");
    const guide = h(
      "aside",
      { class: "guide", tabindex: 0, "aria-label": "Guide" },
      this.#findings,
      this.#help,
      checking && reminder(checking.rules),
    );
    const dock = h(
      "div",
      { class: "dock" },
      h("div", { class: "at-cursor" }, this.#subject, this.boxes.element, count, merge, remove),
      this.#chips,
      this.boxes.keypad,
      h("div", { class: "onward" }, undo, redo, checking && check, next),
    );
    const element = h(
      "div",
      { class: "builder", "data-testid": "builder", tabindex: -1, onkeydown: (event) => onKey(this, event) },
      h("div", { class: "task-bar" }, this.#steps, h("span", { class: "task-options" }, asYouGo, again)),
      this.#prompt,
      h("div", { class: "desk" }, this.scene.element, guide),
      dock,
    );
    // A click must not take the focus from the value that is being typed.
    for (const part of [dock, this.scene.element])
      part.addEventListener("mousedown", (event) => {
        if (event.target instanceof Element && event.target.closest("button, td")) event.preventDefault();
      });
    return element;
  }

  /** Once it is on the page. @param {boolean} takesFocus */
  start(takesFocus) {
    this.#showCursor();
    this.render();
    if (takesFocus) this.focus();
    if (this.editor.state.marked) this.checker?.check();
  }

  destroy() {
    this.sizes.disconnect();
    this.checker?.forget();
    this.element.remove();
  }

  /** Takes up what another tab has done. @param {State} state */
  adopt(state) {
    this.editor.change(state);
    this.checker?.forget();
    this.start(false);
  }

  /**
   * Does something at the cursor, and readies the next value for typing.
   * @param {() => void} change @param {number} [slot]
   */
  act(change, slot) {
    const { answer, task } = this.editor.state;
    change();
    if (answer !== this.editor.state.answer) this.checker?.edited();
    this.options.keep(this.editor.state);
    this.#showCursor(slot);
    this.render();
    this.focus();
    // Where the page scrolls, as on a phone, a new task is read from its top.
    if (task === this.editor.state.task) this.scene.showCursor();
    else this.#steps.scrollIntoView({ block: "nearest" });
  }

  /** To another transaction or task. @param {() => void} move */
  goTo(move) {
    this.checker?.leave();
    this.act(move);
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const { task, path } = this.editor.history[way].at(-1) ?? this.editor.state;
    if (task !== this.editor.state.task || path !== this.editor.state.path) this.checker?.leave();
    this.act(() => this.editor.step(way));
  }

  /** To the next value, the next row, or else the button that leads on. */
  enter() {
    const { boxes, editor } = this;
    const { row } = editor.state.cursor;
    if (boxes.hasNext) this.act(() => {}, boxes.active + 1);
    else if (row !== undefined && row + 1 < editor.rows.length) this.act(() => editor.arrow("ArrowDown"));
    else {
      this.act(() => {}, boxes.active);
      this.buttons.next.focus({ preventScroll: true });
    }
  }

  /** @param {boolean} kept */
  decide(kept) {
    this.act(() => {
      this.editor.decide(kept);
      this.editor.arrow("ArrowDown");
    });
  }

  next() {
    const { editor, checker } = this;
    const { hasNextPath, nextTask, state } = editor;
    if (!hasNextPath && !nextTask) {
      if (!checker || state.marked) return this.options.onward.go();
      this.act(() => editor.move({ marked: true }));
      return this.#check();
    }
    checker?.leave();
    if (this.asYouGo.checked && !state.marked && (state.task === "tree" || !hasNextPath)) checker?.checkInPassing();
    this.act(() => (hasNextPath ? editor.nextPath() : editor.open(nextTask?.key ?? state.task)));
  }

  focus() {
    if (this.boxes.count) this.boxes.focus();
    else this.scene.home.focus({ preventScroll: true });
  }

  render() {
    const { editor, buttons } = this;
    const { task, state, history, slots } = editor;
    this.element.dataset.task = task.key;
    this.#prompt.textContent = task.prompt;
    this.#drawSteps();
    this.#drawChips();
    this.#drawGuide();
    this.#subject.textContent = editor.subject;
    buttons.count.hidden = state.task !== "tree" || slots.at(-1)?.name !== "count";
    buttons.merge.hidden = !editor.twin;
    buttons.remove.hidden = !editor.canRemove;
    buttons.undo.disabled = !history.undo.length;
    buttons.redo.disabled = !history.redo.length;
    buttons.check.hidden = state.marked;
    buttons.next.textContent = this.#nextLabel;
    this.scene.render();
  }

  get #nextLabel() {
    const { hasNextPath, nextTask, state, sheet } = this.editor;
    if (hasNextPath) return state.task === "tree" ? "Next transaction" : `Next ${sheet.projected} node`;
    if (nextTask) return `Next: ${nextTask.title.toLowerCase()}`;
    return this.checker && !state.marked ? "Mark my work" : this.options.onward.label;
  }

  #drawSteps() {
    const { editor, checker } = this;
    const steps = editor.sheet.tasks.map(({ key, title }, index) => {
      const marked = editor.state.marked ? checker?.shown?.report[key] : undefined;
      const score =
        marked &&
        h(
          "small",
          { class: classes({ verdict: true, right: !marked.faults.length }) },
          `${marked.earned}/${marked.outOf}`,
        );
      return h(
        "button",
        {
          type: "button",
          "aria-current": key === editor.state.task && "step",
          "aria-label": title,
          onclick: () => this.goTo(() => editor.open(key)),
        },
        h("b", {}, String(index + 1)),
        h("span", {}, title),
        score || verdictSign(checker?.tasks.get(key)),
      );
    });
    replaceIfChanged(this.#steps, steps);
  }

  #drawChips() {
    const { editor } = this;
    const { row, items } = editor;
    const chips = items.map((item) => {
      const key = this.itemKeys.get(item);
      const attributes = {
        type: "button",
        tabindex: -1,
        "aria-label": `Add ${item}`,
        "aria-pressed": row && String(row.items.includes(item)),
      };
      return h(
        "button",
        { ...attributes, onclick: once(() => this.act(() => editor.add(item))) },
        item,
        key !== item && h("kbd", {}, key),
      );
    });
    const label = h("span", { class: "muted" }, row ? "Items" : "Add below");
    replaceIfChanged(this.#chips, chips.length ? [label, ...chips] : []);
  }

  #drawGuide() {
    const { editor, checker, options } = this;
    const { task, state, sheet } = editor;
    const marked = checker?.marked;
    const about = checker?.through ? `Up to ${sheet.transactions[state.path].name}` : task.title;
    const parts = [
      this.#error && message(this.#error, "error"),
      state.marked && checker?.shown && total(checker.shown.report),
      ...(marked && options.checking ? findings(marked, about, options.checking.linkTo) : []),
    ];
    replaceIfChanged(
      this.#findings,
      parts.filter((part) => part instanceof Element),
    );
    replaceIfChanged(this.#help, marked?.faults.length ? [] : help(task.key));
  }

  /** A node that is there already is readied at the value that a merge adds to. @param {number} [slot] */
  #showCursor(slot) {
    const { slots, subject, fields, node } = this.editor;
    const passed = node && fields[0].join === "key" && slots[0].value !== null;
    this.boxes.show(slots, subject, slot ?? Number(Boolean(passed)));
  }

  /** @param {number} slot @param {number | null} value */
  #typed(slot, value) {
    this.editor.type(slot, value);
    this.checker?.edited();
    this.options.keep(this.editor.state);
    this.render();
  }

  #countOneMore() {
    const { slots } = this.editor;
    this.act(() => this.editor.type(slots.length - 1, (slots.at(-1)?.value ?? 0) + 1));
  }

  #startAgain() {
    // Undo does not outlast a reload, and homework is too dear to lose by a stray tap.
    if (!this.checker && !confirm("Clear all your work on this part?")) return;
    this.checker?.forget();
    this.act(() => this.editor.change(this.editor.fresh()));
  }

  async #check() {
    await this.checker?.check();
    this.#findings.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} moved The check has brought the student back. */
  #checked(moved) {
    this.#error = "";
    if (!moved) return this.render();
    this.act(() => {});
    this.#findings.scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  #failed(error) {
    this.#error = messageOf(error);
    this.render();
  }
}

/**
 * What is right already stays, so it keeps the focus and is not read out again.
 * @param {Element} parent @param {Element[]} children
 */
function replaceIfChanged(parent, children) {
  const same =
    children.length === parent.children.length &&
    children.every((child, index) => child.isEqualNode(parent.children[index]));
  if (!same) parent.replaceChildren(...children);
}

/** A double click acts once. @param {() => void} action */
function once(action) {
  return (/** @type {MouseEvent} */ { detail }) => detail > 1 || action();
}
