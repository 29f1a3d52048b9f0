// What keys and taps make of a value's text.

import { evaluate } from "../predict/arithmetic.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
// More would only be the noise of floats.
const KEPT_DIGITS = 12;

/**
 * The key that adds each item: its own letter or its initial where that is free, and else the first that is.
 * @param {string[]} items At most 26.
 */
export function keysOf(items) {
  /** @type {Map<string, string>} */
  const keys = new Map();
  const free = new Set(LETTERS);
  /** @type {((item: string) => string | undefined)[]} */
  const wishes = [(item) => item, (item) => item[0].toLowerCase(), () => [...free][0]];
  // Of I1, I2 and I3, none has a better claim to the i.
  const alike = items.length > 1 && items.every((item) => item[0] === items[0][0]);
  for (const wish of alike ? wishes.slice(2) : wishes) {
    for (const item of items.filter((item) => !keys.has(item))) {
      const key = wish(item) ?? "";
      if (free.delete(key)) keys.set(item, key);
    }
  }
  return keys;
}

/**
 * Null for a blank, and undefined for what cannot be read.
 * @param {string} text @param {number} limit
 */
export function typedValue(text, limit) {
  if (/^[\s\-–]*$/.test(text)) return null;
  // While a sum is being typed, it stands at what it has come to.
  const value = evaluate(text.replace(/^\s*\+|[\s+\-*×/]+$/g, ""));
  return Math.abs(value) <= limit ? Number(value.toPrecision(KEPT_DIGITS)) : undefined;
}

/**
 * A number that was tapped, after what stands in the box.
 * @param {string} text @param {string} number @param {string} sign Joins them, unless a sign was typed.
 */
export function withNumber(text, number, sign) {
  return text + (/[\d.)]\s*$/.test(text) ? sign : "") + number;
}
