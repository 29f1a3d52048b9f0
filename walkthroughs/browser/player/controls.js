// @ts-nocheck
// The buttons, the scrubber, autoplay and the keyboard.

import { h, iconButton } from "../common/dom.js";

const SECONDS_A_STEP = { "0.5×": 4, "1×": 2, "2×": 1, "4×": 0.5, "10×": 0.2 };
const [PLAY, PAUSE] = ["M6 4l10 6-10 6z", "M7 4v12M13 4v12"];

export class Controls {
  constructor(player) {
    this.player = player;
    const menu = (label, options, chosen) =>
      h(
        "select",
        { "aria-label": label, title: label },
        ...options.map((text) => h("option", { selected: text === chosen }, text)),
      );
    this.stride = menu("What a key press or autoplay moves by", ["by node", "by transaction or projection"]);
    this.speed = menu("Autoplay speed", Object.keys(SECONDS_A_STEP), "1×");
    this.playButton = iconButton("Play (Space)", PLAY, () => this.togglePlay(), { class: "icon play" });
    this.scrubber = h("input", {
      type: "range",
      min: 1,
      "aria-label": "Step",
      oninput: () => this.jump(this.scrubber.valueAsNumber - 1),
    });
    this.counter = h("span", { class: "counter" });
    this.element = h(
      "div",
      { class: "controls" },
      iconButton("First step (Home)", "M5 4v12M15 4l-7 6 7 6", () => this.jump(0)),
      iconButton("Back a transaction or projection (Shift+←)", "M10 4l-6 6 6 6M16 4l-6 6 6 6", () =>
        this.move(-1, true),
      ),
      iconButton("Back one step (←)", "M13 4l-6 6 6 6", () => this.move(-1, false)),
      this.playButton,
      iconButton("Forward one step (→)", "M7 4l6 6-6 6", () => this.move(1, false)),
      iconButton("Forward a transaction or projection (Shift+→)", "M4 4l6 6-6 6M10 4l6 6-6 6", () =>
        this.move(1, true),
      ),
      iconButton("Last step (End)", "M15 4v12M5 4l7 6-7 6", () => this.jump(Infinity)),
      this.scrubber,
      this.counter,
      this.stride,
      this.speed,
    );
  }

  render(index, count) {
    this.scrubber.max = count;
    this.scrubber.value = index + 1;
    this.counter.textContent = `${index + 1} / ${count}`;
  }

  jump(index) {
    this.pause();
    this.player.show(index);
  }

  move(way, far = this.stride.selectedIndex > 0) {
    this.pause();
    this.player.move(way, far);
  }

  togglePlay() {
    if (this.playing) return this.pause();
    if (this.player.atEnd) this.player.show(0);
    const tick = () => {
      const before = this.player.index;
      this.player.move(1, this.stride.selectedIndex > 0);
      if (this.player.atEnd || this.player.index === before || !this.element.isConnected) this.pause();
      else this.timer = setTimeout(tick, 1000 * SECONDS_A_STEP[this.speed.value]);
    };
    this.setPlaying(true);
    tick();
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.setPlaying(false);
  }

  setPlaying(playing) {
    this.playing = playing;
    this.playButton.querySelector("path").setAttribute("d", playing ? PAUSE : PLAY);
    this.playButton.title = this.playButton.ariaLabel = playing ? "Pause (Space)" : "Play (Space)";
  }

  // Runs in the capture phase, or a focused slider would move as well.
  onKey(event) {
    const target = event.composedPath()[0];
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const inside = this.player.root.contains(target);
    if (!(inside || this.player.inView) || keepsKey(target, event.key, inside)) return;
    if (this.player.options.turnsPage && !event.shiftKey && /^(Page(Up|Down)|Arrow(Left|Right))$/.test(event.key))
      return;
    const far = event.shiftKey || undefined;
    const action = {
      ArrowRight: () => this.move(1, far),
      PageDown: () => this.move(1, far),
      ArrowLeft: () => this.move(-1, far),
      PageUp: () => this.move(-1, far),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      " ": () => this.togglePlay(),
      f: () => this.player.present(!this.player.presenting),
      Escape: this.player.canDismiss && (() => this.player.dismiss()),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}

// Whether the focused element needs this key for itself. A clicker's page keys work almost anywhere.
function keepsKey(target, key, inside) {
  if (target.closest("textarea, canvas, [contenteditable], [role=dialog], [role=grid], [role=listbox], [role=menu]"))
    return !inside;
  if (target.matches("[role=combobox]")) return target.ariaExpanded === "true" || key.length === 1;
  if (key.startsWith("Page") || key === "Escape") return false;
  if (target.matches("input:not([type=range], [type=checkbox])")) return true;
  if (key === " ") return target.matches("button, a, select, summary, input[type=checkbox], [role=button], [role=tab]");
  // A switch that was only clicked gives the arrows back to the player.
  return (
    !inside && key !== "f" && target.matches("input, [role=slider], [data-focus-visible]:is([role=radio], [role=tab])")
  );
}
