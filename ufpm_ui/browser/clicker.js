// Takes a clicker through the course: step by step in a player, and screen by screen between them.
// A new screen comes from the server, so presses wait in line until it is there. Streamlit's own
// shortcuts would not do: they merge quick presses, and are deaf while a slider or a radio has the focus.

import { playerIn } from "./player.js";
import { componentRoot, find, isInSlider, keyed } from "./streamlit.js";

/** @typedef {{ number: number, asking: boolean, token: number, player: string | null }} Screen */
/** @typedef {{ way: number, to: number, reveal: boolean, token?: number }} Turn */
/** @typedef {import("./streamlit.js").Component<Screen>} Component */

/** @type {Record<string, number>} */
const WAYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const RETRY_DELAY = 20;
const PATIENCE = 700;

/**
 * @param {Element} target
 * @param {string} key
 */
function keepsKey(target, key) {
  if (target.closest("[role=dialog], [role=listbox], [role=menu], [role=combobox][aria-expanded=true]")) return true;
  return key.startsWith("Arrow") && (isInSlider(target) || target.matches("input[type=text]:not([role=combobox])"));
}

class Clicker {
  /** @type {number[]} */
  presses = [];
  /** @type {Turn | null} */
  turn = null;
  timer = 0;
  askedAt = 0;

  /** @param {Component} component */
  constructor({ parentElement: element, data, setStateValue }) {
    this.element = element;
    this.screen = data;
    this.setStateValue = setStateValue;
    /** @type {(event: KeyboardEvent) => void} */
    const onKey = (event) =>
      element.isConnected ? this.onKey(event) : window.removeEventListener("keydown", onKey, true);
    window.addEventListener("keydown", onKey, true);
    element.host.setAttribute("data-listening", "");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const way = WAYS[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!way || modified || keepsKey(/** @type {Element} */ (event.composedPath()[0]), event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down runs to the end of the steps, and no further.
    if (!event.repeat) this.presses.push(way);
    else if (this.arrived) this.player?.press(way);
    this.work();
  }

  get player() {
    return playerIn(componentRoot(`player-${this.screen.player}`));
  }

  get arrived() {
    const { number, asking, token, player } = this.screen;
    const drawn = keyed(`screen-${number}-${asking}`);
    return drawn && (!this.turn || this.turn.token === token) && (!player || this.player?.steps);
  }

  work() {
    clearTimeout(this.timer);
    // Without the server no screen will come, but this one's player still steps.
    const online = Boolean(find("connected"));
    if (!online) this.turn = null;
    // A server that was started again loses the first request, since it knows nothing of this page.
    const idle = find("idle");
    if (this.turn && idle && !this.arrived && performance.now() - this.askedAt > PATIENCE) this.ask(this.turn);
    while (this.element.isConnected && (this.turn || this.presses.length)) {
      if (!this.arrived) return void (this.timer = setTimeout(() => this.work(), RETRY_DELAY));
      if (this.turn) this.enter();
      else this.press(this.presses.shift() ?? 0, online);
    }
  }

  /**
   * @param {number} way
   * @param {boolean} online
   */
  press(way, online) {
    // A lecturer asks the room, and the next click shows the answer.
    const reveal = way > 0 && this.screen.asking;
    const to = this.screen.number + (reveal ? 0 : way);
    if (this.player?.press(way) || to < 0 || !online) return;
    this.ask({ way, to, reveal });
  }

  /** @param {Turn} turn */
  ask(turn) {
    this.turn = { ...turn, token: Math.random() };
    this.askedAt = performance.now();
    this.setStateValue("turn", this.turn);
  }

  // Whatever place the player remembers, going back must undo going on.
  enter() {
    this.player?.show(this.turn?.way === 1 ? 0 : Infinity);
    this.turn = null;
  }
}

/** @type {WeakMap<ShadowRoot, Clicker>} */
const clickers = new WeakMap();

/** @param {Component} component */
export default function (component) {
  const { parentElement, data, setStateValue } = component;
  const clicker = clickers.get(parentElement) ?? new Clicker(component);
  clickers.set(parentElement, clicker);
  if (clicker.screen.number !== data.number) {
    // The step and the scrolling belong to the screen before.
    const query = location.search.replace(/[?&]step=[^&]*/, "");
    history.replaceState(history.state, "", location.pathname + query);
    find("scroller")?.scrollTo(0, 0);
  }
  Object.assign(clicker, { screen: data, setStateValue });
  clicker.work();
}
