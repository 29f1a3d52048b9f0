// One table. A long one shows a window of rows around those in use.

import { breakAfterCommas, classes, h, setChildren, textButton } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { LEGIBLE } from "./arrange.js";
import { entriesUntil } from "./payload.js";
import { scrollToRow } from "./scrolling.js";

/** @import { Entry, Look, Mark, Marks, Sign, TableView } from "./payload.js" */

const WINDOW = 50;
const LONG_TEXT = 22; // characters; a cell with more may wrap
const LONGEST_NAME = 12; // characters of room for a row's name in a table without columns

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
    /** The marked rows on show, the one that matters most last. @type {HTMLElement[]} */
    this.marked = [];
    this.size = 1;
    const heads = view.columns.map((name) =>
      name ? h("th", { scope: "col", class: classes({ wraps: name.length > LONG_TEXT }) }, name) : h("td"),
    );
    if (this.view.signed) heads.push(h("td"));
    if (this.view.longest_bar) heads.push(h("th", { class: "bar", scope: "col" }, h("span", {}, "minsup")));
    this.body = h("tbody");
    this.title = h("h2", {}, view.title);
    this.tally = h("span", { class: "legend" });
    this.unseen = h("span", { class: "legend unseen" });
    const names = view.columns.length ? [] : view.histories.map(([{ texts }]) => texts[0].length);
    const table = h(
      "table",
      {
        class: classes({
          bars: view.longest_bar,
          ragged: !view.columns.length,
          wordy: view.wordy,
          linked: view.linked,
          long: view.histories.length > 7,
        }),
        style: `--minsup:${100 / (view.longest_bar || 1)}%;--name:${0.7 * Math.min(Math.max(0, ...names), LONGEST_NAME) + 0.7}em`,
      },
      view.columns.length > 0 && h("thead", {}, h("tr", {}, ...heads)),
      this.body,
    );
    this.scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": view.title }, table);
    this.element = h(
      "section",
      { class: "pane table-pane" },
      h("header", {}, this.title, this.tally),
      this.scroller,
      this.unseen,
    );
    this.scroller.addEventListener("scroll", () => this.countUnseen());
  }

  /** @param {Look} look */
  render(look) {
    this.look = look;
    this.rows = [];
    this.view.histories.forEach((history, row) => {
      const known = entriesUntil(history, look.time);
      if (known) this.rows.push({ row, entry: history[known - 1] });
    });
    const wanted = look.changed.at(-1) ?? look.lit[0];
    const position = this.rows.findIndex(({ row }) => row === wanted);
    if (position >= 0 && (position < this.first || position >= this.first + WINDOW)) this.first = position - WINDOW / 2;
    this.drawRows();
    if (this.view.tally) this.count();
  }

  /** Marks for one item's cells in these rows. @param {number[]} rows @param {string} item */
  trace(rows, item) {
    /** @param {number} row @returns {Mark[]} */
    const marks = (row) => {
      const [{ keys }] = this.view.histories[row];
      return (keys.length ? keys : this.view.columns).map((key) => (key === item ? "changed" : ""));
    };
    return { lit: rows, cells: Object.fromEntries(rows.map((row) => [row, marks(row)])) };
  }

  drawRows() {
    this.first = clamp(this.first, 0, Math.max(0, this.rows.length - WINDOW));
    const [changed, lit] = [new Set(this.look.changed), new Set(this.look.lit)];
    /** @type {HTMLElement[][]} */
    const [changedRows, litRows] = [[], []];
    const before = this.drawn;
    this.drawn = new Map();
    const rows = this.rows.slice(this.first, this.first + WINDOW).map(({ row, entry }) => {
      const cells = this.look.cells[row] ?? [];
      const state = JSON.stringify([row, entry, changed.has(row), lit.has(row), cells]);
      const element = before.get(state) ?? this.drawRow(row, entry, changed.has(row), lit.has(row), cells);
      this.drawn.set(state, element);
      if (changed.has(row)) changedRows.push(element);
      else if (lit.has(row)) litRows.unshift(element);
      return element;
    });
    this.marked = [...litRows, ...changedRows];
    const after = this.rows.length - this.first - rows.length;
    setChildren(this.body, [...this.pager(this.first, "above", -1), ...rows, ...this.pager(after, "below", 1)]);
  }

  /** @param {number} row @param {Entry} entry @param {boolean} changed @param {boolean} lit @param {Mark[]} marks */
  drawRow(row, { texts, state, bar = 0 }, changed, lit, marks) {
    const cells = texts.map((text, column) => {
      const wraps = this.view.wordy || text.length > LONG_TEXT;
      const content = wraps ? breakable(text) : [text];
      if (!column) return h("th", { scope: "row", class: classes({ wraps }) }, ...content);
      return h(
        "td",
        { class: classes({ wraps, active: marks[column] === "changed", used: marks[column] === "lit" }) },
        ...content,
      );
    });
    const { symbol, meaning } = this.signs[state] ?? {};
    if (this.view.signed)
      cells.push(
        h("td", { class: "sign" }, symbol && h("span", { role: "img", title: meaning, "aria-label": meaning }, symbol)),
      );
    if (this.view.longest_bar)
      cells.push(h("td", { class: "bar" }, h("i", { style: `width:${(100 * bar) / this.view.longest_bar}%` })));
    return h("tr", { "data-row": row, class: classes({ changed, lit, [state]: true }) }, ...cells);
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
    return [h("tr", { class: "pager" }, h("td", { colspan: 99 }, textButton(`${hidden} more ${where}`, onclick)))];
  }

  count() {
    const parts = Object.entries(this.signs).flatMap(([state, { symbol }]) => {
      const count = this.rows.filter(({ entry }) => entry.state === state).length;
      return count ? [`${count} ${symbol}`] : [];
    });
    this.title.textContent = `${this.view.title} (${this.rows.length})`;
    this.tally.textContent = parts.length > 1 ? parts.join("  ") : "";
  }

  /** @param {number} size */
  resize(size) {
    this.size = size;
    this.scroller.style.setProperty("--fit", `${size}`);
  }

  /**
   * A number that is cut off reads as another number, so the type shrinks until the table fits across,
   * and until it fits down if that leaves it legible. If it is still too wide, its names wrap.
   * @returns Whether that changed it.
   */
  fit() {
    const { scroller, size: before } = this;
    const least = (LEGIBLE + 0.05) / parseFloat(getComputedStyle(scroller).fontSize);
    for (let tries = 0; tries < 3 && this.size > least; tries++) {
      const [across, down] = [
        scroller.clientWidth / scroller.scrollWidth,
        scroller.clientHeight / scroller.scrollHeight,
      ];
      const worthIt = this.size * down > 0.9 * least || this.marked.length > 1;
      const fit = Math.min(across, worthIt ? down : 1);
      if (!(fit < 1)) break;
      this.resize(Math.max(least, this.size * fit * 0.98));
    }
    const tooWide = scroller.scrollWidth > scroller.clientWidth;
    if (tooWide) scroller.classList.add("tight");
    return tooWide || this.size !== before;
  }

  unfit() {
    this.resize(1);
    this.scroller.classList.remove("tight");
  }

  settle() {
    this.fit();
    for (const row of new Set([this.marked[0], this.marked.at(-1)])) if (row) scrollToRow(this.scroller, row);
    this.countUnseen();
  }

  /** @param {Element} row */
  sees(row) {
    const head = this.scroller.querySelector("thead th")?.getBoundingClientRect();
    const [box, { top, bottom }] = [this.scroller.getBoundingClientRect(), row.getBoundingClientRect()];
    return top >= (head?.bottom ?? box.top) - 2 && bottom <= box.bottom + 2;
  }

  countUnseen() {
    const marked = new Set([...this.look.lit, ...this.look.changed]);
    const count =
      this.rows.filter(({ row }) => marked.has(row)).length - this.marked.filter((row) => this.sees(row)).length;
    const text = count ? `+${count} marked` : "";
    if (this.unseen.textContent !== text) this.unseen.textContent = text;
  }

  /** How far down the window each row in view stands. */
  rowMiddles() {
    return [...this.drawn.values()]
      .filter((row) => this.sees(row))
      .map((row) => {
        const { top, bottom } = row.getBoundingClientRect();
        return { item: row.firstElementChild?.textContent ?? "", middle: (top + bottom) / 2 };
      });
  }
}

/** The parts of a list stay whole where they can, and an itemset may break after a comma. @param {string} text */
function breakable(text) {
  const parts = text.split("; ");
  if (parts.length > 1) return parts.map((part) => h("span", { class: "part" }, part));
  return breakAfterCommas(text);
}
