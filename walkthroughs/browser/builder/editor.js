// What can be done at the cursor. It knows nothing of the page.

import { leftToRight, merged, neighbour, pathName, twinOf, withoutNode } from "./nodes.js";
import { firstCursor, Work } from "./work.js";

/** @import { Field, Row, TaskKey, TreeKey } from "./sheet.js" */
/** @typedef {{name: string, value: number | null}} Slot A value that can be typed. */

export class Editor extends Work {
  get task() {
    return this.sheet.tasks.find(({ key }) => key === this.state.task) ?? this.sheet.tasks[0];
  }

  get nextTask() {
    return this.sheet.tasks.at(this.sheet.tasks.indexOf(this.task) + 1);
  }

  /** In these tasks the student adds nodes, path by path. */
  get isGrowing() {
    return this.state.task === "tree" || this.state.task === "projection";
  }

  /** The transactions, or the nodes of the projected item. */
  get paths() {
    if (this.state.task === "tree") return this.sheet.transactions.map((_, number) => number);
    if (this.state.task !== "projection") return [];
    const { nodes } = this.part("tree");
    return leftToRight(nodes).filter((node) => nodes[node - 1].item === this.sheet.projected);
  }

  get hasNextPath() {
    return this.state.path + 1 < this.paths.length;
  }

  /** @returns {Field[]} */
  get fields() {
    return this.sheet.trees[/** @type {TreeKey} */ (this.state.task)]?.fields ?? [];
  }

  get node() {
    const { node } = this.state.cursor;
    return node ? this.part().nodes[node - 1] : undefined;
  }

  get row() {
    const { row } = this.state.cursor;
    return row === undefined ? undefined : this.rows.at(row);
  }

  /** What the cursor is on, in words. */
  get subject() {
    const { row, state } = this;
    if (state.task === "candidates" && row) return `{${[this.sheet.projected, ...row.items].join(",")}}`;
    return row ? row.items[0] : pathName(this.part().nodes, state.cursor.node ?? 0);
  }

  /** @returns {Slot[]} */
  get slots() {
    const { node, row } = this;
    if (node) return this.fields.map(({ name }, field) => ({ name, value: node.values[field] }));
    return row?.items.length ? [{ name: this.task.value ?? "", value: row.value }] : [];
  }

  /** The items that can be added at the cursor. */
  get items() {
    if (this.isGrowing) return this.sheet.items.map(({ name }) => name);
    if (this.state.task !== "candidates") return [];
    return this.itemsIn("pruning").filter((item) => item !== this.sheet.projected);
  }

  get twin() {
    return this.state.task === "pruning" ? twinOf(this.part().nodes, this.state.cursor.node ?? 0) : 0;
  }

  get canRemove() {
    return this.isGrowing ? Boolean(this.node) : this.state.task === "candidates" && Boolean(this.row?.items.length);
  }

  /** @param {TaskKey} task */
  open(task) {
    const pathsLeft = { ...this.state.pathsLeft, [this.state.task]: this.state.path };
    this.move({ task, path: pathsLeft[task] ?? 0, pathsLeft, cursor: firstCursor(task) });
  }

  nextPath() {
    this.change({ path: this.state.path + 1, cursor: { node: 0 } });
  }

  /** In pruning, the rows lead on into the tree. @param {string} key An arrow. */
  arrow(key) {
    const { node, row } = this.state.cursor;
    const [{ nodes }, last] = [this.part(), this.rows.length - 1];
    const way = { ArrowDown: 1, ArrowUp: -1 }[key] ?? 0;
    if (row === undefined) {
      const next = neighbour(nodes, node, key);
      this.move({ cursor: next || this.isGrowing ? { node: next } : { row: last } });
    } else if (row + way > last && nodes.length) this.move({ cursor: { node: 1 } });
    else this.move({ cursor: { row: Math.max(0, Math.min(last, row + way)) } });
  }

  /** @param {number} slot @param {number | null} value */
  type(slot, value) {
    const { node, state } = this;
    const joining = `${state.task} ${JSON.stringify(state.cursor)} ${slot}`;
    if (!node) return this.#writeRow({ value }, joining);
    const typed = { ...node, values: node.values.map((old, field) => (field === slot ? value : old)) };
    this.write({ nodes: this.part().nodes.map((other) => (other === node ? typed : other)) }, state.cursor, joining);
  }

  countOneMore() {
    const { slots } = this;
    this.type(slots.length - 1, (slots.at(-1)?.value ?? 0) + 1);
  }

  /** A new child of the node at the cursor, or one more item of the candidate there, or one less. @param {string} item */
  add(item) {
    const [{ nodes, rows }, { row }] = [this.part(), this];
    if (Math.max(nodes.length, rows.length) >= this.sheet.limits.written) return;
    if (row) {
      const held = (/** @type {string} */ one) => row.items.includes(one) !== (one === item);
      const items = this.sheet.items.map(({ name }) => name).filter(held);
      return this.#writeRow({ items: items.reverse() });
    }
    // No item follows itself, so this was a double click or a key held down.
    if (this.node?.item === item) return;
    // A transaction that makes a node is counted once in it.
    const values = this.fields.map(({ name }) => (name === "count" && this.state.task === "tree" ? 1 : null));
    this.write(
      { nodes: [...nodes, { parent: this.state.cursor.node ?? 0, item, values }] },
      { node: nodes.length + 1 },
    );
  }

  remove() {
    const { node, state } = this;
    if (node) this.write({ nodes: withoutNode(this.part().nodes, state.cursor.node ?? 0) }, { node: node.parent });
    else this.#writeRow({ items: [] });
  }

  merge() {
    const { twin, fields } = this;
    const node = this.state.cursor.node ?? 0;
    this.write({ nodes: merged(this.part().nodes, node, twin, fields) }, { node: Math.min(node, twin) });
  }

  /** @param {boolean} kept */
  decide(kept) {
    this.#writeRow({ kept });
  }

  /** @param {Partial<Row>} changes @param {string} joining */
  #writeRow(changes, joining = "") {
    const rows = this.rows.map((row, index) => (index === this.state.cursor.row ? { ...row, ...changes } : row));
    this.write({ rows: rows.filter(({ items }) => items.length) }, this.state.cursor, joining);
  }
}
