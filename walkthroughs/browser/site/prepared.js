// Answers that were worked out when the site was built.

import { CallError } from "../host/calls.js";

// Long enough for a page to paint what it was given.
const PAINT_TIME = 150;

/**
 * As site/prepared.py spells it.
 * @param {string} name
 * @param {object} args
 */
function callKey(name, args) {
  return JSON.stringify([name, args], (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

/** @param {Record<string, number>} numbers The file of each call's answer. */
export function preparedAnswers(numbers) {
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();

  /** @param {number} number @param {AbortSignal} signal */
  async function load(number, signal) {
    const response = await fetch(new URL(`../prepared/${number}.dat`, import.meta.url), { signal }).catch(() => null);
    if (!response?.ok)
      throw new CallError("This part of the course could not be loaded. Check your connection, and reload.");
    const text = response.body?.pipeThrough(new DecompressionStream("deflate"));
    return { json: await new Response(text).json() };
  }

  /** Null for a call that was not prepared. @param {string} name @param {object} args @param {AbortSignal} signal */
  function answer(name, args, signal) {
    const number = numbers[callKey(name, args)];
    if (number === undefined) return null;
    const loading = load(number, signal);
    latest = loading.catch(() => {});
    return loading;
  }

  answer.settled = () => latest.then(() => new Promise((done) => setTimeout(done, PAINT_TIME)));
  return answer;
}
