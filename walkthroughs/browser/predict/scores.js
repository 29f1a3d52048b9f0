// The scores of exercises, which stay in this browser.

/**
 * @typedef {object} Mark
 * @property {string} skill
 * @property {boolean} right At the very first try.
 * @property {boolean} missed At the latest try.
 */
/** @typedef {Record<string, Mark>} Marks By question id. */
/** @typedef {Record<string, {title: string, marks: Marks}>} Scores By exercise, oldest first. */

const SCORES_KEY = "ufpm-practice-1";
const MOST_KEPT_EXERCISES = 300;

/** @returns {Scores} */
export function readScores() {
  try {
    return JSON.parse(localStorage.getItem(SCORES_KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {Scores} scores */
export function writeScores(scores) {
  const latest = Object.fromEntries(Object.entries(scores).slice(-MOST_KEPT_EXERCISES));
  try {
    localStorage.setItem(SCORES_KEY, JSON.stringify(latest));
  } catch {
    // Where storage is refused, the score lasts as long as the exercise is open.
  }
}

/**
 * The first release kept marks under a question's prompt. They move to its id when their exercise is opened.
 * @param {Marks} stored
 * @param {{id: string, firstPrompt: string}[]} questions
 * @returns {Marks}
 */
export function marksById(stored, questions) {
  const ids = new Map(questions.map(({ id, firstPrompt }) => [firstPrompt, id]));
  return Object.fromEntries(Object.entries(stored).map(([key, mark]) => [ids.get(key) ?? key, mark]));
}
