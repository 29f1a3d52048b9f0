// Which questions predict mode asks.

import { countWhile } from "../common/numbers.js";

/** @import { Question, Step } from "../player/payload.js" */
/** @typedef {Question & {step: number}} Asked A question with the index of its step. */

/** @param {Pick<Step, "questions">[]} steps @returns {Asked[]} */
export function questionsOf(steps) {
  return steps.flatMap(({ questions = [] }, step) => questions.map((question) => ({ ...question, step })));
}

/**
 * One for each transaction or projection. The skills take turns, and of one skill the question with the most
 * usual mistakes is asked.
 * @param {Asked[]} questions
 * @param {Pick<Step, "stop">[]} steps
 */
export function oneForEachStride(questions, steps) {
  const stops = steps.flatMap((step, index) => (step.stop ? [index] : []));
  /** @type {Asked[][]} */
  const strides = Array.from({ length: stops.length + 1 }, () => []);
  for (const question of questions) strides[countWhile(stops, (stop) => stop < question.step)].push(question);
  /** @type {Record<string, number>} */
  const asked = {};
  /** @param {Asked} question */
  const rank = ({ skill, mistakes = [] }) => 100 * (asked[skill] ?? 0) - mistakes.length;
  return strides
    .filter((stride) => stride.length)
    .map((stride) => {
      const best = stride.reduce((one, other) => (rank(other) < rank(one) ? other : one));
      asked[best.skill] = (asked[best.skill] ?? 0) + 1;
      return best;
    });
}
