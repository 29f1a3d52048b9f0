// Shares out the player's room. Lengths are in pixels, and a tree's own size is in its layout's units.

import { clamp } from "../common/numbers.js";

/** No text that matters is set smaller than this. */
export const LEGIBLE = 11;

/**
 * @typedef {object} Claim What one figure on the stage asks for.
 * @property {number} fixed What cannot shrink: its tables and its margins.
 * @property {number} whole Its whole tree at a legible size.
 * @property {number} marks Its marked nodes at that size.
 * @property {number} node One of them.
 */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * A width for each figure. Trees share by their whole widths, so that they stay put from step to step.
 * Only where that would hide a marked node does a tree take room from the others.
 * @param {Claim[]} claims
 * @param {number} width
 * @param {number} least What any tree should have, for its title.
 */
export function shareWidth(claims, width, least) {
  const free = Math.max(0, width - sum(claims.map(({ fixed }) => fixed)));
  const wanted = claims.map(({ whole }) => whole && Math.max(whole, least));
  const floors = [
    wanted,
    claims.map(({ whole, marks }) => whole && Math.max(marks, least)),
    claims.map(({ marks }) => marks),
    claims.map(({ node }) => node),
    claims.map(() => 0),
  ];
  const level = floors.findIndex((one) => sum(one) <= free);
  const floor = floors[level];
  // Where even the marks do not fit, they alone decide.
  const weights = level > 2 ? floors[2] : wanted;
  const shares = weights.map((one) => (free * one) / (sum(weights) || 1));
  const lacking = sum(shares.map((share, index) => Math.max(0, floor[index] - share)));
  const spare = sum(shares.map((share, index) => Math.max(0, share - floor[index])));
  return shares.map((share, index) => {
    const over = share - floor[index];
    return claims[index].fixed + floor[index] + (over > 0 ? over * (1 - lacking / spare) : 0);
  });
}

/**
 * @typedef {object} Extras What stands around the stage.
 * @property {boolean} left The transactions and the pseudocode.
 * @property {boolean} right The map of the recursion, and the candidates.
 * @property {boolean} picture The bound picture.
 */

/**
 * As many extras as leave the stage the first of its needs that can be met at all.
 * @param {number} width
 * @param {number[]} needs From the most comfortable to the least.
 * @param {Record<keyof Extras, number>} sizes 0 for an extra that there is not.
 * @param {boolean} keepLeft
 * @returns {Extras}
 */
export function chooseExtras(width, needs, sizes, keepLeft) {
  const options = [
    { left: true, picture: true, right: true },
    { left: true, picture: true, right: false },
    { left: true, picture: false, right: true },
    { left: true, picture: false, right: false },
    { left: keepLeft, picture: false, right: false },
  ];
  /** @param {Extras} extras */
  const stageWith = ({ left, picture, right }) =>
    width - sum([left ? sizes.left : 0, picture ? sizes.picture : 0, right ? sizes.right : 0]);
  const last = options[options.length - 1];
  const need = needs.find((one) => one <= stageWith(last)) ?? Infinity;
  const { left, picture, right } = options.find((extras) => stageWith(extras) >= need) ?? last;
  return { left: left && sizes.left > 0, picture: picture && sizes.picture > 0, right: right && sizes.right > 0 };
}

/**
 * Where to look along one axis. It stays if it can, and shows the first span that fits, or else the last one.
 * @param {number} centre Where it looks now.
 * @param {number} size How much it sees.
 * @param {number[][]} spans Each from low to high.
 */
export function lookAt(centre, size, spans) {
  const [low, high] = spans.find(([from, to]) => to - from <= size) ?? spans[spans.length - 1];
  if (centre - size / 2 <= low && high <= centre + size / 2) return centre;
  // It moves well past the edge, so that the neighbours show and it moves seldom.
  const reach = Math.max(0, size - (high - low)) / 6;
  return clamp(centre, (low + high) / 2 - reach, (low + high) / 2 + reach);
}
