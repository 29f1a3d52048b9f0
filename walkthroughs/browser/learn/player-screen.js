// A part that shows a few steps of the player.

import { h } from "../common/dom.js";
import { Player } from "../player/player.js";
import { withProse } from "./prose.js";

/** @typedef {{say: string, walkthrough: any, whole: Record<string, string>}} PlayerData */

export class PlayerScreen {
  /**
   * @param {HTMLElement} parent
   * @param {PlayerData} data
   * @param {() => void} onChange
   * @param {import("../host/host.js").Host} host
   */
  constructor(parent, { say, walkthrough, whole }, onChange, host) {
    const cue = h("div", { class: "lesson-cue" }, withProse(h("p"), say), host.link("steps", whole, "All the steps"));
    const holder = h("div", { class: "lesson-player" });
    parent.replaceChildren(cue, holder);
    this.player = new Player(holder);
    this.player.load(walkthrough, { embedded: true });
    this.player.root.addEventListener("step", onChange);
  }

  get address() {
    return { step: this.player.index ? this.player.index + 1 : null, at: null };
  }

  /** @param {number} index */
  open(index) {
    this.player.show(index);
  }

  /** @param {number} way */
  press(way) {
    return this.player.press(way);
  }

  destroy() {
    this.player.destroy();
  }
}
