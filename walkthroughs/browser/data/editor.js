// The text box and the grid. Each keystroke goes straight into the workspace, so no click can overtake it.

import { h } from "../common/dom.js";
import { messageOf } from "../host/host.js";
import { GridView } from "./grid.js";
import { transactionList } from "./read-as.js";

/**
 * What `data.show` gives for the word `data`.
 * @typedef {object} Shown
 * @property {string} data
 * @property {string | null} [text]
 * @property {import("../workspace/tables.js").Grid} [grid]
 * @property {{ id: string, text: string }[]} [first]
 */

const HINT = "One transaction on each line, such as\na:0.5 b:0.4\nor paste a table, or drop a file.";
const TOO_LARGE = "This data is too large to show here.\nWhat you type becomes a new table.";

export class Editor {
  /** @type {Shown | null} */
  #shown = null;
  #asked = "";
  #replaces = false;
  #gridTitle = h("h2");
  #gridBody = h("div", { class: "sheet" });
  #host;
  /** @type {HTMLTextAreaElement} */
  #box;
  #grid;

  /** @param {import("../host/host.js").Host} host */
  constructor(host) {
    const { workspace } = host;
    this.#host = host;
    /** @type {HTMLTextAreaElement} */
    const box = (this.#box = h("textarea", {
      "aria-label": "Transactions",
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      // To overwrite most of a table is to start another, and the first stays among the recent ones.
      onbeforeinput: () => (this.#replaces = 2 * (box.selectionEnd - box.selectionStart) >= box.value.length),
      oninput: () => {
        workspace.edit({ text: box.value }, this.#replaces);
        this.#replaces = false;
      },
    }));
    this.#grid = new GridView(
      (grid) => workspace.edit({ grid }),
      (text) => workspace.edit({ text }, true),
    );
    this.textPane = h("section", { class: "text-pane" }, h("h2", {}, "Type or paste"), box);
    this.gridPane = h("section", { class: "grid-pane" }, this.#gridTitle, this.#gridBody);
    workspace.onUpdate(() => this.#draw());
    // Data that the server had lost may be back under the same word.
    workspace.onChange(() => this.#shown?.text === undefined && this.#ask());
    this.#draw();
  }

  selectText() {
    this.#box.focus();
    this.#box.select();
  }

  async #ask() {
    const { data } = this.#host.workspace.settings;
    this.#asked = data;
    // The report under the panes says what is wrong with the data.
    const shown = await this.#host
      .call("data.show", { data }, { latest: "show" })
      .catch((error) => void messageOf(error));
    this.#shown = { data, ...shown };
    this.#draw();
  }

  #draw() {
    const { table, settings, isReading, hasDraft } = this.#host.workspace;
    if (this.#asked !== settings.data) this.#ask();
    const shown = this.#shown?.data === settings.data ? this.#shown : null;
    const isFile = hasDraft && !table?.grid;
    this.#drawText(table?.text ?? (isFile ? "" : (shown?.text ?? "")));
    this.#box.placeholder = shown?.text === null ? TOO_LARGE : HINT;
    // Each of the two waits while the other is ahead of it, or an edit there would undo the one before.
    this.#box.readOnly = isReading && Boolean(table?.grid);
    const isBehind = !table?.grid && (hasDraft || !shown);
    this.#gridBody.toggleAttribute("data-stale", isBehind);
    this.#grid.element.disabled = isBehind;
    if (!table?.grid && !shown) return;
    const grid = table?.grid ?? shown?.grid;
    this.#gridTitle.textContent = grid ? "Or edit a cell" : "The first transactions";
    if (grid) this.#grid.show(grid);
    const content = grid ? this.#grid.element : transactionList(shown?.first ?? []);
    if (!content.isConnected) this.#gridBody.replaceChildren(content);
  }

  /** @param {string} text */
  #drawText(text) {
    const box = this.#box;
    // A text box spells every line's end as \n.
    if (box.value === text.replace(/\r\n?/g, "\n")) return;
    const wasAllSelected = box.matches(":focus") && box.selectionEnd - box.selectionStart === box.value.length;
    box.value = text;
    if (wasAllSelected) box.select();
  }
}
