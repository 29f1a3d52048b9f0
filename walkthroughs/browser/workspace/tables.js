// The visitor's recent tables. Each has a key of its own in the browser's storage, so tabs share no list.

import { newId } from "../host/storage.js";

/** @typedef {{ items: string[], ids: string[] | null, rows: string[][] }} Grid Cells as they were typed. */
/**
 * A table comes from its `grid`, or else its `text`, or else an uploaded `file`; with none of them, `data` is all of it.
 * @typedef {object} Table
 * @property {string} id
 * @property {string} name
 * @property {string} data The word for its last good reading.
 * @property {"read" | "waiting" | "bad"} status
 * @property {string} [text]
 * @property {Grid} [grid]
 * @property {string} [file] The name of the file that it came from.
 * @property {import("../data/read-as.js").Choices} [choices] Of the Read as panel.
 * @property {string} [report] What Python said of the last reading, good or bad.
 * @property {import("../data/read-as.js").Panel} [panel] Of the last reading.
 * @property {boolean} [unanswered] Its reading failed for want of Python, so it is tried again.
 * @property {boolean} [suggestMinsup] Its first good reading is to set minsup.
 * @property {string} [minsup]
 * @property {string} [order]
 * @property {boolean} [given] It came from a link or a button, and is no work of the visitor's.
 * @property {boolean} [named] The visitor has named it, so it stays until they remove it.
 * @property {Table} [whole] The table that it is a sample of.
 * @property {number} [used]
 */

const VERSION = 1;
const KEY = "table.";
const MOST_OWN = 15;
const MOST_GIVEN = 5;

/** @param {Table} table */
function content({ text, grid, file, choices, data }) {
  return JSON.stringify([grid ?? text ?? file ?? data, choices ?? {}]);
}

export class Tables {
  #storage;

  /** @param {import("../host/storage.js").JsonStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {string} id
   * @returns {Table | null}
   */
  get(id) {
    const stored = this.#storage.get(KEY + id);
    return stored?.version === VERSION ? stored.table : null;
  }

  /** The last used comes first. */
  all() {
    const tables = this.#storage.keys(KEY).flatMap((key) => this.get(key.slice(KEY.length)) ?? []);
    return tables.sort((a, b) => (b.used ?? 0) - (a.used ?? 0));
  }

  /** @param {string} data */
  withData(data) {
    return this.all().find((table) => table.data === data && table.status === "read");
  }

  /**
   * A table that is not stored yet, under a name that no other has.
   * @param {Omit<Table, "id">} fields
   * @returns {Table}
   */
  create(fields) {
    const taken = new Set(this.all().map(({ name }) => name));
    const stem = fields.name.replace(/ \(\d+\)$/, "");
    let name = fields.name;
    for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`;
    return { ...fields, id: newId(), name };
  }

  /**
   * Stores a table. If another tab has changed it since this one had it as `before`, both versions stay.
   * @param {Table} table
   * @param {Table} before
   * @returns {{ table: Table, stored: boolean }}
   */
  keep(table, before) {
    const known = this.get(table.id);
    const diverged = known && content(known) !== content(before) && content(known) !== content(table);
    const kept = {
      ...(diverged
        ? this.create(table)
        : { ...table, name: known?.name ?? table.name, named: known?.named ?? table.named }),
      used: Date.now(),
    };
    // An emptied box is nothing to come back to.
    if (kept.text?.trim() === "" && !kept.grid && !known) return { table: kept, stored: true };
    const stored = this.#put(kept);
    if (!known || diverged) this.#trim();
    return { table: kept, stored };
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    const table = this.get(id);
    if (table) this.#put({ ...table, name, named: true });
  }

  /** @param {string} id */
  remove(id) {
    this.#storage.set(KEY + id, null);
  }

  /** @param {Table} table */
  #put(table) {
    return this.#storage.set(KEY + table.id, { version: VERSION, table });
  }

  // Counted apart, so that opening links never pushes out the visitor's own tables.
  #trim() {
    const all = this.all().filter((table) => !table.named);
    const [own, given] = [all.filter((table) => !table.given), all.filter((table) => table.given)];
    for (const { id } of [...own.slice(MOST_OWN), ...given.slice(MOST_GIVEN)]) this.remove(id);
  }
}
