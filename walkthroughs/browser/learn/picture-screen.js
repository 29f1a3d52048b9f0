// A part with pictures: a sentence for each step, handles to move, and perhaps a question.

import { classes, h, setAttribute } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { morphChildren } from "../pictures/dom.js";
import { figure } from "../pictures/pictures.js";
import { Handles } from "./handles.js";
import { unpool } from "./pool.js";
import { withProse } from "./prose.js";

/** @typedef {{text: string, feedback: string, right: boolean}} Answer */
/**
 * @typedef {object} PictureData
 * @property {import("./handles.js").Handle[]} handles
 * @property {{name: string, answers: Answer[]}[]} steps
 * @property {number[]} frames
 * @property {any[]} pool
 */

export class PictureScreen {
  /**
   * @param {HTMLElement} parent
   * @param {PictureData} data
   * @param {() => void} onChange
   */
  constructor(parent, data, onChange) {
    this.data = data;
    this.onChange = onChange;
    this.index = 0;
    /** @type {(Answer | undefined)[]} */
    this.chosen = [];
    this.pictures = h("div", { class: "pictures" });
    this.handles = new Handles(data.handles, this.pictures, () => this.draw(true));
    this.stepButtons = data.steps.map(({ name }, index) =>
      h("button", { type: "button", onclick: () => this.show(index) }, name || `Question ${index + 1}`),
    );
    this.say = h("p", { class: "lesson-say" });
    this.answers = h("div", { class: "lesson-answers", role: "group", "aria-label": "Your answer" });
    this.answers.addEventListener("click", ({ target }) =>
      this.choose([...this.answers.children].indexOf(/** @type {Element} */ (target))),
    );
    this.feedback = h("p", { class: "lesson-feedback" });
    const steps = h(
      "nav",
      { class: "lesson-steps", "aria-label": "Steps", hidden: data.steps.length < 2 },
      ...this.stepButtons,
    );
    const speech = h("div", { class: "lesson-speech", "aria-live": "polite" }, this.say, this.answers, this.feedback);
    const controls = h("div", { class: "lesson-controls" }, steps, this.handles.element);
    parent.replaceChildren(this.pictures, h("div", { class: "lesson-foot" }, controls, speech));
  }

  get address() {
    return { step: this.index ? this.index + 1 : null, at: this.handles.written };
  }

  /** @type {(index: number, at?: string) => void} */
  open(index, at) {
    this.handles.read(at);
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    this.index = clamp(index, 0, this.data.steps.length - 1);
    this.draw(false);
  }

  /**
   * False if the press goes past the first or the last step.
   * @param {number} way
   */
  press(way) {
    // A lecturer asks the room, and the next click shows the answer.
    const right = this.data.steps[this.index].answers.findIndex((answer) => answer.right);
    if (way > 0 && right >= 0 && !this.chosen[this.index]?.right) this.choose(right);
    else if (this.data.steps[this.index + way]) this.show(this.index + way);
    else return false;
    return true;
  }

  /** @param {number} answer */
  choose(answer) {
    if (answer < 0) return;
    this.chosen[this.index] = this.data.steps[this.index].answers[answer];
    this.draw(false);
  }

  /** @param {boolean} moved By a handle, which the pictures must follow at once. */
  draw(moved) {
    const { steps, frames, pool } = this.data;
    const frame = unpool(pool, frames[this.handles.number * steps.length + this.index]);
    const figures = frame.pictures.map(figure);
    this.handles.show(figures);
    this.pictures.classList.toggle("is-moved", moved);
    morphChildren(this.pictures, figures);
    withProse(this.say, frame.say);
    this.stepButtons.forEach((button, index) => {
      setAttribute(button, "aria-current", index === this.index ? "step" : null);
    });
    this.drawAnswers(steps[this.index].answers, this.chosen[this.index]);
    this.onChange();
  }

  /** @type {(answers: Answer[], chosen?: Answer) => void} */
  drawAnswers(answers, chosen) {
    const buttons = answers.map((answer) => {
      const marks = classes({
        "is-right": answer === chosen && answer.right,
        "is-wrong": answer === chosen && !answer.right,
      });
      const attributes = {
        type: "button",
        class: marks,
        "aria-pressed": String(answer === chosen),
        "data-key": this.index,
      };
      return h("button", attributes, answer.text);
    });
    morphChildren(this.answers, buttons);
    this.answers.hidden = this.feedback.hidden = !answers.length;
    withProse(this.feedback, chosen ? `<b>${chosen.right ? "Right." : "Not quite."}</b> ${chosen.feedback}` : "");
  }

  destroy() {}
}
