// Type, paste, edit or upload the data that every page uses, and see what it gives.

import { algorithmMenu, dataMenu, minsupBox, notices, orderMenu } from "../common/controls.js";
import { h, iconButton } from "../common/dom.js";
import { button } from "../common/forms.js";
import { Walkthrough } from "../steps/walkthrough.js";
import { downloadMenu } from "./downloads.js";
import { Editor } from "./editor.js";
import { acceptDrops, filePicker } from "./files.js";
import { itemsetsPane } from "./itemsets.js";
import { readingReport } from "./read-as.js";
import { recentMenu } from "./recent.js";

/** @typedef {import("../host/host.js").Host} Host */

export const styles = ["player/style.css", "data/read-as.css", "data/page.css"];

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const editor = new Editor(host);
  /** @param {File} file */
  const upload = (file) => host.workspace.upload(file);
  const picker = filePicker(upload);
  acceptDrops(element, upload);
  const toolbar = h(
    "div",
    { class: "toolbar" },
    dataMenu(host, () => editor.selectText()),
    minsupBox(host),
    historyButtons(host),
    h("span", { class: "spacer" }),
    picker,
    button("Upload", () => picker.click(), { title: "Text, CSV, xlsx, JSON, ARFF or Parquet, gzipped or not" }),
    downloadMenu(host),
    recentMenu(host),
  );
  element.append(
    toolbar,
    notices(host, false),
    h("div", { class: "editor" }, editor.textPane, editor.gridPane, itemsetsPane(host), readingReport(host, true)),
    h("div", { class: "toolbar walk" }, h("h2", {}, "Step through it"), algorithmMenu(host), orderMenu(host)),
  );
  const walkthrough = new Walkthrough(element, host);
  return { destroy: () => walkthrough.destroy() };
}

/** @param {Host} host */
function historyButtons({ workspace }) {
  const quiet = { class: "icon quiet" };
  const undo = iconButton(
    "Undo",
    "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
    ({ detail }) => detail > 1 || workspace.step("undo"),
    quiet,
  );
  const redo = iconButton(
    "Redo",
    "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
    ({ detail }) => detail > 1 || workspace.step("redo"),
    quiet,
  );
  function draw() {
    undo.disabled = !workspace.canUndo;
    redo.disabled = !workspace.canRedo;
  }
  draw();
  workspace.onUpdate(draw);
  return h("span", { class: "control" }, undo, redo);
}
