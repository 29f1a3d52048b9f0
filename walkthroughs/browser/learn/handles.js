// What a visitor can move: bars inside the pictures, and sliders for thresholds.

import { h } from "../common/dom.js";
import { clamp } from "../common/numbers.js";

/** @typedef {{name: string, label: string, is_bar: boolean, values: string[], start: number}} Handle */

/** @type {Record<string, number | undefined>} */
const KEY_MOVES = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, End: Infinity, Home: -Infinity };

export class Handles {
  /**
   * @param {Handle[]} handles
   * @param {HTMLElement} pictures
   * @param {() => void} onMove
   */
  constructor(handles, pictures, onMove) {
    this.handles = handles;
    this.onMove = onMove;
    this.positions = handles.map(({ start }) => start);
    this.sliders = handles.map((handle, index) => (handle.is_bar ? null : this.slider(handle, index)));
    this.resetButton = h("button", { type: "button", class: "quiet", onclick: () => this.reset() }, "Reset");
    const bars = handles.filter((handle) => handle.is_bar);
    const hint =
      bars.length > 0 &&
      h("span", { class: "lesson-hint" }, h("i"), bars.length > 1 ? "Drag a handle" : "Drag the handle");
    const labels = this.sliders.map((slider) => slider?.label);
    this.element = h("div", { class: "lesson-handles", hidden: !handles.length }, hint, ...labels, this.resetButton);
    pictures.addEventListener("pointerdown", (event) => this.drag(event));
    pictures.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** The number of this position among all, with the last handle going fastest. */
  get number() {
    return this.handles.reduce((number, { values }, index) => number * values.length + this.positions[index], 0);
  }

  /** As an address has them; null if none has moved. */
  get written() {
    const moved = this.handles.some(({ start }, index) => this.positions[index] !== start);
    return moved ? this.handles.map(({ values }, index) => values[this.positions[index]]).join() : null;
  }

  /** @param {string | null | undefined} written */
  read(written) {
    const texts = written?.split(",") ?? [];
    this.positions = this.handles.map(({ values, start }, index) =>
      values.includes(texts[index]) ? values.indexOf(texts[index]) : start,
    );
  }

  reset() {
    this.read(null);
    this.onMove();
  }

  /** @type {(index: number, position: number) => void} */
  move(index, position) {
    const allowed = clamp(position, 0, this.handles[index].values.length - 1);
    if (allowed === this.positions[index]) return;
    this.positions[index] = allowed;
    this.onMove();
  }

  /**
   * Makes sliders of the bars in these new pictures, and brings the other controls up to date.
   * @param {HTMLElement[]} figures
   */
  show(figures) {
    this.resetButton.disabled = !this.written;
    this.handles.forEach(({ name, label, values }, index) => {
      const [position, slider] = [this.positions[index], this.sliders[index]];
      if (slider) {
        slider.input.value = String(position);
        slider.input.setAttribute("aria-valuetext", values[position]);
        slider.output.textContent = values[position];
      }
      for (const bar of figures.flatMap((figure) => [...figure.querySelectorAll(`[data-bar="${name}"]`)])) {
        const attributes = {
          role: "slider",
          tabindex: "0",
          "data-handle": String(index),
          "aria-label": label,
          "aria-orientation": bar.hasAttribute("data-upright") ? "vertical" : "horizontal",
          "aria-valuemin": values[0],
          "aria-valuemax": values[values.length - 1],
          "aria-valuenow": values[position],
        };
        for (const [attribute, value] of Object.entries(attributes)) bar.setAttribute(attribute, value);
        bar.classList.toggle("is-low", position < values.length / 2);
      }
    });
  }

  /** @type {(handle: Handle, index: number) => {label: HTMLElement, input: HTMLInputElement, output: HTMLElement}} */
  slider({ label, values }, index) {
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "range",
      "aria-label": label,
      max: values.length - 1,
      oninput: () => this.move(index, input.valueAsNumber),
      // With the focus, it would take the arrows that a clicker sends.
      onpointerup: () => input.blur(),
    });
    const output = h("b", { "aria-hidden": "true" });
    return { label: h("label", { class: "lesson-slider" }, label, input, output), input, output };
  }

  /** @param {PointerEvent} press */
  drag(press) {
    const bar = /** @type {HTMLElement} */ (press.target).closest("[data-handle]");
    if (!(bar instanceof HTMLElement) || press.button !== 0) return;
    press.preventDefault(); // It takes no focus, for the clicker's sake.
    const [index, box, life] = [Number(bar.dataset.handle), bar.getBoundingClientRect(), new AbortController()];
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const share = bar.hasAttribute("data-upright")
        ? (box.bottom - clientY) / box.height
        : (clientX - box.left) / box.width;
      this.move(index, Math.round(share * this.handles[index].values.length) - 1);
    };
    bar.setPointerCapture(press.pointerId);
    bar.addEventListener("pointermove", follow, { signal: life.signal });
    bar.addEventListener("lostpointercapture", () => life.abort(), { once: true });
    follow(press);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [index, by] = [/** @type {HTMLElement} */ (event.target).dataset.handle, KEY_MOVES[event.key]];
    if (!index || !by) return;
    event.preventDefault();
    this.move(Number(index), this.positions[Number(index)] + by);
  }
}
