// Where a question is answered: beside the caption, which holds the prompt, so that nothing else moves.

import { classes, h, textButton } from "../common/dom.js";
import { placesFor } from "./marking.js";
import { isTouchScreen } from "./touch.js";

/** @import { Asked } from "./choosing.js" */
/** @import { Asking, Predictor } from "./predictor.js" */

// Safari counts no taps, so a double tap is known by its time and place.
const DOUBLE_TAP = { milliseconds: 300, pixels: 20 };

export class AnswerPanel {
  /** @param {Predictor} predictor */
  constructor(predictor) {
    this.predictor = predictor;
    this.player = predictor.player;
    /** @type {MouseEvent | null} */
    this.lastClick = null;
    this.reply = h("p", { class: "reply" });
    this.form = h("div", { class: "answer", role: "group", "aria-label": "Your answer", tabindex: -1, hidden: true });
    this.form.addEventListener("click", (event) => this.dropSecondClick(event), { capture: true });
    this.player.words.append(this.reply);
    this.player.speech.append(this.form);
    this.player.root.addEventListener("keydown", (event) => this.onKey(event));
  }

  render() {
    const { asking, on, open, veiled } = this.predictor;
    const hadFocus = this.form.matches(":focus-within");
    this.player.root.dataset.question = open?.kind ?? "";
    this.form.hidden = !on;
    this.player.speech.classList.toggle("asking", on);
    if (open) this.say("given", asking?.given ?? "");
    else this.say(asking?.right ? "right" : "shown", veiled?.solution ?? "");
    this.form.replaceChildren(...(open ? this.fields(open) : on ? this.outcome(asking) : []));
    if (asking) this.focus();
    else if (hadFocus) this.player.root.focus({ preventScroll: true });
  }

  /** @param {string} outcome @param {string} text */
  say(outcome, text) {
    this.reply.dataset.outcome = outcome;
    this.reply.textContent = text;
    this.form.querySelector("input")?.select();
  }

  /** @param {Asked} question */
  fields(question) {
    const { predictor } = this;
    const { kind, choices = [], tolerance } = question;
    const reveal = textButton("Reveal", () => predictor.settle(false));
    /** @param {string | false} text */
    const hint = (text) => h("small", {}, [predictor.session?.progress(question), text].filter(Boolean).join(" · "));
    /** @param {string} text */
    const keyHint = (text) => hint(!isTouchScreen() && text);
    if (kind === "node") {
      const how = `${isTouchScreen() ? "Tap" : "Click"} the node to merge with, or the parent of a new one.`;
      return [h("span", { class: "how" }, how), reveal, keyHint("or ↑ ↓ and Enter")];
    }
    if (kind === "choice") {
      const buttons = choices.map((choice, index) => textButton(choice, () => predictor.answer(index)));
      return [...buttons, reveal, keyHint(`keys ${choices.map((choice) => choice[0]).join(" and ")}`)];
    }
    const input = h("input", {
      type: "text",
      maxlength: 200,
      autocomplete: "off",
      spellcheck: "false",
      "aria-label": "Answer",
      placeholder: tolerance ? "number or a*b" : "number",
    });
    const check = textButton("Check", () => predictor.answer(input.value), { class: "primary" });
    return [input, check, reveal, hint(tolerance ? `round to ${placesFor(tolerance)} places or more` : "exactly")];
  }

  /** @param {Asking | null} asking */
  outcome(asking) {
    const { onward } = this.predictor;
    const next = onward ? [textButton(onward.label, onward.go, { class: "primary" })] : [];
    if (!asking) return next;
    const { question, right } = asking;
    const ofNode = right ? "✓ Right" : "Revealed";
    const words = question.kind === "node" ? ofNode : `${right ? "✓ Right" : "Answer"}: ${question.text}`;
    return [h("b", { class: classes({ outcome: true, right }) }, words), ...next];
  }

  // A clicker's arrows must not end up in a text box, and a phone's keyboard would cover the tree.
  // Nothing that answers has the focus at first, or a second Enter on Next question would be an answer.
  focus() {
    const { open } = this.predictor;
    const wanted = open ? !isTouchScreen() && this.form.querySelector("input") : this.form.querySelector("button");
    (this.player.presenting ? this.player.root : wanted || this.form).focus({ preventScroll: true });
  }

  /**
   * The first click of two changes the buttons, so the second would land on another.
   * @param {MouseEvent} event
   */
  dropSecondClick(event) {
    const last = this.lastClick;
    this.lastClick = event;
    const tappedTwice =
      last &&
      isTouchScreen() &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
    if (event.target instanceof HTMLInputElement || !(event.detail > 1 || (event.detail && tappedTwice))) return;
    event.stopPropagation();
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { open, growingTree: tree } = this.predictor;
    const { target, key } = event;
    if (!open || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const input = this.form.querySelector("input");
    // In present mode, or after a click elsewhere, the first key finds its way to the answer.
    if (input && /^[\d.,(]$/.test(key) && !target.matches("input, select")) return input.focus({ preventScroll: true });
    const typed = target === input ? input.value : null;
    const way = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const choice = (open.choices ?? []).findIndex((text) => text[0] === key.toUpperCase());
    const entersTree = open.kind === "node" && /^Arrow(Up|Down)$/.test(key) && !target.closest(".tree, select");
    if (typed !== null && key === "Enter") this.predictor.answer(typed);
    else if (typed === "" && way) this.player.controls.move(way, event.shiftKey || undefined);
    else if (entersTree) tree?.nodes[tree.cursor].focus({ preventScroll: true });
    else if (choice >= 0) this.predictor.answer(choice);
    else return;
    event.preventDefault();
  }
}
