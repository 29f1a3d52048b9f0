// @ts-nocheck
// The player shows prepared steps. It knows no algorithm and works out no support or bound.

import { h, iconButton, scrollWithin, setChildren } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { fitsBetterStacked } from "./camera.js";
import { Controls } from "./controls.js";
import { readEntry, readLook } from "./payload.js";
import { indexAt } from "./places.js";
import { TablePane } from "./table.js";
import { TreePane } from "./tree.js";

const LEAST_HEIGHT = 480;

export class Player {
  constructor(host, extensions = []) {
    Object.assign(this, { index: 0, panes: new Map(), picked: null, presenting: false, inView: true, options: {} });
    this.controls = new Controls(this);
    this.name = h("span", { class: "name" });
    this.chapters = h("nav", { class: "chapters", "aria-label": "Chapters" });
    this.trail = h("span", { class: "trail" });
    this.presentButton = h(
      "button",
      { type: "button", title: "Full screen (F)", onclick: () => this.present(!this.presenting) },
      "Present",
    );
    this.actions = h("span", { class: "actions" }, this.presentButton);
    this.data = h("div", { class: "data" });
    this.code = h("ol", { tabindex: 0, "aria-label": "Pseudocode" });
    this.stage = h("div", { class: "stage" });
    this.tables = h("div", { class: "tables" });
    this.card = h("div", { class: "card", role: "status", hidden: true });
    this.caption = h("p", { class: "caption" });
    this.note = h("p", { class: "note" });
    this.speech = h(
      "div",
      { class: "speech", "aria-live": "polite", "aria-atomic": "true", tabindex: 0 },
      this.caption,
      this.note,
    );
    this.left = h(
      "div",
      { class: "left" },
      this.data,
      h("section", { class: "pane code" }, h("header", {}, h("h2", {}, "Pseudocode")), this.code),
    );
    this.root = h(
      "div",
      { class: "player", "data-testid": "player", role: "region", "aria-label": "Walkthrough", tabindex: -1 },
      h("div", { class: "top" }, this.name, this.chapters, this.trail, this.actions),
      h("div", { class: "scene" }, this.left, this.stage, this.tables, this.card),
      this.speech,
      this.controls.element,
    );
    host.append(this.root);
    this.listen();
    this.hooks = extensions.map((extend) => extend(this));
  }

  listen() {
    const life = new AbortController();
    const whileMounted = (act) => (event) => (this.root.isConnected ? act(event) : life.abort());
    const { signal } = life;
    window.addEventListener(
      "keydown",
      whileMounted((event) => this.controls.onKey(event)),
      { capture: true, signal },
    );
    window.addEventListener(
      "resize",
      whileMounted(() => this.fitHeight()),
      { signal },
    );
    document.addEventListener(
      "fullscreenchange",
      whileMounted(() => document.fullscreenElement || this.present(false)),
      { signal },
    );
    new ResizeObserver(() => this.settle()).observe(this.stage);
    new IntersectionObserver(([seen]) => (this.inView = seen.intersectionRatio > 0.3), {
      threshold: [0, 0.3, 0.31],
    }).observe(this.root);
  }

  // Options: the `step` (from 1) or the `place` to open at, and whatever extensions read.
  load(walkthrough, options = {}) {
    Object.assign(this, { walkthrough, options, steps: walkthrough.steps });
    this.controls.pause();
    this.panes.clear();
    this.name.replaceChildren(h("b", {}, walkthrough.title), " ", h("span", {}, walkthrough.subtitle));
    const chapters = [...new Set(this.steps.map((step) => step.chapter))];
    const opening = (chapter) => this.steps.findIndex((step) => step.chapter === chapter);
    this.chapters.replaceChildren(
      ...chapters.map((name) =>
        h("button", { type: "button", onclick: () => this.controls.jump(opening(name)) }, name),
      ),
    );
    this.code.replaceChildren(
      ...walkthrough.code.map(({ key, indent, text }) =>
        h("li", { "data-key": key, style: `--indent:${indent}` }, text),
      ),
    );
    this.code.parentNode.hidden = !walkthrough.code.length;
    this.root.dataset.steps = this.steps.length;
    this.root.classList.toggle("in-lesson", Boolean(options.turnsPage));
    this.fitHeight();
    this.emit("load");
    const { place, step = 1 } = options;
    this.show(place ? indexAt(this.steps, place) : step - 1);
    // A place that this algorithm lacks is still the place, until the viewer moves.
    if (place) this.place = place;
  }

  fitHeight() {
    let top = this.root.getBoundingClientRect().top;
    for (let above = this.root; above; above = above.parentNode ?? above.host) top += above.scrollTop ?? 0;
    // Near the top of a page it fills the rest of the window; further down, most of a window.
    const height = window.innerHeight - (top < window.innerHeight - LEAST_HEIGHT ? top + 6 : 76);
    if (!this.presenting) this.root.style.setProperty("--height", `${Math.max(LEAST_HEIGHT, height)}px`);
  }

  get atEnd() {
    return this.index === this.steps.length - 1;
  }

