// The settings that pages share, spelt as in the address. Python gives them their meaning.

/** @typedef {{ data: string, minsup?: string, order?: string, algorithm?: string, k?: string }} Settings */
/** @typedef {import("../host/address.js").Query} Query */

export const RUNNING_EXAMPLE = "example:thesis";
const NAMES = /** @type {const} */ (["data", "minsup", "order", "algorithm", "k"]);

/** @param {string} name */
const isSetting = (name) => NAMES.some((known) => known === name);

/**
 * @param {Query} query
 * @returns {Partial<Settings>}
 */
export function settingsIn(query) {
  return Object.fromEntries(Object.entries(query).filter(([name]) => isSetting(name)));
}

/** @param {Query} query */
export function withoutSettings(query) {
  return Object.fromEntries(Object.entries(query).filter(([name]) => !isSetting(name)));
}

/**
 * @param {Partial<Settings>} a
 * @param {Partial<Settings>} b
 */
export function sameSettings(a, b) {
  return NAMES.every((name) => a[name] === b[name]);
}

/** @param {string} data */
export const isExample = (data) => data.startsWith("example:");

/**
 * Such data is too large for a link. The word names it where Python runs.
 * @param {string} data
 */
export const isHeld = (data) => data.startsWith("held.");
