// Homework: the student gives their id, builds with no checks, and downloads a file to hand in.

import { h } from "../common/dom.js";
import { button, field, message, segmented } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { HOMEWORK } from "../host/storage.js";
import { keptBuilder, keptState } from "./kept.js";

/** @import { Builder } from "../builder/builder.js" */
/** @import { Answer, Sheet } from "../builder/sheet.js" */
/** @import { Host } from "../host/host.js" */
/** @typedef {{title: string, code: string, algorithms: string[], tasks: {title: string, marks: number}[], ownVariant: boolean}} Assignment */
/** @typedef {{algorithm: string, name: string, sheet: Sheet}} Part */

const VERSION = 1;

export class Homework {
  #notices = h("div", { class: "notices" });
  /** Those that have been opened, by algorithm. @type {Map<string, Builder>} */
  #builders = new Map();
  #live = true;

  /** @param {HTMLElement} element @param {Host} host @param {string} word */
  constructor(element, host, word) {
    this.element = element;
    this.host = host;
    this.word = word;
    element.replaceChildren(this.#notices);
    this.#try(async () => {
      /** @type {Assignment} */
      const assignment = await host.call("homework.describe", { word }, { latest: "homework" });
      // Only a reload goes straight on: the next person at this computer must give their own id.
      const student = host.tab.get(this.#studentKey(assignment))?.student;
      if (student) await this.#start(assignment, student);
      else this.#askForId(assignment, host.storage.get(this.#studentKey(assignment))?.student);
    });
  }

  destroy() {
    this.#live = false;
    this.host.drop("homework");
    this.#closeBuilders();
  }

  #closeBuilders() {
    for (const builder of this.#builders.values()) builder.destroy();
    this.#builders.clear();
  }

  /** @param {Assignment} assignment */
  #studentKey({ code }) {
    return `student.${code}`;
  }

  /** @param {() => Promise<void>} work */
  async #try(work) {
    this.#notices.replaceChildren();
    try {
      await work();
    } catch (error) {
      if (this.#live) this.#notices.replaceChildren(message(messageOf(error), "error", this.#toPractice()));
    }
  }

  #toPractice() {
    return this.host.link("practice", {}, "Back to practice");
  }

  /** @param {Assignment} assignment @param {string} earlier */
  #askForId(assignment, earlier = "") {
    const { title, algorithms, tasks, ownVariant } = assignment;
    const box = h("input", {
      type: "text",
      value: earlier,
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#try(() => this.#start(assignment, box.value));
    };
    const lines = tasks.map(({ title, marks }) => h("li", {}, `${title}: ${marks} ${marks === 1 ? "mark" : "marks"}`));
    const form = h(
      "form",
      { class: "card-panel homework-start", onsubmit },
      h("h1", {}, title),
      h("p", {}, `For ${new Intl.ListFormat("en-GB").format(algorithms)}${algorithms.length > 1 ? ", each" : ""}:`),
      h("ul", {}, ...lines),
      h("div", { class: "toolbar" }, field("Your student id", box), h("button", { class: "primary" }, "Start")),
      this.#notices,
      h(
        "p",
        { class: "muted" },
        ownVariant && "Your id decides your table, so check it. Spaces and case do not count. ",
        "Your work stays in this browser until you download it and hand it in. ",
        this.#toPractice(),
      ),
    );
    this.#closeBuilders();
    this.element.replaceChildren(form);
    box.select();
    box.focus();
  }

  /** @param {Assignment} assignment @param {string} student */
  async #start(assignment, student) {
    const { host, word } = this;
    /** @type {{key: string, parts: Part[]}} */
    const { key, parts } = await host.call("homework.parts", { word, student }, { latest: "homework" });
    for (const storage of [host.tab, host.storage])
      storage.set(this.#studentKey(assignment), { version: VERSION, student });
    /** @param {Part} part */
    const workKey = ({ algorithm }) => `${HOMEWORK}${assignment.code}.${algorithm}.${key}`;
    const handIn = () => this.#try(() => this.#handIn(student, parts, workKey));
    const changeId = () => {
      host.tab.set(this.#studentKey(assignment), null);
      this.#askForId(assignment, student);
    };
    /** @param {number} number */
    const open = (number) => {
      const [part, next] = [parts[number], parts.at(number + 1)];
      const onward = next
        ? { label: `Next: ${next.name}`, go: () => open(number + 1) }
        : { label: "Download hand-in", go: handIn };
      const builder = this.#builders.get(part.algorithm) ?? keptBuilder(host, workKey(part), part.sheet, { onward });
      this.#builders.set(part.algorithm, builder);
      const options = parts.map(({ name }, index) => ({ value: String(index), label: name }));
      const id = button(`${student.trim()} · change`, changeId, { class: "quiet", title: "Change the student id" });
      const toolbar = h(
        "div",
        { class: "toolbar" },
        h("h1", { class: "homework-title" }, assignment.title),
        parts.length > 1 && segmented("Part", options, String(number), (value) => open(Number(value))),
        h("span", { class: "sharing" }, this.#toPractice(), id, button("Download hand-in", handIn)),
      );
      host.address.update({ part: number ? number + 1 : null });
      this.element.replaceChildren(toolbar, this.#notices, builder.element);
      builder.start(true);
    };
    const asked = Number(host.address.get("part")) - 1;
    open(parts[asked] ? asked : 0);
  }

  /** @param {string} student @param {Part[]} parts @param {(part: Part) => string} workKey */
  async #handIn(student, parts, workKey) {
    /** @type {Record<string, Answer>} */
    const answers = {};
    const blank = [];
    for (const part of parts) {
      const state = this.#builders.get(part.algorithm)?.editor.state ?? keptState(this.host, workKey(part));
      const answer = (answers[part.algorithm] = state?.answer ?? {});
      const tasks = part.sheet.tasks.filter(({ key }) => !answer[key]?.nodes?.length && !answer[key]?.rows?.length);
      if (tasks.length) blank.push(`${part.name} (${tasks.map(({ title }) => title.toLowerCase()).join(", ")})`);
    }
    const name = await this.host.download("homework.hand_in", { word: this.word, student, answers });
    const saved = `Saved ${name}. Upload it to your course site. If you change anything, download it again.`;
    const close = button("Close", () => this.#notices.replaceChildren());
    this.#notices.replaceChildren(
      message(saved, "note", close),
      ...(blank.length ? [message(`Still blank: ${blank.join("; ")}.`, "error")] : []),
    );
  }
}
