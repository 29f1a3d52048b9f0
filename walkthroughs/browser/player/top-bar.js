// The player's title, its chapters, and where the step stands in them.

/** @import { Step, Walkthrough } from "./payload.js" */
import { h, setAttribute, textButton } from "../common/dom.js";

export class TopBar {
  name = h("span", { class: "name" });
  chapters = h("nav", { class: "chapters", "aria-label": "Chapters" });
  trail = h("span", { class: "trail" });
  actions = h("span", { class: "actions" });
  element = h("div", { class: "top" }, this.name, this.chapters, this.trail, this.actions);

  /** @param {Walkthrough} walkthrough @param {(index: number) => void} goTo */
  load({ title, subtitle, steps }, goTo) {
    const chapters = steps.map((step) => step.chapter);
    this.name.replaceChildren(h("b", {}, title), " ", h("span", {}, subtitle));
    this.chapters.replaceChildren(
      ...[...new Set(chapters)].map((name) => textButton(name, () => goTo(chapters.indexOf(name)))),
    );
  }

  /** @param {Step} step */
  render({ chapter, trail = [] }) {
    for (const button of this.chapters.children) {
      setAttribute(button, "aria-current", button.textContent === chapter ? "step" : null);
    }
    this.trail.replaceChildren(h("bdi", { dir: "ltr" }, trail.join(" › ")));
  }
}
