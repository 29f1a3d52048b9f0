// Naming and removing the recent tables, and forgetting all that this browser keeps.

import { h, iconButton } from "../common/dom.js";
import { button, dropdown } from "../common/forms.js";
import { HOMEWORK } from "../host/storage.js";

const FORGETTING =
  "This removes your tables, settings, scores and practice trees from this browser and the server, for good. " +
  "The browser’s own history still holds the addresses that you visited, and small tables in them.";
const HOMEWORK_TOO =
  " Remove the homework in this browser too, handed in or not. Otherwise it opens again with its link and student id.";

/** @param {import("../host/host.js").Host} host */
export function recentMenu(host) {
  const { workspace } = host;
  const content = h("div", { class: "recent" });
  const element = dropdown("My tables", content);

  /** @param {import("../workspace/tables.js").Table} table */
  function line(table) {
    /** @type {HTMLInputElement} */
    const name = h("input", {
      type: "text",
      value: table.name,
      maxlength: 80,
      "aria-label": `Name of ${table.name}`,
      oninput: () => name.value.trim() && workspace.rename(table.id, name.value.trim()),
    });
    /** @param {MouseEvent} event */
    function remove({ detail }) {
      if (detail > 1) return;
      workspace.remove(workspace.tables.get(table.id) ?? table);
      list();
    }
    return h("li", {}, name, iconButton(`Remove ${table.name}`, "M6 6l8 8M14 6l-8 8", remove, { class: "icon quiet" }));
  }

  function list() {
    const tables = workspace.tables.all();
    const about = tables.length
      ? "They stay in this browser, and the data menu opens them. Type to rename one."
      : "Tables that you enter stay in this browser.";
    content.replaceChildren(
      h("p", { class: "muted" }, about),
      h("ul", {}, ...tables.map(line)),
      button("Forget my data…", confirm),
    );
  }

  function confirm() {
    const keep = button("Keep it", list);
    const homework = h("input", { type: "checkbox" });
    const choice = h("label", { hidden: !host.storage.keys(HOMEWORK).length }, homework, HOMEWORK_TOO);
    const forget = button("Forget it", () => host.forget({ homework: homework.checked }), { class: "danger" });
    content.replaceChildren(h("p", {}, FORGETTING), choice, h("div", { class: "toolbar" }, forget, keep));
    keep.focus();
  }

  element.addEventListener("toggle", list);
  return element;
}
