// @ts-nocheck
// One table. A long one shows a window of rows around those in use.

import { classes, h, scrollWithin, setChildren } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { entriesUntil, readEntry } from "./payload.js";

const WINDOW = 50;
const WORDY = 18; // characters of a row's name
const LEAST_FIT = 0.65;
const SIGNS = {
  frequent: ["✓", "frequent"],
  candidate: ["?", "candidate"],
  false: ["✗", "false positive"],
  dropped: ["✗", "below minsup"],
};

export class TablePane {
  constructor(view) {
    Object.assign(this, { view, first: 0, drawn: new Map() });
    const entries = view.histories.flat().map(readEntry);
    this.longestBar = entries.reduce((longest, { bar }) => (bar === null ? longest : Math.max(longest, bar, 1.25)), 0);
    this.signed = entries.some(({ state }) => SIGNS[state]);
    const heads = view.columns.map((name) => (name ? h("th", { scope: "col" }, name) : h("td")));
    if (this.signed) heads.push(h("td"));
    if (this.longestBar) heads.push(h("th", { class: "bar", scope: "col" }, h("span", {}, "minsup")));
    this.body = h("tbody");
    this.title = h("h2", {}, view.title);
    this.tally = h("span", { class: "legend" });
    const style = this.longestBar ? `--minsup:${100 / this.longestBar}%` : null;
    const table = h(
      "table",
      {
        class: classes({ bars: this.longestBar, ragged: !view.columns.length, long: view.histories.length > 13 }),
        style,
      },
      view.columns.length > 0 && h("thead", {}, h("tr", {}, ...heads)),
      this.body,
    );
    this.scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": view.title }, table);
    this.element = h("section", { class: "pane table-pane" }, h("header", {}, this.title, this.tally), this.scroller);
  }

  render(look) {
    this.look = look;
    this.rows = [];
    this.view.histories.forEach((history, row) => {
      const known = entriesUntil(history, look.time);
      if (known) this.rows.push([row, history[known - 1]]);
    });
    const wanted = look.changed.at(-1) ?? look.lit[0];
    const position = this.rows.findIndex(([row]) => row === wanted);
    if (position >= 0 && (position < this.first || position >= this.first + WINDOW)) this.first = position - WINDOW / 2;
    this.drawRows(wanted);
    if (this.view.tally) this.count();
  }

  drawRows(wanted) {
    this.first = clamp(this.first, 0, Math.max(0, this.rows.length - WINDOW));
    const [changed, lit] = [new Set(this.look.changed), new Set(this.look.lit)];
    this.target = null;
    const before = this.drawn;
    this.drawn = new Map();
    const rows = this.rows.slice(this.first, this.first + WINDOW).map(([row, entry]) => {
      const state = JSON.stringify([row, entry, changed.has(row), lit.has(row) && [this.look.item, this.look.keys]]);
      const element = before.get(state) ?? this.drawRow(readEntry(entry), changed.has(row), lit.has(row));
      this.drawn.set(state, element);
      if (row === wanted) this.target = element;
      return element;
    });
    const after = this.rows.length - this.first - rows.length;
    setChildren(this.body, [...this.pager(this.first, "above", -1), ...rows, ...this.pager(after, "below", 1)]);
  }

  drawRow({ texts, state, bar, keys }, changed, lit) {
    const cells = texts.map((text, column) => {
      if (!column && text.length > WORDY)
        return h("th", { scope: "row", class: "wordy" }, ...text.split(/(?<=,)/).flatMap((part) => [part, h("wbr")]));
      if (!column) return h("th", { scope: "row" }, text);
      const key = keys[column] ?? this.view.columns[column];
      const active = lit && text && key === this.look.item;
      return h(
        "td",
        { class: classes({ active, used: lit && text && !active && this.look.keys.includes(key) }) },
        text,
      );
    });
    const [sign, meaning] = SIGNS[state] ?? [];
    if (this.signed)
      cells.push(
        h("td", { class: "sign" }, sign && h("span", { role: "img", title: meaning, "aria-label": meaning }, sign)),
      );
    if (this.longestBar)
      cells.push(h("td", { class: "bar" }, h("i", { style: `width:${(100 * (bar ?? 0)) / this.longestBar}%` })));
    return h("tr", { class: classes({ changed, lit, [state]: true }) }, ...cells);
  }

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
    const counts = {};
    for (const [, entry] of this.rows) counts[entry[2]] = (counts[entry[2]] ?? 0) + 1;
    const parts = Object.keys(SIGNS)
      .filter((state) => counts[state])
      .map((state) => `${counts[state]} ${SIGNS[state][0]}`);
    this.title.textContent = `${this.view.title} (${this.rows.length})`;
    this.tally.textContent = parts.length > 1 ? parts.join("   ") : "";
  }

  // A number that is cut off reads as another number, so the type shrinks until the table fits.
  fit() {
    const { scroller } = this;
    scroller.style.setProperty("--fit", 1);
    const down = this.element.matches(".stage > *") ? scroller.clientHeight / scroller.scrollHeight : 1;
    const fit = Math.min(scroller.clientWidth / scroller.scrollWidth, down > LEAST_FIT ? down : 1);
    if (fit < 1) scroller.style.setProperty("--fit", Math.max(LEAST_FIT, fit * 0.96));
  }

  settle() {
    this.fit();
    if (this.target) scrollWithin(this.scroller, this.target);
  }
}
