// The editable grid: a row for each transaction and a column for each item, and a spare one of each.

import { h, iconButton } from "../common/dom.js";

/** @typedef {import("../workspace/tables.js").Grid} Grid */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class GridView {
  /** @type {Grid} */
  #grid = { items: [], ids: null, rows: [] };
  #drawn = "";
  #table = h("table", { "aria-label": "The probability of each item in each transaction" });
  #onEdit;

  /**
   * @param {(grid: Grid) => void} onEdit
   * @param {(text: string) => void} onPaste For a paste of more than one cell.
   */
  constructor(onEdit, onPaste) {
    this.#onEdit = onEdit;
    this.element = h(
      "fieldset",
      {
        class: "grid",
        oninput: ({ target }) => this.#onInput(target),
        onchange: ({ target }) => this.#onName(target),
        onfocusin: ({ target }) => target.select?.(),
        onkeydown: (event) => this.#onKey(event),
        onpaste(event) {
          const text = event.clipboardData.getData("text");
          if (!/[\t\n]/.test(text.trim())) return;
          event.preventDefault();
          onPaste(text);
        },
      },
      this.#table,
    );
  }

  /** @param {Grid} grid */
  show(grid) {
    if (JSON.stringify(grid) === this.#drawn) return;
    this.#drawn = JSON.stringify(grid);
    this.#grid = structuredClone(grid);
    const names = [...grid.items, null].map((_, column) => this.#nameCell(column));
    const rows = [...grid.rows, null].map((_, row) => this.#row(row));
    this.#table.replaceChildren(h("thead", {}, h("tr", {}, h("td"), ...names)), h("tbody", {}, ...rows));
  }

  /** @param {number} row */
  #label(row) {
    return this.#grid.ids?.[row] || `t${row + 1}`;
  }

  /** @param {number} column */
  #nameCell(column) {
    const name = this.#grid.items[column];
    const attributes =
      name === undefined
        ? { placeholder: "+ item", "aria-label": "Add an item" }
        : { "aria-label": `Name of item ${column + 1}` };
    const width = `width: ${Math.min(20, Math.max(name === undefined ? 8 : 6, (name?.length ?? 0) + 2))}ch`;
    return h("th", { scope: "col", style: width }, textInput(name ?? "", { ...attributes, style: width }));
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #cell(row, column) {
    const item = this.#grid.items[column];
    if (item === undefined) return h("td", { class: "spare" });
    const attributes = { "aria-label": `${item} in ${this.#label(row)}`, inputmode: "decimal" };
    return h("td", {}, textInput(this.#grid.rows[row]?.[column] ?? "", attributes));
  }

  /** @param {number} row */
  #row(row) {
    const cells = [...this.#grid.items, null].map((_, column) => this.#cell(row, column));
    return h("tr", {}, this.#rowHead(row), ...cells);
  }

  /** @param {number} row */
  #rowHead(row) {
    if (row === this.#grid.rows.length) return h("th", { scope: "row", title: "A new transaction" }, "+");
    const remove = ({ detail = 1 }) => detail > 1 || this.#removeRow(row);
    const button = iconButton(`Remove ${this.#label(row)}`, "M6 6l8 8M14 6l-8 8", remove, { tabindex: -1 });
    return h("th", { scope: "row" }, h("span", {}, this.#label(row)), button);
  }

  /** @param {number} row */
  #removeRow(row) {
    const grid = structuredClone(this.#grid);
    grid.rows.splice(row, 1);
    grid.ids?.splice(row, 1);
    this.show(grid);
    this.#commit();
  }

  /**
   * The row of names is -1.
   * @param {Element} input
   */
  #positionOf(input) {
    const cell = /** @type {HTMLTableCellElement} */ (input.parentElement);
    return [/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex - 1, cell.cellIndex - 1];
  }

  // New rows and columns are added in place, since drawing all anew would take the focus, or the click that is under way.
  /** @param {HTMLInputElement} input */
  #onInput(input) {
    const [row, column] = this.#positionOf(input);
    const { items, ids, rows } = this.#grid;
    if (row < 0) return input.setCustomValidity("");
    if (row === rows.length) {
      rows.push(items.map(() => ""));
      ids?.push("");
      this.#table.rows[row + 1].cells[0].replaceWith(this.#rowHead(row));
      this.#table.tBodies[0].append(this.#row(row + 1));
    }
    rows[row][column] = input.value;
    this.#commit();
  }

  /** @param {HTMLInputElement} input */
  #onName(input) {
    const [row, column] = this.#positionOf(input);
    const { items, rows } = this.#grid;
    const name = input.value.trim();
    if (row >= 0 || name === (items[column] ?? "")) return;
    if (items.includes(name)) {
      input.setCustomValidity(`The grid already has ${name}.`);
      input.reportValidity();
      return;
    }
    if (!name) {
      input.value = items[column];
      return;
    }
    const isNew = column === items.length;
    items[column] = name;
    input.setAttribute("aria-label", `Name of item ${column + 1}`);
    if (isNew) {
      for (const cells of rows) cells.push("");
      this.#table.rows[0].append(this.#nameCell(column + 1));
    }
    for (const [row, line] of [...this.#table.tBodies[0].rows].entries()) {
      if (isNew) line.cells[column + 1].before(this.#cell(row, column));
      else line.cells[column + 1].firstElementChild?.setAttribute("aria-label", `${name} in ${this.#label(row)}`);
    }
    this.#commit();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [input, move] = [event.target, MOVES[event.key]];
    if (!move || !(input instanceof HTMLInputElement) || event.isComposing || event.shiftKey) return;
    const [down, right] = move;
    if (right < 0 ? input.selectionStart !== 0 : right > 0 && input.selectionEnd !== input.value.length) return;
    event.preventDefault();
    this.#onName(input);
    const [row, column] = this.#positionOf(input);
    this.#table.rows[row + 1 + down]?.cells[column + 1 + right]?.querySelector("input")?.focus();
  }

  #commit() {
    this.#drawn = JSON.stringify(this.#grid);
    this.#onEdit(structuredClone(this.#grid));
  }
}

/**
 * @param {string} value
 * @param {import("../common/dom.js").Attributes} attributes
 */
function textInput(value, attributes) {
  return h("input", {
    type: "text",
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
}
