// The way in for a large file: a place to drop it, and the Read as panel.

import { h } from "../common/dom.js";
import { button } from "../common/forms.js";
import { acceptDrops, filePicker } from "../data/files.js";
import { readingReport } from "../data/read-as.js";

export const styles = ["data/read-as.css", "upload/page.css"];

/**
 * @param {HTMLElement} element
 * @param {import("../host/host.js").Host} host
 */
export function mount(element, host) {
  /** @param {File} file */
  const upload = (file) => host.workspace.upload(file, true);
  const picker = filePicker(upload);
  const about = h(
    "span",
    { class: "muted" },
    "or drop one here: text, CSV, xlsx, JSON, ARFF or Parquet, gzipped or not",
  );
  const zone = h(
    "div",
    { class: "drop-zone" },
    picker,
    button("Choose a file", () => picker.click()),
    about,
  );
  acceptDrops(element, upload);
  element.append(zone, readingReport(host, false));
}
