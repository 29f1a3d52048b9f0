// Two or three algorithms in step, on the current data.

import { Walkthrough } from "../steps/walkthrough.js";

/** @typedef {{ trees: string[] }} Props */

export const styles = ["player/style.css", "steps/page.css"];

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 * @param {Props} props
 */
export function mount(element, host, { trees }) {
  const walkthrough = new Walkthrough(element, host, trees);
  return {
    update: (/** @type {Props} */ props) => walkthrough.showTrees(props.trees),
    destroy: () => walkthrough.destroy(),
  };
}
