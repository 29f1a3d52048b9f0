// What is said at a step: one sentence, its equations, and any erratum.

/** @import { Step, Term } from "./payload.js" */

import { h, textButton } from "../common/dom.js";
import { LEGIBLE } from "./arrange.js";
import { TermFinder } from "./terms.js";

const SHRINKING = 0.9;

export class Speech {
  /** @param {(term: Term) => void} explain @param {(on: boolean) => void} switchErrata */
  constructor(explain, switchErrata) {
    this.explain = explain;
    this.switchErrata = switchErrata;
    this.finder = new TermFinder([]);
    this.caption = h("p", { class: "caption" });
    this.equations = h("dl", { class: "equations" });
    this.note = h("p", { class: "note" });
    this.words = h("div", { class: "words" }, this.caption, this.equations, this.note);
    this.element = h("div", { class: "speech", "aria-live": "polite", "aria-atomic": "true" }, this.words);
  }

  /** @param {Term[]} glossary */
  load(glossary) {
    this.finder = new TermFinder(glossary);
  }

  /** @param {Step} step @param {boolean | null} errata Null where they cannot be asked for. */
  render(step, errata) {
    /** @type {Set<Term>} */
    const met = new Set();
    /** @param {string} sentence */
    const marked = (sentence) =>
      this.finder
        .split(sentence, met)
        .map(({ text, term }) => (term ? textButton(text, () => this.explain(term), { class: "term" }) : text));
    this.caption.replaceChildren(...marked(step.caption));
    const equations = step.veiled ? [] : (step.equations ?? []);
    this.equations.replaceChildren(
      ...equations.flatMap(({ label, working }) => [h("dt", {}, ...marked(label)), h("dd", {}, ...marked(working))]),
    );
    const toggle = textButton(errata ? "Hide errata" : "Show erratum", () => this.switchErrata(!errata));
    this.note.replaceChildren(...(step.note && errata !== null ? [errata ? `${step.note} ` : "", toggle] : []));
    this.note.classList.toggle("closed", !errata);
  }

  /**
   * Keeps to the box's height, so that the stage stays put: by two columns of equations, then by smaller type.
   * If neither is enough, the box grows.
   */
  fit() {
    // Or each trial would resize the stage, and lay out a whole tree again.
    this.element.style.height = "0";
    this.chooseSize();
    this.element.style.height = "";
  }

  chooseSize() {
    const { words, element, equations } = this;
    const box = getComputedStyle(element);
    const room = parseFloat(box.minHeight) - parseFloat(box.paddingTop) - parseFloat(box.paddingBottom);
    const least = LEGIBLE / parseFloat(box.fontSize);
    /** @param {number} size @param {boolean} paired */
    const heightAt = (size, paired) => {
      words.style.fontSize = `${size}em`;
      equations.classList.toggle("paired", paired);
      return words.offsetHeight;
    };
    const smallest = Math.max(least, 0.72);
    for (let size = 1; ; size = Math.max(smallest, size * SHRINKING)) {
      const single = heightAt(size, false);
      if (single <= room) return;
      const paired = equations.childElementCount > 2 ? heightAt(size, true) : Infinity;
      if (paired <= room) return;
      if (size === smallest) return void heightAt(size, paired < single);
    }
  }
}
