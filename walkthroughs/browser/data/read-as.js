// What was read, and the Read as panel: the first rows as they stand, a role for each column, and the transactions they give.

import { h } from "../common/dom.js";
import { button, field, menu, message } from "../common/forms.js";

/** @typedef {import("../host/host.js").Host} Host */
/** @typedef {{ format?: string, header?: boolean, roles?: string[], sheet?: string, certain?: boolean, withoutLast?: boolean }} Choices */
/**
 * What `ufpm_core.formats.preview` says of one reading.
 * @typedef {object} Panel
 * @property {string[][]} rows
 * @property {{ heading: string, role: string }[]} columns
 * @property {string | null} format
 * @property {boolean | null} header
 * @property {boolean} [withoutLast] The last cell of each row is ignored.
 * @property {string[]} sheets
 * @property {string | null} sheet
 * @property {{ id: string, text: string }[]} transactions
 * @property {{ title: string, outcome: string, works: boolean, options: Choices }[]} readings
 * @property {Record<string, string>} formats
 * @property {Record<string, string>} roles
 */

/**
 * @param {Host} host
 * @param {boolean} always False to say nothing of data that was not read here.
 */
export function readingReport(host, always) {
  const { workspace } = host;
  const line = h("div", { class: "report-line" });
  const sheet = h("section", { class: "read-as card-panel", "aria-label": "Read as", hidden: true });
  const element = h("div", { class: "report" }, line, sheet);
  const opener = button("Read as", () => open(sheet.hidden), { "aria-expanded": "false" });
  let drawn = "";
  let tableId = workspace.table?.id;
  /** @type {boolean | undefined} Until the visitor has opened, closed or used it, the panel shows while it has a question. */
  let wanted;

  /** @param {boolean | undefined} isOpen */
  function open(isOpen) {
    wanted = isOpen;
    const { table } = workspace;
    const wasHidden = sheet.hidden;
    sheet.hidden = opener.hidden || !(wanted ?? table?.panel?.readings.length);
    opener.setAttribute("aria-expanded", String(!sheet.hidden));
    // Never while the visitor types.
    if (wasHidden && !sheet.hidden && (wanted || workspace.source?.file)) element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Choices} choices */
  function choose(choices) {
    wanted = true;
    workspace.readAs(choices);
  }

  function draw() {
    const { table, source, isReading } = workspace;
    if (table?.id !== tableId) [tableId, wanted] = [table?.id, undefined];
    opener.hidden = !source || !table?.panel;
    sheet.toggleAttribute("data-stale", isReading);
    const said = report(host, always);
    const state = JSON.stringify([said, isReading || [table?.panel, table?.choices]]);
    if (state !== drawn) {
      drawn = state;
      if (said !== undefined) line.replaceChildren(...(said ? [reportMessage(host, said), opener] : []));
      if (!isReading && table?.panel) redraw(sheet, panelParts(table.panel, table.choices ?? {}, choose));
    }
    open(wanted);
  }

  draw();
  workspace.onUpdate(draw);
  return element;
}

/** @typedef {{ text: string, kind: "note" | "error", cancels?: boolean }} Report */

/**
 * @param {Host} host
 * @param {boolean} always
 * @returns {Report | null | undefined} Undefined leaves the last one up, so that nothing flickers during typing.
 */
function report({ workspace: { table, facts, source } }, always) {
  if (table?.status === "waiting") {
    return source?.file ? { text: `Reading ${table.name}…`, kind: "note", cancels: true } : undefined;
  }
  if (table?.status === "bad") {
    if (table.text?.trim() === "" && !table.grid)
      return { text: "Type, paste or upload some transactions.", kind: "note" };
    const text = `${table.file ? `${table.name}: ` : ""}${table.report} Until then, the results are those of the data before.`;
    return { text, kind: "error" };
  }
  if (facts?.expired) return always ? { text: facts.expired, kind: "error" } : null;
  if (table?.report && (always || table.file)) return { text: table.report, kind: "note" };
  if (!always) return null;
  return facts?.size ? { text: `${facts.size}. Change a probability to see its effect.`, kind: "note" } : undefined;
}

/**
 * @param {Host} host
 * @param {Report} report
 */
function reportMessage({ workspace }, { text, kind, cancels }) {
  return message(text, kind, cancels && button("Cancel", () => workspace.cancelReading()));
}

/**
 * @param {Panel} panel
 * @param {Choices} choices
 * @param {(choices: Choices) => void} replaceChoices
 */
