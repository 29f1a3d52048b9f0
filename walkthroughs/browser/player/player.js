// The player shows prepared steps. It knows no algorithm and works out no support or bound.

/** @import { Extension, Hooks } from "./hooks.js" */
/** @import { Payload, Step, Term, Walkthrough } from "./payload.js" */
/** @import { Place } from "./places.js" */
/** @import { Room } from "./plan.js" */
/** @import { Picked } from "./scene.js" */
/** @import { TreePane } from "./tree.js" */

import { h, iconButton, setAttribute, textButton } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { Presenter } from "../common/presenter.js";
import { Controls } from "./controls.js";
import { Keys } from "./keys.js";
import { readWalkthrough } from "./payload.js";
import { indexAt } from "./places.js";
import { Scene } from "./scene.js";
import { heightFor, roomIn, watchSizes } from "./sizing.js";
import { Speech } from "./speech.js";
import { TopBar } from "./top-bar.js";

/**
 * @typedef {object} OwnOptions
 * @property {number} [step] Where to open, from 1.
 * @property {Place} [place] Where to open, rather than at `step`.
 * @property {boolean} [errata] The viewer's choice, if there is one.
 * @property {boolean} [embedded] The page around it has the keys, and sets its height and its type size.
 * @typedef {OwnOptions & Record<string, any>} Options The rest is for extensions.
 */

export class Player {
  /** @param {Element | ShadowRoot} parent @param {Extension[]} extensions */
  constructor(parent, extensions = []) {
    this.index = 0;
    /** Null until the viewer chooses: then they show, but not to an audience. @type {boolean | null} */
    this.errata = null;
    /** @type {Options} */
    this.options = {};
    /** @type {Place} */
    this.place = [];
    /** @type {Picked | null} */
    this.picked = null;
    /** @type {Step[]} */
    this.steps = [];
    /** Set by `load`. */
    this.walkthrough = /** @type {Walkthrough} */ ({});
    this.life = new AbortController();

    this.controls = new Controls(this);
    this.scene = new Scene(
      (pane, node) => this.pick(pane, node),
      (index) => this.controls.jump(index),
    );
    this.voice = new Speech(
      (term) => this.explain(term),
      (on) => this.switchErrata(on),
    );
    this.speech = this.voice.element;
    this.words = this.voice.words;
    this.top = new TopBar();
    this.actions = this.top.actions;
    this.moreButton = textButton("More", () => this.toggleMore(), {
      class: "more",
      title: "The tables and pseudocode that do not fit",
    });
    this.card = h("div", { class: "card", role: "status", hidden: true });
    this.scene.element.append(this.card);
    this.root = h(
      "div",
      { class: "player", "data-testid": "player", role: "region", "aria-label": "Walkthrough", tabindex: -1 },
      this.top.element,
      this.scene.element,
      h("div", { class: "foot" }, this.speech, this.controls.element),
    );
    this.presenter = new Presenter(this.root, (on) => this.restyle(on), this.life.signal);
    this.actions.append(this.moreButton, this.presenter.button);
    parent.append(this.root);
    this.listen();
    /** @type {Hooks[]} */
    this.hooks = extensions.map((extend) => extend(this));
  }

  listen() {
    const { signal } = this.life;
    new Keys(this.root, (event) => this.actionFor(event), signal);
    addEventListener("resize", () => this.fitHeight(), { signal });
    // The box of words is watched too, since an extension may write in it at any time.
    watchSizes([this.root, this.speech], (whole) => (whole ? this.refit() : this.settle()), signal);
    document.fonts.addEventListener("loadingdone", () => this.refit(), { signal });
  }

  destroy() {
    this.presenter.leave();
    this.controls.pause();
    this.life.abort();
    this.root.remove();
  }

  /** @param {KeyboardEvent} event */
  actionFor(event) {
    if (!this.steps.length) return undefined;
    if (event.key === "Escape") return !this.card.hidden || this.presenting ? () => this.dismiss() : undefined;
    return this.options.embedded ? undefined : this.controls.actionFor(event);
  }

  /** @param {Payload} payload @param {Options} options */
  load(payload, options = {}) {
    const walkthrough = (this.walkthrough = readWalkthrough(payload));
    const steps = (this.steps = walkthrough.steps);
    this.options = options;
    this.errata = options.errata ?? this.errata;
    this.controls.pause();
    this.scene.load(walkthrough);
    this.voice.load(walkthrough.glossary);
    this.top.load(walkthrough, (index) => this.controls.jump(index));
    this.root.dataset.steps = `${steps.length}`;
    this.root.classList.toggle("embedded", Boolean(options.embedded));
    this.fitHeight();
    for (const hooks of this.hooks) hooks.load?.();
    this.announce("load");
    const { place, step = 1 } = options;
    this.show(place ? indexAt(steps, place) : step - 1);
    // A place that this algorithm lacks is still the place, until the viewer moves.
    if (place) this.place = place;
  }

  fitHeight() {
    if (!this.presenting && !this.options.embedded)
      this.root.style.setProperty("--height", `${heightFor(this.root)}px`);
  }

