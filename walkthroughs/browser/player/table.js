// One table. A long one shows a window of rows around those in use.

import { classes, h, scrollWithin, setChildren } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { entriesUntil, readEntry } from "./payload.js";

/** @import { Entry, Look, Mark, Marks, Sign, TableView } from "./payload.js" */

const WINDOW = 50;
const WORDY = 18; // characters of a row's name
const LEAST_FIT = 0.65;

export class TablePane {
  /** @param {TableView} view @param {Record<string, Sign>} signs */
  constructor(view, signs) {
    this.view = view;
    this.signs = signs;
    this.first = 0;
    /** The rows on show, by all that they were drawn from. @type {Map<string, HTMLElement>} */
    this.drawn = new Map();
    /** The rows that exist at this time. @type {{row: number, entry: Entry}[]} */
    this.rows = [];
    /** @type {Pick<Marks, "changed" | "lit" | "cells">} */
    this.look = { changed: [], lit: [], cells: {} };
    /** @type {HTMLElement | null} */
    this.target = null;
    const heads = view.columns.map((name) => (name ? h("th", { scope: "col" }, name) : h("td")));
    if (this.view.signed) heads.push(h("td"));
    if (this.view.longest_bar) heads.push(h("th", { class: "bar", scope: "col" }, h("span", {}, "minsup")));
    this.body = h("tbody");
    this.title = h("h2", {}, view.title);
    this.tally = h("span", { class: "legend" });
    const style = this.view.longest_bar ? `--minsup:${100 / this.view.longest_bar}%` : null;
    const table = h(
      "table",
      {
        class: classes({ bars: this.view.longest_bar, ragged: !view.columns.length, long: view.histories.length > 13 }),
        style,
      },
      view.columns.length > 0 && h("thead", {}, h("tr", {}, ...heads)),
      this.body,
    );
    this.scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": view.title }, table);
    this.element = h("section", { class: "pane table-pane" }, h("header", {}, this.title, this.tally), this.scroller);
  }

  /** @param {Look} look */
  render(look) {
    this.look = look;
    this.rows = [];
    this.view.histories.forEach((history, row) => {
      const known = entriesUntil(history, look.time);
      if (known) this.rows.push({ row, entry: readEntry(history[known - 1]) });
    });
    const wanted = look.changed.at(-1) ?? look.lit[0];
    const position = this.rows.findIndex(({ row }) => row === wanted);
    if (position >= 0 && (position < this.first || position >= this.first + WINDOW)) this.first = position - WINDOW / 2;
    this.drawRows(wanted);
    if (this.view.tally) this.count();
  }

  /** Marks for one item's cells in these rows. @param {number[]} rows @param {string} item */
  trace(rows, item) {
    /** @param {number} row @returns {Mark[]} */
    const marks = (row) =>
      (this.view.histories[row].at(-1)?.keys ?? this.view.columns).map((key) => (key === item ? "changed" : ""));
    return { lit: rows, cells: Object.fromEntries(rows.map((row) => [row, marks(row)])) };
  }

  /** @param {number} [wanted] The row to scroll to. */
  drawRows(wanted) {
    this.first = clamp(this.first, 0, Math.max(0, this.rows.length - WINDOW));
    const [changed, lit] = [new Set(this.look.changed), new Set(this.look.lit)];
    this.target = null;
    const before = this.drawn;
    this.drawn = new Map();
    const rows = this.rows.slice(this.first, this.first + WINDOW).map(({ row, entry }) => {
      const cells = this.look.cells[row] ?? [];
      const state = JSON.stringify([row, entry, changed.has(row), lit.has(row), cells]);
      const element = before.get(state) ?? this.drawRow(entry, changed.has(row), lit.has(row), cells);
      this.drawn.set(state, element);
      if (row === wanted) this.target = element;
      return element;
    });
    const after = this.rows.length - this.first - rows.length;
    setChildren(this.body, [...this.pager(this.first, "above", -1), ...rows, ...this.pager(after, "below", 1)]);
  }

  /** @param {Entry} entry @param {boolean} changed @param {boolean} lit @param {Mark[]} marks */
  drawRow({ texts, state, bar }, changed, lit, marks) {
    const cells = texts.map((text, column) => {
      if (!column && text.length > WORDY)
        return h("th", { scope: "row", class: "wordy" }, ...text.split(/(?<=,)/).flatMap((part) => [part, h("wbr")]));
      if (!column) return h("th", { scope: "row" }, text);
      return h("td", { class: classes({ active: marks[column] === "changed", used: marks[column] === "lit" }) }, text);
    });
    const { symbol, meaning } = this.signs[state] ?? {};
    if (this.view.signed)
      cells.push(
        h("td", { class: "sign" }, symbol && h("span", { role: "img", title: meaning, "aria-label": meaning }, symbol)),
      );
    if (this.view.longest_bar)
      cells.push(h("td", { class: "bar" }, h("i", { style: `width:${(100 * bar) / this.view.longest_bar}%` })));
    return h("tr", { class: classes({ changed, lit, [state]: true }) }, ...cells);
  }

  /** @param {number} hidden @param {string} where @param {number} way */
  pager(hidden, where, way) {
    if (!hidden) return [];
    const onclick = () => {
      this.first += way * (WINDOW - 1);
      this.drawRows();
      this.scroller.scrollTop = way > 0 ? 0 : this.scroller.scrollHeight;
      this.scroller.focus({ preventScroll: true });
    };
    return [
      h(
        "tr",
        { class: "pager" },
        h("td", { colspan: 99 }, h("button", { type: "button", onclick }, `${hidden} more ${where}`)),
      ),
    ];
  }

  count() {
    const parts = Object.entries(this.signs).flatMap(([state, { symbol }]) => {
      const count = this.rows.filter(({ entry }) => entry.state === state).length;
      return count ? [`${count} ${symbol}`] : [];
    });
    this.title.textContent = `${this.view.title} (${this.rows.length})`;
    this.tally.textContent = parts.length > 1 ? parts.join("   ") : "";
  }

  // A number that is cut off reads as another number, so the type shrinks until the table fits.
  fit() {
    const { scroller } = this;
    scroller.style.setProperty("--fit", "1");
    const down = this.element.matches(".stage > *") ? scroller.clientHeight / scroller.scrollHeight : 1;
    const fit = Math.min(scroller.clientWidth / scroller.scrollWidth, down > LEAST_FIT ? down : 1);
    if (fit < 1) scroller.style.setProperty("--fit", `${Math.max(LEAST_FIT, fit * 0.96)}`);
  }

  settle() {
    this.fit();
    if (this.target) scrollWithin(this.scroller, this.target);
  }
}
