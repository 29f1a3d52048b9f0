// Build it yourself: a student draws the trees and fills in the tables, by keyboard, mouse or touch.

import { classes, h } from "../common/dom.js";
import { button } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { Boards } from "./boards.js";
import { Checker } from "./checker.js";
import { Dock } from "./dock.js";
import { Editor } from "./editor.js";
import { Guide, replaceIfChanged } from "./guide.js";
import { onKey } from "./keys.js";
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
  life = new AbortController();

  /** @param {Sheet} sheet @param {Options} options */
  constructor(sheet, options) {
    const { checking } = options;
    const editor = (this.editor = new Editor(sheet, options.kept));
    this.options = options;
    this.itemKeys = keysOf(sheet.items.map(({ name }) => name));
    this.boxes = new ValueBoxes(sheet.limits.value, {
      value: (slot, value) => this.#typed(slot, value),
      move: () => this.boards.render(),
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
    /** @type {Boards} */
    this.boards = new Boards(this);
    /** @type {Guide} */
    this.guide = new Guide(this);
    /** @type {Dock} */
    this.dock = new Dock(this);
    this.asYouGo = h("input", { type: "checkbox", checked: checking?.asYouGo });
    this.asYouGo.addEventListener("change", () => checking?.onAsYouGo(this.asYouGo.checked));
    const asYouGo = checking && h("label", { class: "field" }, this.asYouGo, "Check as I go");
    const again = button("Start again", () => this.#startAgain(), { class: "quiet", title: "Undo brings it back" });
    this.element = h(
      "div",
      { class: "builder", "data-testid": "builder", tabindex: -1, onkeydown: (event) => onKey(this, event) },
      h("div", { class: "task-bar" }, this.#steps, h("span", { class: "task-options" }, asYouGo, again)),
      this.#prompt,
      h("div", { class: "desk" }, this.boards.element, this.guide.element),
      this.dock.element,
    );
    // A click must not take the focus from the value that is being typed.
    for (const { element } of [this.dock, this.boards])
      element.addEventListener("mousedown", (event) => {
        if (event.target instanceof Element && event.target.closest("button, td")) event.preventDefault();
      });
    this.sizes = new ResizeObserver(() => this.boards.fit());
    this.sizes.observe(this.element);
  }

  /** Once it is on the page. @param {boolean} takesFocus */
  start(takesFocus) {
    this.#showCursor();
    this.render();
    if (takesFocus) this.focus();
    if (this.editor.state.marked) this.checker?.check();
  }

  destroy() {
    this.life.abort();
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
    // Where the page scrolls, as on a phone, the cursor stays above the dock, and a new task is read from its top.
    if (task === this.editor.state.task) this.boards.showCursor();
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
      this.dock.next.focus({ preventScroll: true });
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
      return this.check();
    }
    checker?.leave();
    if (this.asYouGo.checked && !state.marked && (state.task === "tree" || !hasNextPath)) checker?.checkInPassing();
    this.act(() => (hasNextPath ? editor.nextPath() : editor.open(nextTask?.key ?? state.task)));
  }

  focus() {
    if (this.boxes.count) this.boxes.focus();
    else this.boards.home.focus({ preventScroll: true });
  }

  render() {
    this.#prompt.textContent = this.editor.task.prompt;
    this.#drawSteps();
    for (const part of [this.dock, this.guide, this.boards]) part.render();
    this.element.style.setProperty("--dock-height", `${this.dock.element.offsetHeight}px`);
  }

  #drawSteps() {
    const { editor, checker } = this;
    const steps = editor.sheet.tasks.map(({ key, title }, index) => {
      const marked = editor.state.marked ? checker?.shown?.report[key] : undefined;
      const verdict = classes({ verdict: true, right: !marked?.faults.length });
      const attributes = { type: "button", "aria-current": key === editor.state.task && "step", "aria-label": title };
      return h(
        "button",
        { ...attributes, onclick: () => this.goTo(() => editor.open(key)) },
        h("b", {}, String(index + 1)),
        h("span", {}, title),
        marked
          ? h("small", { class: verdict }, `${marked.earned}/${marked.outOf}`)
          : verdictSign(checker?.tasks.get(key)),
      );
    });
    replaceIfChanged(this.#steps, steps);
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

  #startAgain() {
    // Undo does not outlast a reload, and homework is too dear to lose by a stray tap.
    if (!this.checker && !confirm("Clear all your work on this part?")) return;
    this.checker?.forget();
    this.act(() => this.editor.change(this.editor.fresh()));
  }

  async check() {
    await this.checker?.check();
    this.guide.findings.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} moved The check has brought the student back. */
  #checked(moved) {
    this.guide.error = "";
    if (!moved) return this.render();
    this.act(() => {});
    this.guide.findings.scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  #failed(error) {
    this.guide.error = messageOf(error);
    this.render();
  }
}
