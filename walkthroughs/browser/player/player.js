// The player shows prepared steps. It knows no algorithm and works out no support or bound.

/** @import { Extension, Hooks } from "./hooks.js" */
/** @import { Payload, Step, Term, Walkthrough } from "./payload.js" */
/** @import { Place } from "./places.js" */
/** @import { Room } from "./plan.js" */
/** @import { Picked } from "./scene.js" */
/** @import { TreePane } from "./tree.js" */

import { h, iconButton, setAttribute, textButton } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { Controls } from "./controls.js";
import { Keys } from "./keys.js";
import { readEntry, readWalkthrough } from "./payload.js";
import { indexAt } from "./places.js";
import { Scene } from "./scene.js";
import { Speech } from "./speech.js";

// In pixels.
const LEAST_HEIGHT = 480;
const LEAST_PHONE_HEIGHT = 600;
const PAGE_HEADER = 64;
const NARROW = 680;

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
    this.presenting = false;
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
    this.name = h("span", { class: "name" });
    this.chapters = h("nav", { class: "chapters", "aria-label": "Chapters" });
    this.trail = h("span", { class: "trail" });
    this.moreButton = textButton("More", () => this.toggleMore(), {
      class: "more",
      title: "The tables and pseudocode that do not fit",
    });
    this.presentButton = textButton("Present", () => this.present(!this.presenting), {
      class: "present",
      title: "Full screen (F)",
    });
    this.actions = h("span", { class: "actions" }, this.moreButton, this.presentButton);
    this.card = h("div", { class: "card", role: "status", hidden: true });
    this.scene.element.append(this.card);
    this.root = h(
      "div",
      { class: "player", "data-testid": "player", role: "region", "aria-label": "Walkthrough", tabindex: -1 },
      h("div", { class: "top" }, this.name, this.chapters, this.trail, this.actions),
      this.scene.element,
      h("div", { class: "foot" }, this.speech, this.controls.element),
    );
    parent.append(this.root);
    this.listen();
    /** @type {Hooks[]} */
    this.hooks = extensions.map((extend) => extend(this));
  }

  listen() {
    const { signal } = this.life;
    new Keys(this.root, (event) => this.actionFor(event), signal);
    addEventListener("resize", () => this.fitHeight(), { signal });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), { signal });
    // The box of words is watched too, since an extension may write in it at any time.
    let [size, frame] = ["", 0];
    const watcher = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        const now = `${this.root.clientWidth} ${this.root.clientHeight}`;
        if (!this.steps.length || signal.aborted) return;
        if (now === size) return this.settle();
        size = now;
        this.refit();
      });
    });
    for (const element of [this.root, this.speech]) watcher.observe(element);
    signal.addEventListener("abort", () => watcher.disconnect());
    document.fonts.addEventListener("loadingdone", () => this.refit(), { signal });
  }

  destroy() {
    this.present(false);
    this.controls.pause();
    this.life.abort();
    this.root.remove();
  }

  /** @param {KeyboardEvent} event */
  actionFor({ key, shiftKey }) {
    if (!this.steps.length) return undefined;
    if (key === "Escape") return !this.card.hidden || this.presenting ? () => this.dismiss() : undefined;
    if (this.options.embedded) return undefined;
    const { controls } = this;
    const far = shiftKey || undefined;
    /** @type {Record<string, () => void>} */
    const actions = {
      arrowright: () => controls.move(1, far),
      pagedown: () => controls.move(1, far),
      arrowleft: () => controls.move(-1, far),
      pageup: () => controls.move(-1, far),
      home: () => controls.jump(0),
      end: () => controls.jump(Infinity),
      " ": () => controls.togglePlay(),
      f: () => this.present(!this.presenting),
    };
    return actions[key.toLowerCase()];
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
    this.name.replaceChildren(h("b", {}, walkthrough.title), " ", h("span", {}, walkthrough.subtitle));
    const chapters = [...new Set(steps.map((step) => step.chapter))];
    this.chapters.replaceChildren(
      ...chapters.map((name) =>
        textButton(name, () => this.controls.jump(steps.findIndex((step) => step.chapter === name))),
      ),
    );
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

  /** Near the top of a page it fills the rest of the window; further down, most of a window. */
  fitHeight() {
    if (this.presenting || this.options.embedded) return;
    let top = this.root.getBoundingClientRect().top;
    for (let above = parentOf(this.root); above; above = parentOf(above)) top += above.scrollTop;
    // On a phone, innerHeight changes with the zoom and with the browser's bars.
    const { clientHeight } = document.documentElement;
    const [rest, most] = [clientHeight - top - 6, clientHeight - Math.min(top, PAGE_HEADER) - 6];
    const least = this.root.clientWidth < NARROW ? LEAST_PHONE_HEIGHT : LEAST_HEIGHT;
    this.root.style.setProperty("--height", `${Math.max(LEAST_HEIGHT, rest >= least ? rest : most)}px`);
  }

  /** On a phone the player may start low on its page. */
  comeIntoView() {
    if (this.root.matches(".narrow:not(.embedded, .presenting)")) this.root.scrollIntoView({ block: "nearest" });
  }

  get atEnd() {
    return this.index === this.steps.length - 1;
  }

  get panes() {
    return this.scene.panes;
  }

  /** @returns {Room} */
  get room() {
    const style = getComputedStyle(this.root);
    const width = this.root.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return {
      width,
      em: parseFloat(style.fontSize),
      narrow: width < NARROW,
      audience: this.presenting || Boolean(this.options.embedded),
    };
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
    const { place, chapter, trail = [] } = this.steps[this.index];
    const { room } = this;
    this.place = place;
    this.picked = null;
    this.card.hidden = true;
    this.root.dataset.step = `${this.index + 1}`;
    this.root.dataset.chapter = chapter;
    for (const button of this.chapters.children)
      setAttribute(button, "aria-current", button.textContent === chapter ? "step" : null);
    this.trail.textContent = trail.join(" › ");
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
    const entries = pane.view.histories[node].slice(0, pane.shown[node]).map(readEntry);
    const item = pane.view.items[node];
    const rows = entries.flatMap((entry) => entry.transactions).sort((a, b) => a - b);
    this.picked = { pane, node, rows, item };
    const reasons = entries.filter((entry) => entry.why).map((entry) => h("li", {}, entry.why));
    const values = entries[entries.length - 1].texts.join(", ");
    this.showCard(`Node ${item} (${values}) was made by`, h("ul", { tabindex: 0 }, ...reasons));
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
    if (this.card.hidden) this.present(false);
    else this.closeCard();
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.presenting) return;
    this.presenting = on;
    this.scene.more.open = false;
    this.root.classList.toggle("presenting", on);
    this.presentButton.textContent = on ? "Leave" : "Present";
    // Where the browser refuses full screen, as on an iPhone, the style sheet still fills the window.
    if (on) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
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

/** Across the edge of a shadow root too. @param {Element} element */
function parentOf({ parentNode, parentElement }) {
  return parentNode instanceof ShadowRoot ? parentNode.host : parentElement;
}
