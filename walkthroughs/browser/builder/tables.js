// The transactions, and the tables that the student fills in.

import { classes, h, textButton } from "../common/dom.js";
import { faultBadge, shown } from "./tree-view.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Marked, Row, Sheet } from "./sheet.js" */

const SIGNS = new Map([
  [true, { sign: "✓", words: "right" }],
  [false, { sign: "✗", words: "has a mistake" }],
]);

/** @param {string} title @param {Child[]} heads @param {HTMLElement[]} parts */
function table(title, heads, ...parts) {
  const head = h("tr", {}, ...heads.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))));
  return [h("header", {}, h("h3", {}, title)), h("table", {}, h("thead", {}, head), ...parts)];
}

/** @param {boolean | undefined} right */
export function verdictSign(right) {
  const known = right === undefined ? undefined : SIGNS.get(right);
  return (
    known && h("span", { class: classes({ verdict: true, right }), role: "img", "aria-label": known.words }, known.sign)
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} current
 * @param {Map<number, boolean>} verdicts Whether the tree was right after a transaction.
 * @param {{choose: (number: number) => void, take: (text: string, from: string) => void, add: (item: string) => void}} on
 */
export function transactionsTable({ items, transactions, supportWord, certain }, current, verdicts, on) {
  const rows = transactions.map(({ name, cells }, number) => {
    const cell = (/** @type {string} */ text) =>
      text && textButton(text, () => (certain ? on.add(text) : on.take(text, name)), { tabindex: -1 });
    return h(
      "tr",
      { "aria-current": number === current && "true", class: classes({ done: number < current }) },
      h(
        "th",
        { scope: "row" },
        textButton(name, () => on.choose(number), { tabindex: -1 }),
      ),
      ...cells.map((text) => h("td", {}, cell(text))),
      h("td", {}, verdictSign(verdicts.get(number))),
    );
  });
  const sums = items.map(({ support }) => h("td", {}, support));
  const foot = h("tr", {}, h("th", { scope: "row", title: `Each item’s ${supportWord}` }, "sum"), ...sums, h("td"));
  return table(
    "Transactions",
    ["", ...items.map(({ name }) => name), ""],
    h("tbody", {}, ...rows),
    h("tfoot", {}, foot),
  );
}

/**
 * A header table, or the candidates.
 * @param {Editor} editor
 * @param {Marked | undefined} marked
 * @param {{choose: (row: number) => void, decide: (row: number, kept: boolean) => void}} on
 */
export function rowsTable({ task, rows, sheet, state }, marked, on) {
  const [listing, pruning] = [task.key === "candidates", task.key === "pruning"];
  /** @param {string[]} one @param {string[]} other */
  const same = (one, other) =>
    one.length > 0 && one.length === other.length && one.every((item) => other.includes(item));
  /** @param {Row} row @param {number} index -1 for one that the student lacks. */
  const line = ({ items, value, kept }, index) => {
    const note = marked?.rows.find((other) => same(items, other.items));
    const name = listing ? `{${[sheet.projected, ...(items.length ? items : ["…"])].join(",")}}` : items[0];
    const [text, lacking] = [shown(value), index < 0];
    const written = note?.should
      ? [h("del", {}, text), h("ins", {}, note.should)]
      : [text || (items.length ? "?" : "")];
    const choose = () => lacking || on.choose(index);
    /** @param {string} label @param {boolean} keeps */
    const decision = (label, keeps) =>
      textButton(label, () => on.decide(index, keeps), {
        tabindex: -1,
        class: keeps ? "keeps" : "prunes",
        "aria-pressed": String(kept === keeps),
        "aria-label": `${label} ${name}`,
      });
    return h(
      "tr",
      {
        "aria-current": index === state.cursor.row && "true",
        "data-state": note?.state,
        class: classes({ pruned: kept === false }),
      },
      h("th", { scope: "row" }, textButton(name, choose, { tabindex: -1 })),
      h("td", { class: classes({ written: true, blank: !text }), onclick: choose }, ...written),
      pruning && h("td", { class: "decision" }, decision("Keep", true), decision("Prune", false)),
      h(
        "td",
        {},
        faultBadge(marked, (fault) => same(items, fault.items)) || (note?.state === "right" && verdictSign(true)),
      ),
    );
  };
  const lacking = (marked?.rows ?? []).filter((note) => !rows.some((row) => same(row.items, note.items)));
  const lines = [...rows.map(line), ...lacking.map(({ items }) => line({ items, value: null }, -1))];
  const heads = [listing ? "itemset" : "item", task.value, ...(pruning ? [""] : []), ""];
  return table(task.table ?? "", heads, h("tbody", {}, ...lines));
}
