// Practice, or the homework that the address names.

import { Exercises } from "./exercises.js";
import { Homework } from "./homework.js";

export const styles = ["player/style.css", "builder/builder.css", "practice/page.css"];

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 */
export function mount(element, host) {
  /** @type {Exercises | Homework | undefined} */
  let shown;
  function arrive() {
    const word = host.address.get("homework");
    if (word === null && shown instanceof Exercises) return shown.arrive();
    shown?.destroy();
    shown = word === null ? new Exercises(element, host) : new Homework(element, host, word);
  }
  element.classList.add("fills-window");
  host.address.onChange(arrive);
  arrive();
  return { destroy: () => shown?.destroy() };
}
