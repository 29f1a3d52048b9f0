// A student's work on one sheet, where they are in it, and undo.

import { withoutItems } from "./nodes.js";

/** @import { Answer, Node, Part, Row, Sheet, TaskKey } from "./sheet.js" */
/** @typedef {{node: number, row?: undefined} | {row: number, node?: undefined}} Cursor */
/**
 * What is kept over a reload.
 * @typedef {object} State
 * @property {Answer} answer
 * @property {TaskKey} task
 * @property {number} path The transaction, or the node of the projected item, that is being inserted.
 * @property {Partial<Record<TaskKey, number>>} pathsLeft The same, where each task was left.
 * @property {Cursor} cursor
 * @property {boolean} marked The whole of it has been marked, so the marks stay on show.
 */

const MOST_UNDOS = 200;

export class Work {
  /** @type {{undo: State[], redo: State[]}} */
  history = { undo: [], redo: [] };
  /** What the latest edit was to, if the next may join it. */
  #editing = "";

  /** @param {Sheet} sheet @param {State | null} kept */
  constructor(sheet, kept) {
    this.sheet = sheet;
    this.state = kept ?? this.fresh();
  }

  /** @returns {State} */
  fresh() {
    const task = this.sheet.tasks[0].key;
    return { answer: {}, task, path: 0, pathsLeft: {}, cursor: firstCursor(task), marked: false };
  }

  /** @param {TaskKey} task @returns {Required<Part>} */
  part(task = this.state.task) {
    const nodes = task === "pruning" ? this.part("projection").nodes : [];
    return { nodes, rows: [], ...(this.sheet.given[task] ?? this.state.answer[task]) };
  }

  /** The items that have nodes, in the global order. @param {TaskKey} task */
  itemsIn(task) {
    const { nodes } = this.part(task);
    return this.sheet.items.map(({ name }) => name).filter((item) => nodes.some((node) => node.item === item));
  }

  /** A header table has a row for each item of its tree, and the candidates end in a row to fill. @returns {Row[]} */
  get rows() {
    const { task } = this.state;
    const { rows } = this.part();
    if (task === "candidates") return [...rows, { items: [], value: null }];
    if (task !== "header" && task !== "pruning") return [];
    return this.itemsIn(task === "header" ? "tree" : "projection").map(
      (item) => rows.find(({ items }) => items[0] === item) ?? { items: [item], value: null },
    );
  }

  /** Changes where the student is, which Undo passes over. @param {Partial<State>} changes */
  move(changes) {
    this.#editing = "";
    this.state = { ...this.state, ...changes };
  }

  /**
   * @param {Partial<State>} changes
   * @param {string} joining Edits in a row under one name, such as the keys typed into one value, are undone as one.
   */
  change(changes, joining = "") {
    if (!joining || joining !== this.#editing)
      this.history = { undo: [...this.history.undo, this.state].slice(-MOST_UNDOS), redo: [] };
    this.#editing = joining;
    this.state = { ...this.state, ...changes };
  }

  /** @param {Part} part @param {Cursor} cursor @param {string} joining */
  write(part, cursor = this.state.cursor, joining = "") {
    const { task } = this.state;
    const answer = { ...this.state.answer, [task]: { ...this.state.answer[task], ...part } };
    const before = this.#toPrune(this.state.answer);
    const after = this.#toPrune(answer);
    // The pruned tree starts again from the projected one whenever that, or what is pruned, changes.
    if (JSON.stringify(before) !== JSON.stringify(after) || (task === "pruning" && !answer.pruning?.nodes))
      if (answer.pruning) answer.pruning = { ...answer.pruning, nodes: withoutItems(after.nodes, after.items) };
    this.change({ answer, cursor }, joining);
  }

  /** @param {Answer} answer @returns {{nodes: Node[], items: string[]}} */
  #toPrune(answer) {
    const nodes = (this.sheet.given.projection ?? answer.projection)?.nodes ?? [];
    const pruned = (answer.pruning?.rows ?? []).filter(({ kept }) => kept === false);
    return { nodes, items: pruned.map(({ items }) => items[0]) };
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const state = this.history[way].pop();
    if (!state) return;
    this.history[way === "undo" ? "redo" : "undo"].push(this.state);
    this.move(state);
  }
}

/** @param {TaskKey} task @returns {Cursor} */
export function firstCursor(task) {
  return task === "tree" || task === "projection" ? { node: 0 } : { row: 0 };
}
