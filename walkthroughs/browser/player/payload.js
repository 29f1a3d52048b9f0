// @ts-nocheck
// Reads what payload.py writes.

import { countWhile } from "../common/numbers.js";

export function readEntry([time, texts = [], state = "", why = "", transactions = [], bar = null, keys = []]) {
  return { time, texts, state, why, transactions, bar, keys };
}

export function readLook(views, [view, time, changed = [], lit = [], item = "", keys = []]) {
  return { view: views[view], time, changed, lit, item, keys };
}

export function entriesUntil(history, time) {
  return countWhile(history, (entry) => entry[0] <= time);
}
