// The buttons and their keys, the scrubber and autoplay.

/** @import { Player } from "./player.js" */

import { h, iconButton, setAttribute } from "../common/dom.js";

/** @type {Record<string, number>} */
const SECONDS_A_STEP = { "0.5×": 4, "1×": 2, "2×": 1, "4×": 0.5, "10×": 0.2 };
const [PLAY, PAUSE] = ["M6 4l10 6-10 6z", "M7 4v12M13 4v12"];

/** @param {string} label @param {string[]} options @param {string} [chosen] */
function menu(label, options, chosen) {
  const choices = options.map((text) => h("option", { selected: text === chosen }, text));
  return h("select", { "aria-label": label, title: label }, ...choices);
}

export class Controls {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.playing = false;
    this.timer = 0;
    this.stride = menu("What a key press or autoplay moves by", ["by node", "by transaction or projection"]);
    this.speed = menu("Autoplay speed", Object.keys(SECONDS_A_STEP), "1×");
    this.playButton = iconButton("Play (Space)", PLAY, () => this.togglePlay(), { class: "icon play" });
    /** @type {HTMLInputElement} */
    this.scrubber = h("input", { type: "range", min: 1, "aria-label": "Step" });
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.valueAsNumber - 1));
    this.counter = h("span", { class: "counter" });
    const [end, far] = [{ class: "icon end" }, { class: "icon far" }];
    this.element = h(
      "div",
      { class: "controls" },
      iconButton("First step (Home)", "M5 4v12M15 4l-7 6 7 6", () => this.jump(0), end),
      iconButton(
        "Back a transaction or projection (Shift+←)",
        "M10 4l-6 6 6 6M16 4l-6 6 6 6",
        () => this.move(-1, true),
        far,
      ),
      iconButton("Back one step (←)", "M13 4l-6 6 6 6", () => this.move(-1, false)),
      this.playButton,
      iconButton("Forward one step (→)", "M7 4l6 6-6 6", () => this.move(1, false)),
      iconButton(
        "Forward a transaction or projection (Shift+→)",
        "M4 4l6 6-6 6M10 4l6 6-6 6",
        () => this.move(1, true),
        far,
      ),
      iconButton("Last step (End)", "M15 4v12M5 4l7 6-7 6", () => this.jump(Infinity), end),
      this.scrubber,
      this.counter,
      this.stride,
      this.speed,
    );
  }

  /** @param {number} index @param {number} count */
  render(index, count) {
    setAttribute(this.scrubber, "max", `${count}`);
    this.scrubber.valueAsNumber = index + 1;
    this.counter.textContent = `${index + 1} / ${count}`;
  }

  /** @param {KeyboardEvent} event */
  actionFor({ key, shiftKey }) {
    const far = shiftKey || undefined;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowright: () => this.move(1, far),
      pagedown: () => this.move(1, far),
      arrowleft: () => this.move(-1, far),
      pageup: () => this.move(-1, far),
      home: () => this.jump(0),
      end: () => this.jump(Infinity),
      " ": () => this.togglePlay(),
      f: () => this.player.presenter.toggle(),
    };
    return actions[key.toLowerCase()];
  }

  /** @param {number} index */
  jump(index) {
    this.pause();
    this.player.show(index);
  }

  /** @param {number} way @param {boolean} [far] By a transaction or projection. By default, as the menu says. */
  move(way, far = this.stride.selectedIndex > 0) {
    this.pause();
    this.player.move(way, far);
    this.player.comeIntoView();
  }

  togglePlay() {
    if (this.playing) return this.pause();
    if (this.player.atEnd) this.player.show(0);
    const tick = () => {
      const before = this.player.index;
      this.player.move(1, this.stride.selectedIndex > 0);
      if (this.player.atEnd || this.player.index === before || !this.element.isConnected) this.pause();
      else this.timer = setTimeout(tick, 1000 * SECONDS_A_STEP[this.speed.value]);
    };
    this.setPlaying(true);
    tick();
  }

  pause() {
    clearTimeout(this.timer);
    if (this.playing) this.setPlaying(false);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.playButton.querySelector("path")?.setAttribute("d", playing ? PAUSE : PLAY);
    for (const name of ["title", "aria-label"])
      this.playButton.setAttribute(name, playing ? "Pause (Space)" : "Play (Space)");
  }
}