  gate(index) {
    return this.hooks.every((hooks) => hooks.allowMove?.(index) ?? true);
  }

  scene(step) {
    return this.hooks.reduce((shown, hooks) => hooks.scene?.(shown) ?? shown, step);
  }

  // For a page that takes the clicker's keys. False if the press goes past the first or last step.
  // A question on the last step uses it up.
  press(way) {
    if (way > 0 && this.atEnd) return !this.gate(this.index);
    if (way < 0 && this.index === 0) return false;
    this.controls.move(way);
    return true;
  }

  move(way, far) {
    let index = this.index + way;
    while (far && this.steps[index] && !this.steps[index].stop) index += way;
    index = clamp(index, 0, this.steps.length - 1);
    if (way < 0 || this.gate(index)) this.show(index);
  }

  show(index) {
    this.index = clamp(Math.trunc(index), 0, this.steps.length - 1);
    const step = this.scene(this.steps[this.index]);
    this.place = step.place;
    this.picked = null;
    this.card.hidden = true;
    this.root.dataset.step = this.index + 1;
    this.root.dataset.chapter = step.chapter;
    for (const button of this.chapters.children)
      button.ariaCurrent = button.textContent === step.chapter ? "step" : null;
    for (const line of this.code.children) line.ariaCurrent = step.lines?.includes(line.dataset.key) ? "step" : null;
    this.trail.textContent = (step.trail ?? []).join(" › ");
    this.caption.textContent = step.caption;
    this.note.textContent = step.note ?? "";
    this.controls.render(this.index, this.steps.length);
    this.draw();
    this.emit("step");
  }

  draw(step = this.scene(this.steps[this.index])) {
    const used = new Map();
    const fill = (container, looks = []) => {
      const panes = looks.map((raw) => {
        const look = readLook(this.walkthrough.views, raw);
        const pane = this.panes.get(look.view) ?? this.makePane(look.view);
        used.set(look.view, pane);
        const traced = container === this.data && this.picked;
        pane.render(
          traced ? { ...look, ...pane.trace(this.picked.rows, this.picked.item) } : look,
          this.picked?.pane === pane ? this.picked.node : null,
        );
        return pane.element;
      });
      setChildren(container, panes);
      container.hidden = !panes.length;
    };
    fill(this.data, step.data && [step.data]);
    fill(this.stage, step.stage);
    fill(this.tables, step.tables);
    this.left.hidden = this.data.hidden && !this.walkthrough.code.length;
    this.panes = used;
    this.settle();
    this.emit("draw");
  }

  makePane(view) {
    return view.layout
      ? new TreePane(view, (pane, node) => this.pick(pane, node))
      : new TablePane(view, this.walkthrough.signs);
  }

  settle() {
    const layouts = [...this.panes.values()]
      .filter((pane) => pane.element.parentNode === this.stage)
      .map((pane) => pane.view.layout);
    this.stage.classList.toggle("stacked", fitsBetterStacked(layouts, this.stage));
    for (const pane of this.panes.values()) pane.settle();
    const line = this.code.querySelector("[aria-current]");
    if (line) scrollWithin(this.code, line);
  }

  // Show which transactions made a node's values.
  pick(pane, node) {
    if (this.hooks.some((hooks) => hooks.takePick?.(pane, node))) return;
    if (!node || (this.picked?.pane === pane && this.picked.node === node)) return this.card.hidden || this.dismiss();
    const entries = pane.view.histories[node].slice(0, pane.shown[node]).map(readEntry);
    const item = pane.view.items[node];
    const lit = entries.flatMap((entry) => entry.transactions).sort((a, b) => a - b);
    this.picked = { pane, node, rows: lit, item };
    const reasons = entries.filter((entry) => entry.why).map((entry) => h("li", {}, entry.why));
    this.showCard(
      `Node ${item} (${entries.at(-1).texts.join(", ")}) was made by`,
      h("ul", { tabindex: 0 }, ...reasons),
    );
    this.draw();
  }

  showCard(title, ...content) {
    const close = iconButton("Close (Esc)", "M5 5l10 10M15 5L5 15", () => this.dismiss());
    this.card.replaceChildren(h("header", {}, h("h2", {}, title), close), ...content);
    this.card.hidden = false;
  }

  get canDismiss() {
    return !this.card.hidden || this.presenting;
  }

  dismiss() {
    if (this.card.hidden) return this.present(false);
    this.picked = null;
    this.card.hidden = true;
    this.draw();
  }

  present(on) {
    if (on === this.presenting) return;
    this.presenting = on;
    this.root.classList.toggle("presenting", on);
    this.presentButton.textContent = on ? "Leave" : "Present";
    // Where the browser refuses full screen, the style sheet still fills the window.
    // In a lesson the player goes with its screen, and full screen must outlast it.
    if (on) (this.options.turnsPage ? document.documentElement : this.root).requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.root.focus({ preventScroll: true });
  }

  emit(name) {
    for (const hooks of this.hooks) hooks[name]?.();
    this.root.dispatchEvent(new CustomEvent(name));
  }
}
