// Marks an answer against a question.

import { decimalsOf, evaluate, plainNumber } from "./arithmetic.js";

/** @import { Question } from "../player/payload.js" */
/** @typedef {{outcome: "right" | "wrong" | "unclear", says: string}} Verdict An unclear answer counts neither way. */

// Python allows for the same noise when it sets a tolerance.
const FLOAT_NOISE = 1 + 1e-7;
const EXACT = 1e-12;

/**
 * A tolerance is half a unit of the last place that is asked for.
 * @param {number} tolerance
 */
export function placesFor(tolerance) {
  return Math.round(-Math.log10(2 * tolerance));
}

/**
 * @param {Pick<Question, "answer" | "tolerance" | "mistakes">} question
 * @param {string | number} given What was typed, or the number of a choice or a node.
 * @param {string[]} feedback
 * @returns {Verdict}
 */
export function markAnswer({ answer, tolerance = 0, mistakes = [] }, given, feedback) {
  const typed = typeof given === "string";
  const value = typed ? evaluate(given) : given;
  if (Number.isNaN(value))
    return { outcome: "unclear", says: "Write a number such as 0.27 or 0,27, or arithmetic such as 0.61*0.44." };
  /** @param {number} target @param {number} reach */
  const within = (target, reach) => Math.abs(value - target) <= reach * FLOAT_NOISE;
  if (within(answer, tolerance || EXACT)) return { outcome: "right", says: "" };
  // A plain decimal stands for every value that rounds to it.
  const decimals = typed && tolerance ? decimalsOf(given) : 0;
  const rounding = decimals ? 0.5 / 10 ** decimals : 0;
  const reach = Math.max(tolerance, decimals > 1 ? rounding : 0);
  const [nearest] = mistakes
    .filter((wrong) => within(wrong.value, reach))
    .sort((a, b) => Math.abs(value - a.value) - Math.abs(value - b.value));
  const cutOff = decimals > 1 && value < answer && answer - value < (2 * rounding) / FLOAT_NOISE;
  // But 0.3 is a probability taken for its cap before it is a rounded 0.27.
  if (!(nearest && within(nearest.value, EXACT))) {
    const places = placesFor(tolerance);
    if (within(answer, rounding))
      return { outcome: "unclear", says: `Give more decimal places: round to ${places} or more.` };
    if (cutOff)
      return { outcome: "unclear", says: `Nearly. Round to ${places} decimal places; do not cut digits off.` };
  }
  if (nearest) return { outcome: "wrong", says: feedback[nearest.feedback] };
  const says = typed
    ? `It is not ${plainNumber(value)}. Try again.`
    : "Not there. Follow this path down from the root, item by item.";
  return { outcome: "wrong", says };
}
