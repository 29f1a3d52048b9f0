// A lesson's pictures, from walkthroughs/lessons/pictures/. They are HTML, so their text stays legible at any size.

import { breakAfterCommas, classes, h } from "../common/dom.js";
import { boundPicture } from "./bound.js";
import { percent } from "./dom.js";

/** @typedef {{p: number, text: string, lit: boolean}} Cell */
/**
 * @typedef {object} Baskets
 * @property {string[]} items
 * @property {boolean} certain
 * @property {{name: string, cells: (Cell | null)[], working: string, adds: string | null}[]} rows
 * @property {{heading: string, label: string, text: string} | null} total
 */
/**
 * @typedef {object} Gauges
 * @property {{label: string, value: number, bound: number, texts: string[], verdict: string, tone: string}[]} rows
 * @property {{at: number, text: string} | null} line
 */
/**
 * @typedef {object} Drawing
 * @property {string} description
 * @property {number} height In lines of text.
 * @property {{at: number[], tone: string}[]} boxes
 * @property {{at: number[], tone: string}[]} lines
 * @property {{at: number[], name: string, values: string[], tone: string}[]} labels
 */
/** @typedef {{kind: keyof typeof KINDS, subject?: string, title?: string, legend?: [string, string][]}} Picture */

const KINDS = { baskets, gauges, drawing, bound: boundPicture };

/** @param {Picture} picture */
export function figure(picture) {
  const keys = (picture.legend ?? []).map(([tone, text]) =>
    h("span", {}, tone && h("i", { class: toned("key", tone) }), text),
  );
  return h(
    "figure",
    { class: `lesson-picture of-${picture.kind}`, "data-key": picture.subject ?? picture.kind },
    picture.title && h("figcaption", {}, h("b", {}, picture.title), ...keys),
    KINDS[picture.kind](/** @type {any} */ (picture)),
  );
}

/** @type {(name: string, tone: string) => string} */
function toned(name, tone) {
  return [name, ...(tone.match(/\S+/g) ?? []).map((word) => `is-${word}`)].join(" ");
}

/** @param {Baskets} picture */
function baskets({ items, certain, rows, total }) {
  /** @type {(cell: Cell, bar: string) => HTMLElement} */
  const bar = ({ p, text, lit }, bar) =>
    h(
      "div",
      { class: classes({ "basket-item": true, "is-lit": lit }), "data-bar": bar },
      h("i", { style: percent({ width: p }) }),
      h("span", {}, text),
    );
  const body = rows.map(({ name, cells, working, adds }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      ...cells.map((cell, column) =>
        h(
          "td",
          { class: classes({ "basket-place": true, "is-last": column === items.length - 1 }) },
          cell && bar(cell, `${name} ${items[column]}`),
        ),
      ),
      total && h("td", { class: "basket-adds" }, working && h("span", {}, `${working} = `), adds),
    ),
  );
  const headings = items.map((item) =>
    h("th", { scope: "col" }, h("span", { class: certain && "visually-hidden" }, item)),
  );
  const sum = total && [
    h("th", { scope: "row", colspan: items.length + 1 }, total.label),
    h("td", { class: "basket-adds" }, total.text),
  ];
  return h(
    "table",
    { class: classes({ baskets: true, "has-itemset": total, "is-long": rows.length > 6 }) },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        ...headings,
        total && h("th", { scope: "col", class: "basket-adds" }, ...breakAfterCommas(total.heading)),
      ),
    ),
    h("tbody", {}, ...body),
    sum && h("tfoot", {}, h("tr", {}, ...sum)),
  );
}

/** @param {Gauges} picture */
function gauges({ rows, line }) {
  const at = line && percent({ left: line.at });
  const drawn = rows.map(({ label, value, bound, texts, verdict, tone }) =>
    h(
      "div",
      { class: toned("gauge", tone) },
      h("b", {}, label),
      h(
        "div",
        { class: "gauge-track" },
        h("i", { class: "is-slack", style: percent({ width: bound }), hidden: !bound }),
        h("i", { class: "is-strong", style: percent({ width: value }) }),
        at && h("i", { class: "gauge-line", style: at }),
      ),
      h("span", { class: "gauge-words" }, h("span", {}, texts.join(" ≤ ")), verdict && h("em", {}, verdict)),
    ),
  );
  const threshold = line && h("div", { class: "gauge-threshold" }, h("span", { style: at }, line.text));
  return h(
    "div",
    { class: classes({ gauges: true, "is-long": rows.length > 6 }), style: `--rows:${rows.length}` },
    threshold,
    ...drawn,
  );
}

/** @param {Drawing} picture */
function drawing({ description, height, boxes, lines, labels }) {
  const strokes = lines.map(({ at: [x1, y1, x2, y2], tone }) => h("line", { class: toned("", tone), x1, y1, x2, y2 }));
  const areas = boxes.map(({ at: [left, top, width, height], tone }) =>
    h("i", { class: toned("drawing-box", tone), style: percent({ left, top, width, height }) }),
  );
  const words = labels.map(({ at: [left, top, room], name, values, tone }) =>
    h(
      "div",
      { class: toned("drawing-label", tone), style: percent({ left, top, "max-width": 0.96 * room }) },
      name && h("b", {}, name),
      values.length > 0 && h("span", {}, ...values.map((value) => h("span", {}, value))),
    ),
  );
  const room = Math.min(...labels.map(({ at }) => at[2]));
  // A line cannot glide in every browser, so lines that have moved are new ones, which fade in.
  const key = lines.map(({ at }) => at).join();
  return h(
    "div",
    { class: "drawing", role: "img", "aria-label": description, style: `--lines:${height};--room:${room}` },
    h("div", {}, ...areas),
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "data-key": key }, ...strokes),
    h("div", { class: "drawing-labels" }, ...words),
  );
}