function panelParts(panel, choices, replaceChoices) {
  /** @param {Choices} chosen */
  const choose = (chosen) => replaceChoices({ sheet: choices.sheet, ...chosen });
  /** @type {HTMLSelectElement[]} */
  const roles = panel.columns.map(({ heading, role }, column) =>
    menu(`Role of ${heading || `column ${column + 1}`}`, optionsOf(panel.roles), role, (chosen) => {
      // Any table can have ids and ignored columns. The other roles decide its format.
      const format = chosen === "id" || chosen === "ignore" ? choices.format : undefined;
      choose({ ...choices, format, header: panel.header ?? undefined, roles: roles.map(({ value }) => value) });
    }),
  );
  const readings = panel.readings.map(({ title, outcome, works, options }) =>
    button(h("span", {}, h("b", {}, `As ${title}`), h("span", { class: "muted" }, outcome)), () => choose(options), {
      class: works ? "reading" : "reading fails",
    }),
  );
  const format = (!readings.length && panel.format) || "";
  const formats = [...(format ? [] : [{ value: "", label: "choose…" }]), ...optionsOf(panel.formats)];
  const sheets = panel.sheets.map((name) => ({ value: name, label: name }));
  const isTable = panel.columns.length > 0;
  const settings = h(
    "div",
    { class: "toolbar" },
    sheets.length > 1 &&
      field(
        "Sheet",
        menu("Sheet", sheets, panel.sheet ?? "", (sheet) => choose({ sheet })),
      ),
    field(
      "Format",
      menu("Format", formats, format, (format) => choose({ format })),
    ),
    isTable && checkbox("The first row is a header", Boolean(panel.header), (header) => choose({ ...choices, header })),
    checkbox("Every item is certain", Boolean(choices.certain), (certain) => choose({ ...choices, certain })),
    h("span", { class: "spacer" }),
    Object.values(choices).some((choice) => choice !== undefined) &&
      button("Clear my choices", () => replaceChoices({}), { class: "quiet" }),
  );
  const result = panel.transactions.length
    ? transactionList(panel.transactions)
    : h("p", { class: "muted" }, "None, until the table can be read.");
  return [
    ...(readings.length ? [h("div", { class: "readings" }, ...readings)] : []),
    settings,
    h(
      "div",
      { class: "sides" },
      h("div", {}, h("h3", {}, "The first rows, as they stand"), scrolling("The first rows", rowsTable(panel, roles))),
      h("div", {}, h("h3", {}, "The transactions that they give"), scrolling("The transactions", result)),
    ),
  ];
}

/**
 * @param {Panel} panel
 * @param {HTMLElement[]} roles
 */
function rowsTable({ columns, rows, header, withoutLast }, roles) {
  /** @param {number} column */
  const role = (column) => ({ "data-role": columns[column]?.role });
  const head = [
    columns.length > 0 && h("tr", {}, ...roles.map((select) => h("td", {}, select))),
    header && h("tr", {}, ...columns.map(({ heading }, column) => h("th", role(column), heading))),
  ];
  const lines = rows.map((cells) => {
    const last = withoutLast ? cells.findLastIndex(Boolean) : -1;
    const padded = columns.length ? columns.map((_, at) => cells[at]) : cells;
    return h("tr", {}, ...padded.map((cell, at) => h("td", at === last ? { "data-role": "ignore" } : role(at), cell)));
  });
  return h("table", { class: "rows" }, h("thead", {}, ...head), h("tbody", {}, ...lines));
}

/** @param {{ id: string, text: string }[]} transactions */
export function transactionList(transactions) {
  const lines = transactions.map(({ id, text }) => h("tr", {}, h("th", { scope: "row" }, id), h("td", {}, text)));
  return h("table", { class: "transactions" }, h("tbody", {}, ...lines));
}

/**
 * @param {string} label
 * @param {Element} [content]
 */
export function scrolling(label, content) {
  return h("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": label }, content);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
function checkbox(label, checked, onChange) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, "aria-label": label, onchange: () => onChange(box.checked) });
  return h("label", { class: "field" }, box, label);
}

/** @param {Record<string, string>} labels */
function optionsOf(labels) {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

/**
 * New content, with the focus and the scrolling as they were.
 * @param {HTMLElement} element
 * @param {Element[]} parts
 */
function redraw(element, parts) {
  const focused = element.querySelector(":focus")?.getAttribute("aria-label");
  const scrolled = element.querySelector(".sheet")?.scrollLeft ?? 0;
  element.replaceChildren(...parts);
  element.querySelector(".sheet")?.scrollTo(scrolled, 0);
  const again = [...element.querySelectorAll("[aria-label]")].find(
    (part) => part.getAttribute("aria-label") === focused,
  );
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
