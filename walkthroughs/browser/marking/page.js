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
  /** Those that count, by path, and the assignment that they were chosen for. */
  let chosen = { files: /** @type {Map<string, File>} */ (new Map()), word: "" };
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
  if (kept?.word === link.value.trim()) show(kept.marks, "To add a late hand-in, choose all of them again.");
  else attempt(mark);

  /** @param {string} label @param {Record<string, boolean>} kind */
  function chooser(label, kind) {
    const input = h("input", { type: "file", hidden: true, ...kind });
    input.addEventListener("change", () => {
      const [before, word] = [chosen, link.value.trim()];
      const now = (chosen = { files: new Map([word, ""].includes(before.word) ? before.files : []), word });
      for (const file of input.files ?? []) now.files.set(file.webkitRelativePath || file.name, file);
      // So that a newer download of the same name counts too.
      input.value = "";
      attempt(() =>
        mark().catch((error) => {
          if (chosen === now && error.kind === "LimitError") chosen = before;
          throw error;
        }),
      );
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
    const [word, { files }] = [link.value.trim(), chosen];
    host.address.update({ link: word || null });
    outcome.replaceChildren(files.size ? message(word ? "Marking…" : "Now give the assignment.") : "");
    if (!word) return;
    const { title } = await host.call("homework.describe", { word }, { latest: KEPT });
    if (!files.size) return outcome.replaceChildren(message(`Now choose the hand-ins of “${title}”.`));
    const sizes = [...files].map(([path, file]) => [path, file.size]);
    const marks = await host.call(
      "homework.mark",
      { word, sizes },
      { latest: KEPT, file: new Blob([...files.values()]) },
    );
    host.tab.set(KEPT, { version: 1, word, marks });
    if (marks.zip) chosen.word = word;
    show(marks, "Any further files that you choose are added.");
  }

  /** @param {Marks} marks @param {string} aboutMore */
  function show({ summary, tables, zip }, aboutMore) {
    const bytes = (/** @type {string} */ base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const save = zip && (() => host.save(zip.name, new Blob([bytes(zip.base64)])));
    outcome.replaceChildren(
      save ? message(`${summary} ${aboutMore}`) : message(summary, "error"),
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
