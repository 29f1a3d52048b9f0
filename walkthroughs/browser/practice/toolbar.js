// The Practice page's toolbar.

import { dataMenu, minsupBox, notices, orderMenu, withMenus } from "../common/controls.js";
import { h } from "../common/dom.js";
import { button, field, menu, segmented, setOptions } from "../common/forms.js";
import { filePicker } from "../data/files.js";
import { BUILD, OWN, QUESTIONS } from "./choice.js";

/** @import { Host } from "../host/host.js" */
/** @import { Choice } from "./choice.js" */

const MODES = [
  { value: QUESTIONS, label: "Answer questions" },
  { value: BUILD, label: "Build it yourself" },
];
const LEVELS = [
  { value: "easy", label: "Easy" },
  { value: "medium", label: "Medium" },
  { value: "hard", label: "Hard" },
  { value: OWN, label: "Current data" },
];

export class Toolbar {
  #algorithm = "";

  /**
   * @param {Host} host
   * @param {{change: (changes: Partial<Choice>) => void, next: () => void, copyLink: () => unknown, openFile: (file: File) => void}} on
   */
  constructor(host, on) {
    this.modes = segmented("Kind of exercise", MODES, QUESTIONS, (mode) => on.change({ mode }));
    this.algorithms = menu("Algorithm", [], "", (algorithm) => on.change({ algorithm }));
    this.algorithms.className = "algorithm-menu";
    withMenus(host, ({ algorithms }) => setOptions(this.algorithms, algorithms, this.#algorithm));
    this.levels = menu("Level", LEVELS, "easy", (level) => on.change({ level }));
    const title = "The same seed always gives the same exercise";
    this.seed = h("input", { type: "text", class: "seed-box", inputmode: "numeric", autocomplete: "off", title });
    this.seed.addEventListener("change", () => on.change({ seed: this.seed.value }));
    this.seed.addEventListener("keydown", ({ key }) => key === "Enter" && this.seed.blur());
    this.seeded = h("span", { class: "source-controls" }, field("seed", this.seed), button("Next exercise", on.next));
    this.own = h("span", { class: "source-controls" }, dataMenu(host), minsupBox(host), orderMenu(host));
    this.ownNotices = h("div", {}, notices(host));
    const file = filePicker(on.openFile);
    this.homework = button("Open homework…", () => file.click(), { class: "quiet", title: "From a lecturer’s file" });
    const copy = button("Copy link", on.copyLink, { class: "quiet" });
    const share = h("span", { class: "sharing" }, copy, this.homework, file);
    const controls = [this.modes, this.algorithms, this.levels, this.seeded, this.own, share];
    this.element = h("div", { class: "toolbar" }, ...controls);
  }

  /** @param {Choice} choice @param {boolean} withSeed False keeps a seed that was refused, or is being typed. */
  show({ mode, algorithm, level, seed }, withSeed) {
    for (const radio of this.modes.querySelectorAll("input")) radio.checked = radio.value === mode;
    this.algorithms.value = this.#algorithm = algorithm;
    this.levels.value = level;
    if (withSeed) this.seed.value = seed;
    this.seeded.hidden = this.homework.hidden = level === OWN;
    this.own.hidden = this.ownNotices.hidden = level !== OWN;
  }
}
