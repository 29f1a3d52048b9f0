// @ts-nocheck
// A practice session: a few chosen questions, and a score that stays in this browser.

import { h, textButton } from "../common/dom.js";
import { marksById, readScores, writeScores } from "./scores.js";

const MOST_OFFERED_EXERCISES = 3;

export class PracticeSession {
  // An exercise's key is its `series` and its seed. The page opens any key on request.
  constructor(predictor, { series, seed, nextSeed, title, link, questions }) {
    const { player } = predictor;
    const key = `${series}/${seed}`;
    Object.assign(this, { predictor, player, series, key, nextSeed, title });
    this.questions = questions.map(({ position, id }) => Object.assign(predictor.questions[position], { id }));
    this.marks = marksById(readScores()[key]?.marks ?? {}, questions);
    this.round = this.questions;
    this.waiting = this.questions.filter(({ id }) => !this.marks[id]);
    this.scoreButton = textButton("", () => this.showScore());
    this.modelButton = textButton("", () => (predictor.on ? this.showModel() : this.next()));
    this.buttons = h("span", { class: "session-buttons" }, this.scoreButton, this.modelButton);
    player.actions.prepend(this.buttons);
    this.life = new AbortController();
    const { signal } = this.life;
    // The link is the exercise's alone, without the visitor's own data.
    player.actions.addEventListener("click", () => Object.assign(player.page, { link, linkable: true }), {
      capture: true,
      signal,
    });
    player.root.addEventListener("step", () => this.showButtons(), { signal });
    // The player opens at the address's step first, which may show an answer.
    queueMicrotask(() => {
      player.show(0);
      this.next();
    });
  }

  end() {
    this.life.abort();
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
    const { [this.key]: _, ...others } = readScores();
    return others;
  }

  get untriedKey() {
    const scores = readScores();
    let seed = this.nextSeed;
    while (scores[`${this.series}/${seed}`]) seed += 1;
    return `${this.series}/${seed}`;
  }

  get progress() {
    return `question ${this.round.indexOf(this.predictor.asking.question) + 1} of ${this.round.length}`;
  }

  showButtons() {
    this.scoreButton.textContent = `Score ${fraction(this.tried)}`;
    this.modelButton.textContent = this.predictor.on ? "Model answer" : "Back to questions";
    this.modelButton.classList.toggle("primary", !this.predictor.on);
  }

  // In each round only the first try counts.
  record(question, right) {
    if (!this.waiting.includes(question)) return;
    const { id, skill } = question;
    this.marks[id] = { skill, right, ...this.marks[id], missed: !right };
    this.waiting = this.waiting.filter((other) => other !== question);
    writeScores({ ...this.otherScores, [this.key]: { title: this.title, marks: this.marks } });
    this.showButtons();
  }

  next() {
    this.predictor.turn(true);
    if (this.waiting.length) this.predictor.ask(this.waiting[0], this.waiting);
    else this.showScore();
  }

  showModel() {
    this.predictor.turn(false);
    this.player.controls.jump(0);
  }

  startRound(questions) {
    this.round = this.waiting = questions;
    this.next();
  }

  retry() {
    this.startRound(
      this.questions.filter((question) => this.missed.includes(question) || this.waiting.includes(question)),
    );
  }

  forget() {
    writeScores({});
    this.marks = {};
    this.startRound(this.questions);
  }

  showScore() {
    const { otherScores: others, tried: here } = this;
    const ever = [...here, ...Object.values(others).flatMap(({ marks }) => Object.values(marks))];
    const row = (name, test, attributes) =>
      h(
        "tr",
        attributes,
        h("th", { scope: "row" }, name),
        ...[here, ever].map((marks) => h("td", {}, fraction(marks.filter(test)))),
      );
    const skills = Object.entries(this.player.walkthrough.skills).filter(([key]) =>
      [...this.questions, ...ever].some(({ skill }) => skill === key),
    );
    const table = h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ...["right first time", "this exercise", "all so far"].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        {},
        ...skills.map(([key, name]) => row(name, ({ skill }) => skill === key)),
        row("All", () => true, { class: "total" }),
      ),
    );
    const open = (key) => () => this.player.setTriggerValue("open", key);
    const earlier = Object.entries(others)
      .map(([key, { title, marks }]) => [key, title, Object.values(marks).filter(({ missed }) => missed).length])
      .filter(([, , missed]) => missed)
      .slice(-MOST_OFFERED_EXERCISES)
      .map(([key, title, missed]) => textButton(`${title}: ${missed} missed`, open(key)));
    const { length } = this.missed;
    const actions = [
      this.waiting.length > 0 && textButton(`Go on (${this.waiting.length} left)`, () => this.next()),
      length > 0 && textButton(`Retry what I missed (${length})`, () => this.retry()),
      textButton("Next exercise", open(this.untriedKey)),
      !this.waiting.length && textButton("Do it all again", () => this.startRound(this.questions)),
      ...earlier,
      ever.length > 0 &&
        textButton("Clear all scores", () => confirm("Clear the scores of all exercises?") && this.forget()),
    ];
    this.player.showCard("Your score", h("div", { class: "score" }, table, h("div", {}, ...actions)));
    const first = actions.find(Boolean);
    first.classList.add("primary");
    first.focus({ preventScroll: true });
  }
}

function fraction(marks) {
  return `${marks.filter(({ right }) => right).length} / ${marks.length}`;
}
