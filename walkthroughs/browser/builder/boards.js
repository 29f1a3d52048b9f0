// The boards of the task at hand: what it starts from, and what the student makes.

import { h, setChildren } from "../common/dom.js";
import { firstHint } from "./guide.js";
import { rowsTable, transactionsTable } from "./tables.js";
import { TreeView } from "./tree-view.js";

/** @import { Builder } from "./builder.js" */
/** @import { TreeKey } from "./sheet.js" */

export class Boards {
  source = new TreeView("source");
  own = new TreeView("own");
  transactions = h("section", { class: "sheet-table transactions", tabindex: 0, "aria-label": "Transactions" });
  table = h("section", { class: "sheet-table filled", tabindex: 0, "aria-label": "Your table" });
  element = h("div", { class: "boards" });

  /** @param {Builder} builder */
  constructor(builder) {
    this.builder = builder;
    this.editor = builder.editor;
  }

  /** What takes the keys while there is no value to type. */
  get home() {
    return this.editor.state.cursor.row === undefined ? this.own.canvas : this.table;
  }

  render() {
    const { key: task, source } = this.editor.task;
    setChildren(this.element, [
      source ? this.#drawSource(source) : this.#drawTransactions(),
      ...(this.editor.isGrowing ? [] : [this.#drawTable()]),
      ...(task === "header" || task === "candidates" ? [] : [this.#drawOwn(task)]),
    ]);
    this.fit();
  }

  fit() {
    for (const view of [this.source, this.own]) if (view.element.isConnected) view.fit();
  }

  /** Scrolls no further than it must. */
  showCursor() {
    for (const board of [this.transactions, this.home])
      board.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #drawTransactions() {
    const { builder, editor } = this;
    this.transactions.replaceChildren(
      ...transactionsTable(editor.sheet, editor.state.path, builder.checker?.transactions ?? new Map(), {
        choose: (path) => {
          // A phone shows the one row until it is tapped.
          const same = path === editor.state.path;
          this.transactions.classList.toggle("unfolded", same && !this.transactions.matches(".unfolded"));
          if (!same) builder.goTo(() => editor.move({ path, cursor: { node: 0 } }));
        },
        take: (text, from) => builder.boxes.take(text, from),
        add: (item) => builder.act(() => editor.add(item)),
      }),
    );
    return this.transactions;
  }

  /** @param {TreeKey} key */
  #drawSource(key) {
    const { builder, editor } = this;
    const { row, paths, state, sheet } = editor;
    const pruned = editor.rows.filter(({ kept }) => kept === false).map(({ items }) => items[0]);
    const { title, fields } = sheet.trees[key];
    this.source.render({
      title: sheet.given[key] ? title : `Your ${title}`,
      fields,
      nodes: editor.part(key).nodes,
      marks: ({ item }, number) => ({
        linked: paths.includes(number) || (state.task !== "candidates" && item === row?.items[0]),
        "in-hand": number === paths[state.path],
        pruned: pruned.includes(item),
      }),
      onPick: (node, _, text) => text && builder.boxes.take(text, `node ${node}`),
    });
    return this.source.element;
  }

  #drawTable() {
    const { builder, editor } = this;
    this.table.replaceChildren(
      ...rowsTable(editor, builder.checker?.marked, {
        choose: (row) => builder.act(() => editor.move({ cursor: { row } })),
        decide: (row, kept) =>
          builder.act(() => {
            editor.move({ cursor: { row } });
            editor.decide(kept);
          }),
      }),
    );
    return this.table;
  }

  /** @param {TreeKey} key */
  #drawOwn(key) {
    const { builder, editor } = this;
    const { node } = editor.state.cursor;
    this.own.render({
      ...editor.sheet.trees[key],
      nodes: editor.part().nodes,
      cursor: node,
      hint: editor.isGrowing ? firstHint() : "",
      slot: builder.boxes.active,
      marked: builder.checker?.marked,
      // On the way down, the value that a merge adds to comes first.
      onPick: (picked, slot) =>
        builder.act(() => editor.move({ cursor: { node: picked } }), picked === node && slot >= 0 ? slot : undefined),
    });
    return this.own.element;
  }
}
