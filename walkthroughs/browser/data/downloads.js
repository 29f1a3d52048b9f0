// The menu of the data and its itemsets as files.

import { h } from "../common/dom.js";
import { button, dropdown, message } from "../common/forms.js";
import { messageOf } from "../host/host.js";

const FILES = [
  {
    title: "The data",
    call: "data.data_file",
    formats: { native: "Native text", wide: "Wide CSV", long: "Long CSV", spmf: "SPMF text", pami: "PAMI text" },
  },
  {
    title: "The frequent itemsets",
    call: "data.itemsets_file",
    formats: { table: "Text table", csv: "CSV", json: "JSON", spmf: "SPMF lines" },
  },
];

/** @param {import("../host/host.js").Host} host */
export function downloadMenu(host) {
  const { workspace } = host;
  const problem = h("div", { class: "notices" });

  /**
   * @param {string} call
   * @param {string} format
   */
  async function download(call, format) {
    problem.replaceChildren();
    await workspace.settled();
    if (workspace.hasDraft)
      return problem.append(message("The table cannot be read as it stands. Mend it first.", "error"));
    await host.download(call, { settings: workspace.settings, format }).then(
      () => (element.open = false),
      (error) => problem.append(message(messageOf(error), "error")),
    );
  }

  const lists = FILES.map(({ title, call, formats }) => {
    const buttons = Object.entries(formats).map(([format, label]) =>
      button(label, () => download(call, format), { class: "quiet" }),
    );
    return h("div", { class: "choices" }, h("h3", {}, title), ...buttons);
  });
  const element = dropdown("Download", h("div", { class: "downloads" }, ...lists), problem);
  element.addEventListener("toggle", () => problem.replaceChildren());
  return element;
}