  /** On a phone the player may start low on its page. */
  comeIntoView() {
    if (this.root.matches(".narrow:not(.embedded, .presenting)")) this.root.scrollIntoView({ block: "nearest" });
  }

  get atEnd() {
    return this.index === this.steps.length - 1;
  }

  get presenting() {
    return this.presenter.on;
  }

  get panes() {
    return this.scene.panes;
  }

  get room() {
    return roomIn(this.root, this.presenting || Boolean(this.options.embedded));
  }

  /** @param {number} index */
  allowsMove(index) {
    return this.hooks.every((hooks) => hooks.allowMove?.(index) ?? true);
  }

  /**
   * For a page that takes the clicker's keys. False if the press goes past the first or last step.
   * A question on the last step uses it up.
   * @param {number} way
   */
  press(way) {
    if (way > 0 && this.atEnd) return !this.allowsMove(this.index);
    if (way < 0 && this.index === 0) return false;
    this.controls.move(way);
    return true;
  }

  /** @param {number} way @param {boolean} far */
  move(way, far) {
    let index = this.index + way;
    while (far && this.steps[index] && !this.steps[index].stop) index += way;
    index = clamp(index, 0, this.steps.length - 1);
    if (way < 0 || this.allowsMove(index)) this.show(index);
  }

  /** @param {number} index */
  show(index) {
    this.index = clamp(Math.trunc(index), 0, this.steps.length - 1);
    const step = this.steps[this.index];
    const { room } = this;
    this.place = step.place;
    this.picked = null;
    this.card.hidden = true;
    this.root.dataset.step = `${this.index + 1}`;
    this.root.dataset.chapter = step.chapter;
    this.top.render(step);
    this.controls.render(this.index, this.steps.length);
    this.speak();
    this.render(room);
    for (const hooks of this.hooks) hooks.step?.();
    this.settle(room);
    this.announce("step");
  }

  /** The current step, or what the extensions show in its place. */
  get shownStep() {
    return this.hooks.reduce((step, hooks) => hooks.scene?.(step) ?? step, this.steps[this.index]);
  }

  speak() {
    this.voice.render(this.shownStep, this.options.embedded ? null : (this.errata ?? !this.presenting));
  }

  /** @param {Room} room */
  render(room) {
    this.root.classList.toggle("narrow", room.narrow);
    this.scene.render(this.index, this.shownStep, room, this.picked);
    this.moreButton.hidden = !this.scene.more.exists;
    setAttribute(this.moreButton, "aria-pressed", `${this.scene.more.open}`);
    for (const hooks of this.hooks) hooks.draw?.();
  }

  settle(room = this.room) {
    if (!this.steps.length) return;
    this.voice.fit();
    this.scene.settle(room);
  }

  draw() {
    if (!this.steps.length) return;
    const { room } = this;
    this.render(room);
    this.settle(room);
  }

  /** After a change of size, tables may have room for larger type again. */
  refit() {
    for (const table of this.scene.tables) table.unfit();
    this.draw();
  }

  toggleMore() {
    this.scene.more.open = !this.scene.more.open;
    this.refit();
  }

  /** @param {boolean} on */
  switchErrata(on) {
    this.errata = on;
    this.speak();
    this.settle();
    this.voice.note.querySelector("button")?.focus({ preventScroll: true });
    this.announce("errata");
  }

  /** Show which transactions made a node's values. @param {TreePane} pane @param {number} node */
  pick(pane, node) {
    if (this.hooks.some((hooks) => hooks.takePick?.(pane, node))) return;
    if (!node || (this.picked?.pane === pane && this.picked.node === node)) return this.closeCard();
    const { rows, item, values, reasons } = pane.origin(node);
    this.picked = { pane, node, rows, item };
    const list = h("ul", { tabindex: 0 }, ...reasons.map((reason) => h("li", {}, reason)));
    this.showCard(`Node ${item} (${values.join(", ")}) was made by`, list);
    this.draw();
  }

  /** @param {Term} term */
  explain({ name, meaning }) {
    this.controls.pause();
    this.showCard(name, h("p", { class: "meaning" }, meaning));
  }

  /** @param {string} title @param {Node[]} content */
  showCard(title, ...content) {
    const close = iconButton("Close (Esc)", "M5 5l10 10M15 5L5 15", () => this.closeCard());
    this.card.replaceChildren(h("header", {}, h("h2", {}, title), close), ...content);
    this.card.hidden = false;
  }

  closeCard() {
    if (this.card.matches(":focus-within")) this.root.focus({ preventScroll: true });
    this.picked = null;
    this.card.hidden = true;
    this.draw();
  }

  dismiss() {
    if (this.card.hidden) this.presenter.leave();
    else this.closeCard();
  }

  /** @param {boolean} presenting */
  restyle(presenting) {
    this.scene.more.open = false;
    this.root.classList.toggle("presenting", presenting);
    this.root.focus({ preventScroll: true });
    this.fitHeight();
    this.speak();
    this.refit();
  }

  /** @param {"load" | "step" | "errata"} name */
  announce(name) {
    this.root.dispatchEvent(new CustomEvent(name));
  }
}
