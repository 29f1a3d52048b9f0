// Building work stays in this browser, so a reload or a lost connection costs nothing.

import { Builder } from "../builder/builder.js";
import { message } from "../common/forms.js";

/** @import { Options } from "../builder/builder.js" */
/** @import { Sheet } from "../builder/sheet.js" */
/** @import { State } from "../builder/work.js" */
/** @import { Host } from "../host/host.js" */

const VERSION = 1;

/** @param {Host} host @param {string} key @returns {State | null} */
export function keptState(host, key) {
  const stored = host.storage.get(key);
  return stored?.version === VERSION ? stored.state : null;
}

/**
 * Forgets all but the latest few.
 * @param {Host} host @param {string} start Of their keys. @param {number} most
 */
export function keepLatest({ storage }, start, most) {
  const dated = storage.keys(start).map((key) => ({ key, saved: storage.get(key)?.saved ?? 0 }));
  for (const { key } of dated.sort((a, b) => b.saved - a.saved).slice(most)) storage.set(key, null);
}

/**
 * A builder whose work is stored under `key`, and follows what another tab does to it.
 * @param {Host} host @param {string} key @param {Sheet} sheet
 * @param {Omit<Options, "kept" | "keep">} options
 */
export function keptBuilder(host, key, sheet, options) {
  const warning = message("This browser cannot store your work, so a reload would lose it.", "error");
  const builder = new Builder(sheet, {
    ...options,
    kept: keptState(host, key),
    keep(state) {
      if (host.storage.set(key, { version: VERSION, saved: Date.now(), state })) warning.remove();
      else builder.element.prepend(warning);
    },
  });
  /** @param {StorageEvent} event */
  const follow = (event) => {
    const state = event.key?.endsWith(key) && keptState(host, key);
    if (state && JSON.stringify(state.answer) !== JSON.stringify(builder.editor.state.answer)) builder.adopt(state);
  };
  addEventListener("storage", follow, { signal: builder.life.signal });
  return builder;
}
