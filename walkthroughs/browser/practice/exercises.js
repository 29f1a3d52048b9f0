// Exercises from a seed or on the current data: questions in the player, or trees in the builder.

import { h } from "../common/dom.js";
import { copyLink, message } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { createPlayer } from "../player/create.js";
import { readScores } from "../predict/scores.js";
import { isHeld } from "../workspace/settings.js";
import { BUILD, choiceIn, choiceOfKey, nextSeed, OWN, queryOf } from "./choice.js";
import { keepLatest, keptBuilder, keptState } from "./kept.js";
import { Toolbar } from "./toolbar.js";

/** @import { Sheet } from "../builder/sheet.js" */
/** @import { Host } from "../host/host.js" */
/** @import { Sitting } from "../predict/session.js" */
/** @import { Choice } from "./choice.js" */
/** @typedef {{choice: Omit<Choice, "mode">, key: string, title: string, problem: string}} Opened */
/** @typedef {Opened & Pick<Sitting, "questions"> & {payload: string}} Questions */
/** @typedef {Opened & {sheet: Sheet, rules: string[], steps: Record<string, string>}} Building */

const WORK = "building.";
const MOST_KEPT = 40;
const AS_YOU_GO = "check-as-you-go";

export class Exercises {
  #notices = h("div", { class: "notices" });
  #frame = h("div", { class: "exercise" });
  /** @type {{name: string, destroy: () => void} | null} */
  #shown = null;
  #live = true;

  /** @param {HTMLElement} element @param {Host} host */
  constructor(element, host) {
    this.host = host;
    this.choice = this.#inAddress();
    this.toolbar = new Toolbar(host, {
      change: (changes) => this.change(changes),
      next: () => this.next(),
      copyLink: () => this.#copyLink(),
      openFile: (file) => this.#openHomework(file),
    });
    element.replaceChildren(this.toolbar.element, this.toolbar.ownNotices, this.#notices, this.#frame);
    host.workspace.onChange(() => this.#live && this.choice.level === OWN && this.#load());
    this.#load();
  }

  destroy() {
    this.#live = false;
    this.host.drop("exercise");
    this.#shown?.destroy();
  }

  /** After Back or Forward. */
  arrive() {
    this.choice = this.#inAddress();
    this.#load();
  }

  /** @param {Partial<Choice>} changes */
  change(changes) {
    this.choice = { ...this.choice, ...changes };
    this.host.address.update(queryOf(this.choice), { push: true });
    this.#load();
  }

  next() {
    const { choice, host } = this;
    const scores = readScores();
    const isTried = (/** @type {string} */ key) =>
      Boolean(choice.mode === BUILD ? keptState(host, WORK + key) : scores[key]);
    const level = choice.level === OWN ? "medium" : choice.level;
    this.change({ level, seed: nextSeed({ ...choice, level }, isTried) });
  }

  #inAddress() {
    const { address, workspace } = this.host;
    return choiceIn(address.all(), workspace.settings.algorithm ?? "tube-s");
  }

  async #load() {
    const { host, toolbar } = this;
    const { mode, ...asked } = this.choice;
    const own = asked.level === OWN;
    toolbar.show(this.choice, true);
    this.#frame.toggleAttribute("data-stale", true);
    // The end of the reading brings us here again.
    if (own && host.workspace.isReading) return host.drop("exercise");
    const settings = own ? { settings: host.workspace.settings } : {};
    try {
      const name = mode === BUILD ? "practice.sheet" : "practice.questions";
      const opened = await host.call(name, { choice: { ...asked, ...settings } }, { latest: "exercise" });
      this.choice = { mode, ...opened.choice };
      host.address.update(queryOf(this.choice));
      toolbar.show(this.choice, false);
      this.#notices.replaceChildren(...(opened.problem ? [message(opened.problem, "error")] : []));
      if (this.#shown?.name !== `${mode} ${opened.key}`) {
        this.#clear();
        const destroy = mode === BUILD ? this.#build(opened, { ...opened.choice, ...settings }) : this.#ask(opened);
        this.#shown = { name: `${mode} ${opened.key}`, destroy };
      }
    } catch (error) {
      this.#clear();
      this.#notices.replaceChildren(message(messageOf(error), "error"));
    }
    this.#frame.toggleAttribute("data-stale", false);
  }

  #clear() {
    this.#shown?.destroy();
    this.#shown = null;
    this.#frame.replaceChildren();
  }

  /** @param {Questions} opened */
  #ask({ payload, key, title, questions }) {
    const player = createPlayer(this.#frame);
    /** @param {string} other */
    const opener = (other) => {
      const choice = choiceOfKey(other);
      return choice && (() => this.change(choice));
    };
    player.load(JSON.parse(payload), { practice: { key, title, questions, opener, openNext: () => this.next() } });
    return () => player.destroy();
  }

  /** @param {Building} opened @param {object} choice */
  #build({ key, sheet, rules, steps }, choice) {
    const { host } = this;
    keepLatest(host, WORK, MOST_KEPT);
    const builder = keptBuilder(host, WORK + key, sheet, {
      onward: { label: "Next exercise", go: () => this.next() },
      checking: {
        mark: (answer, through, latest) => host.call("practice.check", { choice, answer, through }, { latest }),
        linkTo: (place) => host.href("steps", { ...steps, place: place.join(",") }),
        rules,
        asYouGo: host.storage.get(AS_YOU_GO)?.on ?? true,
        onAsYouGo: (on) => host.storage.set(AS_YOU_GO, { version: 1, on }),
      },
    });
    this.#frame.append(builder.element);
    // One who is typing in the toolbar, or going through a menu by keyboard, keeps the focus.
    builder.start(!this.toolbar.element.querySelector(":is(select, input):focus-visible"));
    return () => builder.destroy();
  }

  async #copyLink() {
    if (this.choice.level === OWN && isHeld(this.host.workspace.settings.data))
      return this.#notices.replaceChildren(message("This data is too large for a link."));
    const link = this.host.href("practice", queryOf(this.choice));
    const box = h("input", {
      type: "text",
      readonly: true,
      value: link,
      class: "link-box",
      "aria-label": "Link to this exercise",
    });
    this.#notices.replaceChildren(message((await copyLink(link)) ? "Link copied" : "Copy this link", "note", box));
    box.select();
  }

  /** @param {File} file */
  async #openHomework(file) {
    try {
      this.host.open("practice", { homework: await this.host.call("homework.read", {}, { file }) });
    } catch (error) {
      this.#notices.replaceChildren(message(messageOf(error), "error"));
    }
  }
}
