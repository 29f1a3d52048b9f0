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
    // Full screen may arrive after a second press has left again.
    if (this.on)
      this.root.requestFullscreen?.().then(
        () => this.on || document.exitFullscreen(),
        () => {},
      );
    else if (document.fullscreenElement) document.exitFullscreen();
    this.restyle(this.on);
  }

  leave() {
    if (this.on) this.toggle();
  }
}
