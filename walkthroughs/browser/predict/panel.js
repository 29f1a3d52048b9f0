// @ts-nocheck
// Where a question is answered: beside the caption, which holds the prompt, so that nothing else moves.

import { classes, h, textButton } from "../common/dom.js";
import { plainNumber } from "./marking.js";

export class AnswerPanel {
  constructor(predictor) {
    Object.assign(this, { predictor, player: predictor.player });
    this.reply = h("p", { class: "reply" });
    this.form = h("div", { class: "answer", role: "group", "aria-label": "Your answer", tabindex: -1, hidden: true });
    this.player.speech.append(this.reply, this.form);
    this.player.root.addEventListener("keydown", (event) => this.onKey(event));
  }

  render() {
    const { asking, on, veiled } = this.predictor;
    const hadFocus = this.form.matches(":focus-within");
    const open = asking && !asking.settled;
    this.player.root.dataset.question = open ? asking.question.kind : "";
    this.form.hidden = !on;
    this.player.speech.classList.toggle("asking", on);
    if (open) this.say("given", asking.given);
    else this.say(asking?.right ? "right" : "shown", veiled?.solution ?? "");
    this.form.replaceChildren(...(open ? this.fields(asking.question) : on ? this.outcome(asking) : []));
    if (asking) this.focus(open && asking.question.kind);
    else if (hadFocus) this.player.root.focus({ preventScroll: true });
  }

  say(outcome, text) {
    this.reply.dataset.outcome = outcome;
    this.reply.textContent = text;
    this.form.querySelector("input")?.select();
  }

  fields({ kind, choices, tolerance }) {
    const { predictor } = this;
    const reveal = textButton("Reveal", () => predictor.settle(false));
    const hint = (text) => h("small", {}, [predictor.session?.progress, text].filter(Boolean).join(" · "));
    const keyHint = (text) => hint(!isTouchScreen() && text);
    if (kind === "node")
      return [
        h("span", { class: "how" }, "Click the node to merge with, or the parent of a new one."),
        reveal,
        keyHint("or ↑ ↓ and Enter"),
      ];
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
    return [input, check, reveal, hint(tolerance ? `within ${plainNumber(tolerance)}` : "exactly")];
  }

  outcome(asking) {
    const next = textButton(...this.predictor.onward, {
      class: "primary",
      hidden: this.player.atEnd && !this.predictor.session,
    });
    if (!asking) return [next];
    const { kind, text } = asking.question;
    const words = asking.right ? "✓ Right" : "Answer";
    return [
      h(
        "b",
        { class: classes({ outcome: true, right: asking.right }) },
        kind === "node" ? (asking.right ? words : "Revealed") : `${words}: ${text}`,
      ),
      next,
    ];
  }

  // A clicker's arrows must not end up in a text box, and a phone's keyboard would cover the tree.
  focus(kind) {
    if (this.player.presenting) return this.player.root.focus({ preventScroll: true });
    const { growingTree } = this.predictor;
    const typing = kind === "number" && !isTouchScreen();
    const target =
      kind === "node"
        ? growingTree.nodes[growingTree.cursor]
        : kind && !typing
          ? this.form
          : this.form.querySelector("input, .primary");
    target.focus({ preventScroll: true });
  }

  onKey(event) {
    const { asking } = this.predictor;
    if (!asking || asking.settled || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target, key } = event;
    const input = this.form.querySelector("input");
    const typing = target === input;
    // In present mode, or after a click elsewhere, the first key finds its way to the answer.
    if (input && /^[\d.,(]$/.test(key) && !target.matches("input, select")) return input.focus({ preventScroll: true });
    const tree = asking.question.kind === "node" && this.predictor.growingTree;
    const way = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const choice = (asking.question.choices ?? []).findIndex((text) => text[0] === key.toUpperCase());
    if (typing && key === "Enter") this.predictor.answer(target.value);
    else if (typing && way && !target.value) this.player.controls.move(way, event.shiftKey || undefined);
    else if (tree && target === this.player.root && /^Arrow(Up|Down)$/.test(key)) tree.onKey(event);
    else if (choice >= 0) this.predictor.answer(choice);
    else return;
    event.preventDefault();
  }
}

function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
