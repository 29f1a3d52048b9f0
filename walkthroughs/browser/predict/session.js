// A practice session: a few chosen questions, and a score that stays in this browser.

import { h, textButton } from "../common/dom.js";
import { fraction, showScoreCard } from "./score-card.js";
import { marksById, readScores, writeScores } from "./scores.js";

/** @import { Asked } from "./choosing.js" */
/** @import { Predictor } from "./predictor.js" */
/**
 * @typedef {object} Sitting
 * @property {string} key The exercise's, in the scores.
 * @property {string} title
 * @property {{position: number, id: string, firstPrompt: string}[]} questions
 * @property {(key: string) => (() => void) | null} opener What opens another exercise, if anything can.
 * @property {() => void} openNext
 */

const MOST_OFFERED_EXERCISES = 3;

export class PracticeSession {
  /** @param {Predictor} predictor @param {Sitting} sitting */
  constructor(predictor, sitting) {
    this.predictor = predictor;
    this.player = predictor.player;
    this.sitting = sitting;
    this.questions = sitting.questions.map(({ position, id }) => ({ ...predictor.questions[position], id }));
    this.marks = marksById(readScores()[sitting.key]?.marks ?? {}, sitting.questions);
    /** @type {Asked[]} */
    this.round = this.questions;
    /** @type {Asked[]} */
    this.waiting = this.questions.filter(({ id }) => !this.marks[id]);
    this.scoreButton = textButton("", () => this.showScore());
    this.modelButton = textButton("", () => (predictor.on ? this.showModel() : this.next()));
    this.buttons = h("span", { class: "session-buttons" }, this.scoreButton, this.modelButton);
    this.player.actions.prepend(this.buttons);
    // The player is still loading, and shows its first step next.
    queueMicrotask(() => this.next());
  }

  end() {
    this.buttons.remove();
  }

  get missed() {
    return this.questions.filter(({ id }) => this.marks[id]?.missed);
  }

  get tried() {
    return this.questions.map(({ id }) => this.marks[id]).filter(Boolean);
  }

  // Read afresh, as another tab may have written since.
  get otherScores() {
    const { [this.sitting.key]: _, ...others } = readScores();
    return others;
  }

  /** @param {Asked} question */
  progress(question) {
    return `question ${this.round.indexOf(question) + 1} of ${this.round.length}`;
  }

  showButtons() {
    this.scoreButton.textContent = `Score ${fraction(this.tried)}`;
    this.modelButton.textContent = this.predictor.on ? "Model answer" : "Back to questions";
    this.modelButton.classList.toggle("primary", !this.predictor.on);
  }

  /**
   * In each round only the first try counts.
   * @param {Asked} question @param {boolean} right
   */
  record(question, right) {
    if (!this.waiting.includes(question)) return;
    const { id, skill } = question;
    this.marks[id] = { skill, right: this.marks[id]?.right ?? right, missed: !right };
    this.waiting = this.waiting.filter((other) => other !== question);
    writeScores({ ...this.otherScores, [this.sitting.key]: { title: this.sitting.title, marks: this.marks } });
    this.showButtons();
  }

  next() {
    this.predictor.turn(true);
    if (this.waiting.length) this.predictor.ask(this.waiting[0], this.waiting);
    else this.showScore();
    this.player.comeIntoView();
  }

  showModel() {
    this.predictor.turn(false);
    this.player.controls.jump(0);
  }

  /** @param {Asked[]} questions */
  startRound(questions) {
    this.round = this.waiting = questions;
    this.next();
  }

  retry() {
    this.startRound(
      this.questions.filter(({ id }) => this.marks[id]?.missed || this.waiting.some((one) => one.id === id)),
    );
  }

  forget() {
    writeScores({});
    this.marks = {};
    this.startRound(this.questions);
  }

  showScore() {
    const { otherScores: others, tried: here, sitting } = this;
    const ever = [...here, ...Object.values(others).flatMap(({ marks }) => Object.values(marks))];
    const earlier = Object.entries(others)
      .map(([key, { title, marks }]) => ({ key, title, missed: Object.values(marks).filter((mark) => mark.missed) }))
      .flatMap(({ key, title, missed }) => {
        const open = missed.length > 0 && sitting.opener(key);
        return open ? [textButton(`${title}: ${missed.length} missed`, open)] : [];
      })
      .slice(-MOST_OFFERED_EXERCISES);
    const { length } = this.missed;
    const actions = [
      this.waiting.length > 0 && textButton(`Go on (${this.waiting.length} left)`, () => this.next()),
      length > 0 && textButton(`Retry what I missed (${length})`, () => this.retry()),
      textButton("Next exercise", sitting.openNext),
      !this.waiting.length && textButton("Do it all again", () => this.startRound(this.questions)),
      ...earlier,
      ever.length > 0 &&
        textButton("Clear all scores", () => confirm("Clear the scores of all exercises?") && this.forget()),
    ];
    const columns = { "this exercise": here, "all so far": ever };
    showScoreCard(
      this.player,
      columns,
      actions.filter((action) => action !== false),
    );
  }
}
