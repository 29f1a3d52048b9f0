// Which exercise is on show: as the address spells it, and as the scores key it.

/** @typedef {{mode: string, algorithm: string, level: string, seed: string}} Choice */

export const OWN = "own";
export const BUILD = "build";
export const QUESTIONS = "questions";
const SEEDS = 10 ** 15 + 1;

/** @param {Record<string, string>} query @param {string} algorithm For an address that names none. @returns {Choice} */
export function choiceIn(query, algorithm) {
  return {
    mode: query.mode === BUILD ? BUILD : QUESTIONS,
    algorithm: query.algorithm || algorithm,
    level: query.level || "easy",
    seed: query.seed || "1",
  };
}

/** @param {Choice} choice */
export function queryOf({ mode, algorithm, level, seed }) {
  return { mode: mode === BUILD ? mode : null, algorithm, level, seed: level === OWN ? null : seed };
}

/** Null for one on the visitor's own data, which a key does not hold. @param {string} key */
export function choiceOfKey(key) {
  const [algorithm, level, seed] = key.split("/");
  return level === OWN ? null : { algorithm, level, seed };
}

/** The first seed after this one that has not been tried. @param {Choice} choice @param {(key: string) => boolean} isTried */
export function nextSeed({ algorithm, level, seed }, isTried) {
  let next = /^\s*\d{1,16}\s*$/.test(seed) ? Number(seed) : 0;
  do next = (next + 1) % SEEDS;
  while (isTried(`${algorithm}/${level}/${next}`));
  return String(next);
}
