// Predict mode: the player stops before a step and asks. Python sets the questions and knows the mistakes.

import { h, iconButton, textButton } from "../common/dom.js";
import { countWhile } from "../common/numbers.js";
import { TreePane } from "../player/tree.js";
import { oneForEachStride, questionsOf } from "./choosing.js";
import { markAnswer } from "./marking.js";
import { AnswerPanel } from "./panel.js";
import { showScoreCard } from "./score-card.js";
import { PracticeSession } from "./session.js";
import { Veil } from "./veil.js";

/** @import { Extension, Hooks } from "../player/hooks.js" */
/** @import { Step } from "../player/payload.js" */
/** @import { Player } from "../player/player.js" */
/** @import { Asked } from "./choosing.js" */
/** @import { Try } from "./score-card.js" */
/**
 * @typedef {object} Asking
 * @property {Asked} question
 * @property {Asked[]} list The questions that it is one of.
 * @property {string} given What the student is told beside the prompt.
 * @property {boolean} interrupted It stopped autoplay.
 * @property {boolean} settled Answered rightly, or revealed.
 * @property {boolean} right
 */

/** @implements {Hooks} */
export class Predictor {
  on = false;
  sparse = false;
  /** Skills that are not asked about. @type {Set<string>} */
  skipped = new Set();
  /** @type {Asked[]} */
  questions = [];
  /** Those to ask when going step by step. @type {Asked[]} */
  every = [];
  /** Those to ask when striding. @type {Asked[]} */
  few = [];
  veil = new Veil([], []);
  /** @type {Asking | null} */
  asking = null;
  /** @type {PracticeSession | null} */
  session = null;
  /** The first tries since predict mode was turned on. @type {Map<Asked, Try>} */
  tries = new Map();
  // A lecturer who only reveals wants no score.
  answered = false;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.toggle = textButton("Predict", () => this.flip(), { title: "Stop before each step and ask" });
    const menu = iconButton("Choose the questions", "M5 8l5 5 5-5", () => this.showMenu());
    this.buttons = h("span", { class: "predict-buttons" }, this.toggle, menu);
    this.panel = new AnswerPanel(this);
    player.actions.prepend(this.buttons);
  }

  load() {
    const { steps, options } = this.player;
    this.questions = questionsOf(steps);
    this.session?.end();
    this.session = options.practice ? new PracticeSession(this, options.practice) : null;
    this.buttons.hidden = Boolean(this.session) || !this.questions.length;
    this.on = Boolean(this.session) || (this.on && this.questions.length > 0);
    this.forgetTries();
    this.plan();
  }

  /** @param {Step} step */
  scene(step) {
    return this.on ? this.veil.over(step, this.player.index, this.veiled) : step;
  }

  draw() {
    const { veiled, player } = this;
    if (veiled) this.veil.overTrees(player.panes, veiled);
    if (veiled?.kind === "node" && !this.open) this.growingTree?.nodes[veiled.answer].classList.add("picked");
  }

  step() {
    if (this.asking?.question.step !== this.player.index) this.asking = null;
    this.panel.render();
    this.session?.showButtons();
    if (this.on && this.player.atEnd && !this.asking) this.showScore();
  }

  /**
   * Forward first reveals, then goes on. A big stride and autoplay stop only once on their way.
   * @param {number} target
   */
  allowMove(target) {
    const { player, asking, following } = this;
    if (!this.on) return true;
    if (this.open) {
      // A stray key must not cost a student a mark.
      if (this.session && !player.presenting) this.panel.say("unclear", "Answer it, or choose Reveal.");
      else this.settle(false);
    } else if (asking && following) this.ask(following, asking.list);
    else if (asking?.interrupted && !player.controls.playing) {
      this.asking = null;
      player.controls.togglePlay();
    } else {
      const { question, list } = this.upcoming(player.controls.playing || target > player.index + 1);
      if (!question || question.step > target) return true;
      this.ask(question, list);
    }
    return false;
  }

  /**
   * What made a node would give answers away, and its card would cover the way on.
   * @param {TreePane} pane @param {number} node
   */
  takePick(pane, node) {
    const taken = Boolean(this.veiled) || this.asking?.question.kind === "node";
    if (this.open?.kind !== "node") return taken;
    if (pane === this.growingTree) this.answer(node);
    else this.panel.say("unclear", `Choose a node of the ${this.growingTree?.view.title}.`);
    return true;
  }

  plan() {
    this.asking = null;
    this.every = this.session?.waiting ?? this.questions.filter((question) => !this.skipped.has(question.skill));
    this.few = this.session ? this.every : oneForEachStride(this.every, this.player.steps);
    this.veil = new Veil(this.player.walkthrough.views, this.sparse ? this.few : this.every);
    this.toggle.setAttribute("aria-pressed", String(this.on));
    this.player.root.classList.toggle("predicting", this.on);
  }

  /** @param {boolean} on */
  turn(on) {
    this.on = on;
    this.plan();
    this.player.show(this.player.index);
  }

  flip() {
    if (!this.on) this.forgetTries();
    this.turn(!this.on);
    if (this.on) this.panel.focus();
    else this.showScore();
  }

  forgetTries() {
    this.tries.clear();
    this.answered = false;
  }

  showScore() {
    if (!this.answered || this.session) return;
    const again = textButton("Start again", () => {
      this.forgetTries();
      this.player.controls.jump(0);
      this.turn(true);
      this.panel.focus();
    });
    showScoreCard(this.player, { "this time": [...this.tries.values()] }, [again]);
  }

  showMenu() {
    /** @param {string} label @param {boolean} checked @param {(wanted: boolean) => unknown} change */
    const tick = (label, checked, change) => {
      const box = h("input", { type: "checkbox", checked });
      box.addEventListener("change", () => {
        change(box.checked);
        this.turn(true);
        this.player.card.hidden = false;
      });
      return h("label", {}, box, label);
    };
    const kinds = Object.entries(this.player.walkthrough.skills)
      .filter(([skill]) => this.questions.some((question) => question.skill === skill))
      .map(([skill, name]) =>
        tick(name, !this.skipped.has(skill), (wanted) => this.skipped[wanted ? "delete" : "add"](skill)),
      );
    const sparse = tick("Only once in each transaction or projection", this.sparse, (wanted) => (this.sparse = wanted));
    this.player.showCard("Ask about", h("div", { class: "kinds" }, ...kinds), sparse);
    this.player.card.querySelector("input")?.focus();
  }

  /** The question that waits for its answer. */
  get open() {
    return this.asking && !this.asking.settled ? this.asking.question : null;
  }

  /** The question that the screen must not answer. The step itself shows once its last question is settled. */
  get veiled() {
    const question = this.asking?.question;
    return question?.step === this.player.index && (this.open || this.following) ? question : null;
  }

  /** The next question, if it is about the same step. */
  get following() {
    if (!this.asking) return null;
    const { question, list } = this.asking;
    const next = list[list.indexOf(question) + 1];
    return next?.step === question.step ? next : null;
  }

  get growingTree() {
    const { steps, index, walkthrough, panes } = this.player;
    const shown = steps[index].stage.map(({ view }) => panes.get(walkthrough.views[view]));
    return shown.findLast((pane) => pane instanceof TreePane);
  }

  /** @param {boolean} striding @returns {{question: Asked | undefined, list: Asked[]}} */
  upcoming(striding) {
    const list = this.sparse || striding ? this.few : this.every;
    return { question: list[countWhile(list, ({ step }) => step <= this.player.index)], list };
  }

  /** The button that leads on, past the steps that ask nothing. @returns {{label: string, go: () => void} | null} */
  get onward() {
    const { session, player } = this;
    if (session) return { label: session.waiting.length ? "Next question" : "See the score", go: () => session.next() };
    if (player.atEnd) return null;
    if (this.following) return { label: "Next question", go: () => player.controls.move(1) };
    if (this.asking?.interrupted) return { label: "Play on", go: () => player.controls.move(1) };
    const { question, list } = this.upcoming(player.controls.stride.selectedIndex > 0);
    if (question) return { label: "Next question", go: () => this.ask(question, list) };
    return { label: this.answered ? "See the score" : "To the end", go: () => player.controls.jump(Infinity) };
  }

  /** @param {Asked} question @param {Asked[]} list */
  ask(question, list) {
    // A decision that follows its sum keeps that sum in view.
    const sum = question.kind === "choice" && this.asking?.settled && this.following === question;
    const given = sum ? `The sum is ${this.asking?.question.solution}.` : "";
    this.asking = { question, list, given, interrupted: this.player.controls.playing, settled: false, right: false };
    // Autoplay sets its next timer after this move.
    queueMicrotask(() => this.player.controls.pause());
    this.player.show(question.step);
  }

  /** @param {string | number} given */
  answer(given) {
    if (!this.open) return;
    const { outcome, says } = markAnswer(this.open, given, this.player.walkthrough.feedback);
    this.answered ||= outcome !== "unclear";
    if (outcome === "right") return this.settle(true);
    if (outcome === "wrong") this.record(this.open, false);
    this.panel.say(outcome, says);
  }

  /** @param {boolean} right */
  settle(right) {
    if (!this.asking) return;
    this.record(this.asking.question, right);
    this.asking = { ...this.asking, settled: true, right };
    this.player.show(this.player.index);
  }

  /** @param {Asked} question @param {boolean} right */
  record(question, right) {
    this.session?.record(question, right);
    if (!this.tries.has(question)) this.tries.set(question, { skill: question.skill, right });
  }
}

/** @type {Extension} */
export const predicting = (player) => new Predictor(player);
