// Present mode: one element fills the screen.

import { button } from "./forms.js";

export class Presenter {
  on = false;
  button = button("Present", () => this.toggle(), { class: "present", title: "Full screen (F)" });

  /**
   * @param {HTMLElement} root
   * @param {(on: boolean) => void} restyle Where full screen is refused, as on an iPhone, it must fill the window.
   * @param {AbortSignal} signal
   */
  constructor(root, restyle, signal) {
    this.root = root;
    this.restyle = restyle;
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.leave(), { signal });
  }

  toggle() {
    this.on = !this.on;
    this.button.textContent = this.on ? "Leave" : "Present";
    if (this.on) this.#fillScreen().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.restyle(this.on);
  }

  async #fillScreen() {
    await this.root.requestFullscreen();
    // A second press may have come first.
    if (!this.on) await document.exitFullscreen();
  }

  leave() {
    if (this.on) this.toggle();
  }
}
