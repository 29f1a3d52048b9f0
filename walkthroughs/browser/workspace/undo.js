// A tab's earlier and later work, which outlasts a reload.

/** @typedef {import("./workspace.js").Work} Work */

const VERSION = 1;
const MOST_UNDOS = 30;

export class UndoHistory {
  #tab;

  /** @param {import("../host/storage.js").JsonStorage} tab */
  constructor(tab) {
    const stored = tab.get("history");
    this.#tab = tab;
    /** @type {{ undo: Work[], redo: Work[] }} */
    this.stacks = stored?.version === VERSION ? stored.history : { undo: [], redo: [] };
  }

  /** @param {Work} work What is about to be replaced. */
  add(work) {
    this.stacks = { undo: [...this.stacks.undo, work].slice(-MOST_UNDOS), redo: [] };
    this.#store();
  }

  /**
   * The work one step that way, if there is any.
   * @param {"undo" | "redo"} way
   * @param {Work | null} current What the other way then leads back to.
   */
  step(way, current) {
    const work = this.stacks[way].pop();
    if (work && current) this.stacks[way === "undo" ? "redo" : "undo"].push(current);
    this.#store();
    return work;
  }

  #store() {
    // Where there is no room for it, Undo lasts until the next reload.
    if (!this.#tab.set("history", { version: VERSION, history: this.stacks })) this.#tab.set("history", null);
  }
}
