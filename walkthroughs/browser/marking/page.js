// Mark homework. The files go to Python in one call, so the limit on a call's size bounds them all together.

import { h } from "../common/dom.js";
import { button, field, message } from "../common/forms.js";
import { filePicker } from "../data/files.js";
import { messageOf } from "../host/host.js";

/** @typedef {{summary: string, tables: Record<string, string[][]>, zip: {name: string, base64: string} | null}} Marks */

export const styles = ["marking/page.css"];
const KEPT = "marking";

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 */
export function mount(element, host) {
  /** @type {File[]} */
  let files = [];
  const outcome = h("div", { class: "marks" });
  const link = h("input", { type: "text", value: host.address.get("link"), oninput: () => attempt(mark) });
  const picker = filePicker((file) =>
    attempt(async () => {
      link.value = host.href("practice", { homework: await host.call("homework.read", {}, { file }) });
      await mark();
    }),
  );
  const assignment = [field("The assignment’s link", link), button("Or its file…", () => picker.click()), picker];
  const handIns = [
    ...chooser("The zip from Moodle or Canvas, or the files…", { multiple: true }),
    ...chooser("Or a folder…", { webkitdirectory: true }),
  ];
  element.append(
    h("p", {}, "Marking gives a gradebook, feedback for each student, and the class’s commonest mistakes."),
    h("div", { class: "toolbar" }, ...assignment),
    h("div", { class: "toolbar" }, h("span", { class: "muted" }, "The hand-ins"), ...handIns),
    outcome,
  );
  const kept = host.tab.get(KEPT);
  if (kept?.word === link.value.trim()) show(kept.marks);
  else attempt(mark);

  /** @param {string} label @param {Record<string, boolean>} kind */
  function chooser(label, kind) {
    const input = h("input", { type: "file", hidden: true, ...kind });
    input.addEventListener("change", () => {
      files = [...(input.files ?? [])];
      // So that a newer download of the same name counts too.
      input.value = "";
      attempt(mark);
    });
    return [button(label, () => input.click()), input];
  }

  /** @param {() => Promise<void>} work */
  function attempt(work) {
    host.drop(KEPT);
    host.tab.set(KEPT, null);
    work().catch((error) => outcome.replaceChildren(message(messageOf(error), "error")));
  }

  async function mark() {
    const word = link.value.trim();
    host.address.update({ link: word || null });
    outcome.replaceChildren(files.length ? message(word ? "Marking…" : "Now give the assignment.") : "");
    if (!word) return;
    const { title } = await host.call("homework.describe", { word }, { latest: KEPT });
    if (!files.length) return outcome.replaceChildren(message(`Now choose the hand-ins of “${title}”.`));
    const sizes = files.map((file) => [file.webkitRelativePath || file.name, file.size]);
    const marks = await host.call("homework.mark", { word, sizes }, { latest: KEPT, file: new Blob(files) });
    host.tab.set(KEPT, { version: 1, word, marks });
    show(marks);
  }

  /** @param {Marks} marks */
  function show({ summary, tables, zip }) {
    const bytes = (/** @type {string} */ base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const save = zip && (() => host.save(zip.name, new Blob([bytes(zip.base64)])));
    outcome.replaceChildren(
      message(summary, save ? "note" : "error"),
      save ? button("Download the gradebook and feedback", save, { class: "primary" }) : "",
      ...Object.entries(tables).map(([title, [heads, ...rows]]) => (rows.length ? table(title, heads, rows) : "")),
    );
  }
}

/** @param {string} title @param {string[]} heads @param {string[][]} rows */
function table(title, heads, rows) {
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  const lines = rows.map((row) => h("tr", {}, ...row.map((text) => h("td", {}, text))));
  return h("div", { class: "listed", tabindex: 0 }, h("table", {}, h("caption", {}, title), head, ...lines));
}
