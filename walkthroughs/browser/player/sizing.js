// The player's box on its page. Lengths are in pixels.

import { pageTop } from "../common/dom.js";

const LEAST_HEIGHT = 290;
const GOOD_HEIGHT = 480;
const GOOD_PHONE_HEIGHT = 600;
const PAGE_HEADER = 64;
const NARROW = 680;

/** Near the top of a page it fills the rest of the window; further down, most of a window. @param {HTMLElement} root */
export function heightFor(root) {
  // On a phone, innerHeight changes with the zoom and with the browser's bars.
  const [{ clientHeight }, top] = [document.documentElement, pageTop(root)];
  const [rest, most] = [clientHeight - top - 6, clientHeight - Math.min(top, PAGE_HEADER) - 6];
  if (root.clientWidth < NARROW) return rest >= GOOD_PHONE_HEIGHT ? rest : Math.max(GOOD_HEIGHT, most);
  return rest >= GOOD_HEIGHT ? rest : Math.max(LEAST_HEIGHT, most);
}

/** @type {(root: HTMLElement, audience: boolean) => import("./plan.js").Room} */
export function roomIn(root, audience) {
  const style = getComputedStyle(root);
  const width = root.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  return { width, em: parseFloat(style.fontSize), narrow: width < NARROW, audience };
}

/**
 * Calls back at most once a frame, and says whether the first element is among those that changed.
 * @param {Element[]} elements
 * @param {(first: boolean) => void} onResize
 * @param {AbortSignal} signal
 */
export function watchSizes(elements, onResize, signal) {
  let [size, frame] = ["", 0];
  const watcher = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const before = size;
      size = `${elements[0].clientWidth} ${elements[0].clientHeight}`;
      if (!signal.aborted) onResize(size !== before);
    });
  });
  for (const element of elements) watcher.observe(element);
  signal.addEventListener("abort", () => watcher.disconnect());
}
