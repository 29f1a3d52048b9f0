// Where a question is answered: beside the caption, which holds the prompt, so that nothing else moves.

class AnswerPanel {
  constructor(predictor) {
    Object.assign(this, { predictor, player: predictor.player });
    this.reply = h("p", { class: "reply" });
    this.form = h("div", { class: "answer", role: "group", "aria-label": "Your answer", tabindex: -1, hidden: true });
    this.player.speech.append(this.reply, this.form);
    this.player.root.addEventListener("keydown", (event) => this.onKey(event));
  }

  render() {
    const { asking, session, on, veiled } = this.predictor;
    const hadFocus = this.form.matches(":focus-within");
    const open = asking && !asking.settled;
    this.player.root.dataset.question = open ? asking.question.kind : "";
    this.form.hidden = !(asking || (on && session));
    this.player.speech.classList.toggle("asking", !this.form.hidden);
    this.say(asking?.right ? "right" : "shown", veiled && !open ? veiled.solution : "");
    if (this.form.hidden) this.form.replaceChildren();
    else this.form.replaceChildren(...(open ? this.fields(asking.question) : this.outcome(asking)));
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
    if (kind === "node") return [h("span", { class: "how" }, "Click the node to merge with, or the parent of a new one."), reveal, hint("or ↑ ↓ and Enter")];
    if (kind === "choice") {
      const buttons = choices.map((choice, index) => textButton(choice, () => predictor.answer(index)));
      return [...buttons, reveal, hint(`keys ${choices.map((choice) => choice[0]).join(" and ")}`)];
    }
    const input = h("input", { type: "text", maxlength: 200, autocomplete: "off", spellcheck: "false", "aria-label": "Answer", placeholder: tolerance ? "number or a*b" : "number" });
    const check = textButton("Check", () => predictor.answer(input.value), { class: "primary" });
    return [input, check, reveal, hint(tolerance ? `within ${plainNumber(tolerance)}` : "exactly")];
  }

  outcome(asking) {
    const { session } = this.predictor;
    const go = session ? () => session.next() : () => this.player.controls.move(1);
    const next = textButton(session?.nextLabel ?? "Next", go, { class: "primary" });
    if (!asking) return [next];
    const { kind, text } = asking.question;
    const words = asking.right ? "✓ Right" : "Answer";
    return [h("b", { class: classes({ outcome: true, right: asking.right }) }, kind === "node" ? (asking.right ? words : "Revealed") : `${words}: ${text}`), next];
  }

  // A clicker's arrows must not end up in a text box, and a phone's keyboard would cover the tree.
  focus(kind) {
    const { growingTree } = this.predictor;
    if (this.player.presenting) return this.player.root.focus({ preventScroll: true });
    const typing = kind === "number" && !matchMedia("(pointer: coarse)").matches;
    const target = kind === "node" ? growingTree.nodes[growingTree.cursor] : kind && !typing ? this.form : this.form.querySelector("input, .primary");
    target.focus({ preventScroll: true });
  }

  onKey(event) {
    const { asking } = this.predictor;
    if (!asking || asking.settled || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target, key } = event;
    const typing = target === this.form.querySelector("input");
    const way = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const choice = (asking.question.choices ?? []).findIndex((text) => text[0] === key.toUpperCase());
    if (typing && key === "Enter") this.predictor.answer(target.value);
    else if (typing && way && !target.value) this.player.controls.move(way, event.shiftKey || undefined);
    else if (choice >= 0) this.predictor.answer(choice);
    else return;
    event.preventDefault();
  }
}

function textButton(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}
