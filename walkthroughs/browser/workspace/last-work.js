// The work last edited in this browser, which a bare address resumes.

import { RUNNING_EXAMPLE, sameSettings } from "./settings.js";

/** @typedef {import("./workspace.js").Work} Work */

const VERSION = 1;
/** @type {Work} */
const START = { settings: { data: RUNNING_EXAMPLE }, table: null, place: null };

export class LastWork {
  #storage;
  #tables;

  /** @param {import("../host/storage.js").JsonStorage} storage @param {import("./tables.js").Tables} tables */
  constructor(storage, tables) {
    this.#storage = storage;
    this.#tables = tables;
  }

  /** @returns {Work} */
  get() {
    const last = this.#storage.get("last");
    if (last?.version !== VERSION) return START;
    const table = last.table && (this.#tables.get(last.table) ?? this.#tables.withData(last.settings.data));
    if (table === undefined) return START;
    return { settings: { ...last.settings, data: table?.data ?? last.settings.data }, table, place: last.place };
  }

  /** @param {Work["settings"]} settings */
  has(settings) {
    return sameSettings(this.#storage.get("last")?.settings ?? {}, settings);
  }

  /**
   * Work becomes the last if its data was entered or chosen here, and never if it came from a link.
   * A mere change of settings does not take that role from another table.
   * @param {Work} work
   * @param {"data" | "settings" | "link"} cause
   */
  note(work, cause) {
    const [table, before] = [work.table?.id ?? null, this.#storage.get("last")?.table];
    if (cause === "data" || (cause === "settings" && (!before || before === table))) {
      this.#storage.set("last", { version: VERSION, ...work, table });
    }
  }

  /** @param {Work} work */
  notePlace({ settings, place }) {
    if (this.has(settings)) this.#storage.set("last", { ...this.#storage.get("last"), place });
  }
}
