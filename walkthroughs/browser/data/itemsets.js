// The frequent itemsets of the current data.

import { h } from "../common/dom.js";
import { button } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { scrolling } from "./read-as.js";

/** @typedef {{ waits?: boolean, title?: string, rows?: { itemset: string, support: string }[], note?: string }} Reply */

/** @param {import("../host/host.js").Host} host */
export function itemsetsPane(host) {
  const { workspace } = host;
  const title = h("h2", {}, "Frequent itemsets");
  const body = scrolling("Frequent itemsets");
  const start = button("Find them at this minsup", () => void find(true), { class: "primary" });

  /** @param {Reply} reply */
  function draw({ waits, title: counted, rows = [], note }) {
    title.textContent = counted ?? "Frequent itemsets";
    const head = h("tr", {}, h("th", {}, "Itemset"), h("th", {}, "Expected support"));
    const lines = rows.map(({ itemset, support }) => h("tr", {}, h("td", {}, itemset), h("td", {}, support)));
    const parts = [
      waits && h("p", {}, start),
      rows.length > 0 && h("table", {}, h("thead", {}, head), h("tbody", {}, ...lines)),
      note && h("p", { class: "muted" }, note),
    ];
    body.replaceChildren(...parts.filter((part) => part instanceof Element));
    body.toggleAttribute("data-stale", workspace.hasDraft);
  }

  function cancel() {
    host.drop("itemsets");
    draw({ waits: true });
  }

  async function find(asked = false) {
    body.toggleAttribute("data-stale", !asked);
    if (asked) body.replaceChildren(h("p", { role: "status" }, "Mining… ", button("Cancel", cancel)));
    const reply = host.call("data.itemsets", { settings: workspace.settings, asked }, { latest: "itemsets" });
    draw(await reply.catch((error) => ({ note: messageOf(error) })));
  }

  workspace.onChange(find);
  workspace.onUpdate(() => workspace.hasDraft && body.toggleAttribute("data-stale", true));
  find();
  return h("section", { class: "itemsets-pane" }, title, body);
}
