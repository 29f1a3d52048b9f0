// @ts-nocheck
// Predict mode: the player stops before a step and asks. Python sets the questions and knows the mistakes.

import { h, iconButton } from "../common/dom.js";
import { countWhile } from "../common/numbers.js";
import { markAnswer } from "./marking.js";
import { AnswerPanel } from "./panel.js";
import { PracticeSession } from "./session.js";
import { Veil } from "./veil.js";

class Predictor {
  constructor(player) {
    // `asking` holds the open question, the list that it came from, and whether it is settled.
    Object.assign(this, { player, on: false, skipped: new Set(), sparse: false, asking: null, session: null });
    this.toggle = h(
      "button",
      { type: "button", title: "Stop before each step and ask", onclick: () => this.flip() },
      "Predict",
    );
    this.menu = iconButton("Choose the questions", "M5 8l5 5 5-5", () => this.showMenu());
    this.buttons = h("span", { class: "predict-buttons" }, this.toggle, this.menu);
    this.panel = new AnswerPanel(this);
    player.actions.prepend(this.buttons);
  }

  scene(step) {
    return this.on ? this.veil.over(step, this.player.index, this.veiled) : step;
  }

  draw() {
    const { veiled, player } = this;
    if (veiled) this.veil.overTrees(player.panes, player.steps[player.index], veiled);
    if (veiled?.kind === "node" && this.asking.settled) this.growingTree.nodes[veiled.answer].classList.add("picked");
  }

  step() {
    if (this.asking?.question.step !== this.player.index) this.asking = null;
    this.panel.render();
  }

  load() {
    const { steps, options } = this.player;
    this.questions = steps.flatMap((step, index) =>
      (step.questions ?? []).map((question) => ({ ...question, step: index })),
    );
    this.session?.end();
    this.session = options.practice ? new PracticeSession(this, options.practice) : null;
    this.buttons.hidden = Boolean(this.session) || !this.questions.length;
    this.on = Boolean(this.session) || (this.on && this.questions.length > 0);
    this.plan();
  }

  plan() {
    this.asking = null;
    this.every = this.session?.waiting ?? this.questions.filter((question) => !this.skipped.has(question.skill));
    this.few = this.session ? this.every : oneForEachStride(this.every, this.player.steps);
    this.veil = new Veil(this.player.walkthrough.views, this.sparse ? this.few : this.every);
    this.toggle.ariaPressed = this.on;
    this.player.root.classList.toggle("predicting", this.on);
  }

  turn(on) {
    this.on = on;
    this.plan();
    this.player.show(this.player.index);
  }

  flip() {
    this.turn(!this.on);
    if (this.on) this.panel.focus();
  }

  showMenu() {
    const tick = (label, checked, change) => {
      const onchange = ({ target }) => {
        change(target.checked);
        this.turn(true);
        this.player.card.hidden = false;
      };
      return h("label", {}, h("input", { type: "checkbox", checked, onchange }), label);
    };
    const kinds = Object.entries(this.player.walkthrough.skills)
      .filter(([skill]) => this.questions.some((question) => question.skill === skill))
      .map(([skill, name]) =>
        tick(name, !this.skipped.has(skill), (wanted) => this.skipped[wanted ? "delete" : "add"](skill)),
      );
    const sparse = tick("Only once in each transaction or projection", this.sparse, (wanted) => (this.sparse = wanted));
    this.player.showCard("Ask about", h("div", { class: "kinds" }, ...kinds), sparse);
    this.player.card.querySelector("input").focus();
  }

  // The question that the screen must not answer. The step itself shows once its last question is settled.
  get veiled() {
    const { question, settled } = this.asking ?? {};
    return question?.step === this.player.index && (!settled || this.following) ? question : null;
  }

  get following() {
    const { question, list } = this.asking;
    const next = list[list.indexOf(question) + 1];
    return next?.step === question.step ? next : null;
  }

  // Forward first reveals, then goes on. A big stride and autoplay stop only once on their way.
  allowMove(target) {
    const { player, asking } = this;
    if (!this.on) return true;
    if (asking && !asking.settled) {
      // A stray key must not cost a student a mark.
      if (this.session && !player.presenting) this.panel.say("unclear", "Answer it, or choose Reveal.");
      else this.settle(false);
    } else if (asking && this.following) this.ask(this.following, asking.list);
    else if (asking?.interrupted && !this.player.controls.playing) {
      this.asking = null;
      player.controls.togglePlay();
    } else {
      const [question, list] = this.upcoming(this.player.controls.playing || target > player.index + 1);
      if (!(question?.step <= target)) return true;
      this.ask(question, list);
    }
    return false;
  }

  upcoming(striding) {
    const list = this.sparse || striding ? this.few : this.every;
    return [list[countWhile(list, ({ step }) => step <= this.player.index)], list];
  }

  // The label and the action of the button that leads on, past the steps that ask nothing.
  get onward() {
    const { asking, session, player } = this;
    if (session) return [session.waiting.length ? "Next question" : "See the score", () => session.next()];
    if (asking && this.following) return ["Next question", () => player.controls.move(1)];
    if (asking?.interrupted) return ["Play on", () => player.controls.move(1)];
    const [question, list] = this.upcoming(player.controls.stride.selectedIndex > 0);
    return question
      ? ["Next question", () => this.ask(question, list)]
      : ["To the end", () => player.controls.jump(Infinity)];
  }

  ask(question, list) {
    // A decision that follows its sum keeps that sum in view.
    const given =
      question.kind === "choice" && this.asking?.settled && this.following === question
        ? `The sum is ${this.asking.question.solution}.`
        : "";
    this.asking = { question, list, given, settled: false, interrupted: this.player.controls.playing };
    // Autoplay sets its next timer after this move.
    queueMicrotask(() => this.player.controls.pause());
    this.player.show(question.step);
  }

  get growingTree() {
    const views = this.player.steps[this.player.index].stage.map(({ view }) => this.player.walkthrough.views[view]);
    return this.player.panes.get(views.findLast((view) => view.layout));
  }

  // What made a node would give answers away, so an open question takes every click.
  takePick(pane, node) {
    if (this.veiled?.kind === "node" && !this.asking.settled) {
      if (pane === this.growingTree) this.answer(node);
      else this.panel.say("unclear", `Choose a node of the ${this.growingTree.view.title}.`);
    }
    return Boolean(this.veiled);
  }

  answer(given) {
    const { outcome, says } = markAnswer(this.asking.question, given, this.player.walkthrough.feedback);
    if (outcome === "right") return this.settle(true);
    if (outcome === "wrong") this.session?.record(this.asking.question, false);
    this.panel.say(outcome, says);
  }

  settle(right) {
    this.session?.record(this.asking.question, right);
    Object.assign(this.asking, { settled: true, right });
    this.player.show(this.player.index);
  }
}

// The skills take turns, and of one skill the question with the most usual mistakes is asked.
function oneForEachStride(questions, steps) {
  const stops = steps.flatMap((step, index) => (step.stop ? [index] : []));
  const strides = Map.groupBy(questions, ({ step }) => countWhile(stops, (stop) => stop < step));
  const asked = {};
  const rank = ({ skill, mistakes = [] }) => 100 * (asked[skill] ?? 0) - mistakes.length;
  return [...strides.values()].map((stride) => {
    const best = stride.reduce((one, other) => (rank(other) < rank(one) ? other : one));
    asked[best.skill] = (asked[best.skill] ?? 0) + 1;
    return best;
  });
}

export const predicting = (player) => new Predictor(player);
