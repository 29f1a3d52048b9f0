// A place names a point of the mining that all algorithms share, whatever its step number.

import { countWhile } from "../common/numbers.js";

/** @typedef {readonly number[]} Place */

/**
 * @param {Place} a
 * @param {Place} b
 */
function comparePlaces(a, b) {
  const differs = a.findIndex((part, position) => part !== b[position]);
  return differs < 0 || differs >= b.length ? a.length - b.length : a[differs] - b[differs];
}

/**
 * The index of the last step at or before a place.
 * @param {readonly { place: Place }[]} steps
 * @param {Place} place
 */
export function indexAt(steps, place) {
  return countWhile(steps, (step) => comparePlaces(step.place, place) <= 0) - 1;
}
