// The two ways to hand over a file.

import { h } from "../common/dom.js";

/**
 * A hidden input; click it to open the browser's dialog.
 * @param {(file: File) => void} take
 */
export function filePicker(take) {
  const input = h("input", {
    type: "file",
    hidden: true,
    onchange() {
      const [file] = input.files ?? [];
      // So that choosing the same file again counts too.
      input.value = "";
      if (file) take(file);
    },
  });
  return input;
}

/**
 * The element has the class `dropping` while a file is over it.
 * @param {HTMLElement} element
 * @param {(file: File) => void} take
 */
export function acceptDrops(element, take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    element.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element.classList.toggle("dropping", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) take(file);
    });
  }
}
