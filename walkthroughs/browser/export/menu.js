// The Export menu of Step through. The form is read at the click, so what was typed last is what counts.

import { h } from "../common/dom.js";
import { button, dropdown, field, menu, message, segmented, setOptions } from "../common/forms.js";
import { messageOf } from "../host/host.js";

/** @typedef {import("../host/host.js").Host} Host */
/** @typedef {{ view: object, step: number, steps: number }} Current */
/** @typedef {"slides" | "step" | "tree" | "player"} Kind */

export const styles = ["export/menu.css"];

/** @type {Record<Kind, { label: string, about: string, formats: Record<string, string> }>} */
const KINDS = {
  slides: {
    label: "Slides",
    about: "16:9 slides, each with its trees, header table and caption.",
    formats: { pdf: "PDF", pptx: "PowerPoint, to edit" },
  },
  step: {
    label: "One step",
    about: "One step as a figure, with its tables and caption.",
    formats: { svg: "SVG", png: "PNG", tex: "LaTeX", dot: "Graphviz DOT" },
  },
  tree: {
    label: "Tree alone",
    about: "A step’s tree with no caption, tables or highlights, for a paper or an exam.",
    formats: { svg: "SVG", pdf: "PDF", png: "PNG", tex: "LaTeX" },
  },
  player: {
    label: "Player",
    about: "The whole player, with predict mode, in one file that needs no network.",
    formats: { html: "HTML" },
  },
};

/**
 * @param {Host} host
 * @param {() => Current | null} current What the page shows, or null while it shows no walkthrough.
 */
export function exportMenu(host, current) {
  /** @type {Kind} */
  let kind = "slides";
  /** @type {AbortController | null} */
  let making = null;
  let asked = 0;

  const [step, first, last] = [numberBox(), numberBox(), numberBox()];
  const [openHere, errata] = [checkBox(), checkBox()];
  const format = menu("Format", [], "", refresh);
  const stops = [
    { value: "stops", label: "transaction or projection" },
    { value: "steps", label: "step" },
  ];
  const each = menu("A slide for each", stops, "stops", refresh);
  const [about, openAt, here] = [h("p", { class: "muted" }), h("span"), h("span", { class: "muted" })];
  const rows = {
    format: field("Format", format),
    each: field("A slide for each", each),
    range: h("div", { class: "toolbar" }, field("From step", first), field("to step", last), here),
    step: field("Step", step),
    openHere: h("label", { class: "field" }, openHere, openAt),
    errata: h("label", { class: "field", hidden: true }, errata, "With the notes on errors in the sources"),
  };
  const notes = h("div", { class: "notices" });
  const download = button("Download", save, { class: "primary" });
  const cancel = button("Cancel", () => making?.abort(), { hidden: true });
  const kinds = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));
  const form = h(
    "div",
    { class: "export", onkeydown: saveOnEnter },
    segmented("What to export", kinds, kind, chooseKind),
    about,
    ...Object.values(rows),
    h("div", { class: "toolbar" }, download, cancel),
    notes,
  );
  const element = dropdown("Export", form);
  element.addEventListener("toggle", () => element.open && opened());
  return element;

  function numberBox() {
    return h("input", { type: "number", min: 1, max: 1e9, inputmode: "numeric", oninput: refresh });
  }

  function checkBox() {
    return h("input", { type: "checkbox", onchange: refresh });
  }

  /** @param {KeyboardEvent} event */
  function saveOnEnter({ key, target }) {
    if (key === "Enter" && target instanceof HTMLInputElement) download.click();
  }

  function opened() {
    const now = current();
    if (now) {
      step.value = String(now.step);
      here.textContent = `You are at ${now.step}.`;
      openAt.textContent = `Open at step ${now.step}`;
      [first.placeholder, last.placeholder] = ["1", String(now.steps)];
    }
    chooseKind(kind);
  }

  /** @param {string} chosen */
  function chooseKind(chosen) {
    kind = /** @type {Kind} */ (chosen);
    const options = Object.entries(KINDS[kind].formats).map(([value, label]) => ({ value, label }));
    const kept = options.find(({ value }) => value === format.value) ?? options[0];
    setOptions(format, options, kept?.value ?? "");
    about.textContent = KINDS[kind].about;
    rows.format.hidden = kind === "player";
    rows.openHere.hidden = kind !== "player";
    rows.each.hidden = rows.range.hidden = kind !== "slides";
    rows.step.hidden = kind !== "step" && kind !== "tree";
    refresh();
  }

  /** The arguments of both calls, as the form stands. */
  function request() {
    const now = current();
    if (!now) throw new Error("There is no walkthrough to export yet.");
    // The settings may be ahead of the player, which is still loading them.
    const view = { ...now.view, settings: host.workspace.settings };
    const choice = { to: format.value, errata: errata.checked, treeOnly: kind === "tree" };
    if (kind === "slides")
      return { view, choice: { ...choice, range: [typed(first), typed(last)], stops: each.value === "stops" } };
    const opening = openHere.checked ? now.step : 1;
    return { view, choice: { ...choice, step: kind === "player" ? opening : (typed(step) ?? now.step) } };
  }

  /** @param {HTMLInputElement} box */
  function typed(box) {
    if (!box.validity.valid) throw new Error("A step is a whole number from 1.");
    return box.value ? box.valueAsNumber : null;
  }

  async function refresh() {
    const mine = ++asked;
    if (!making) download.textContent = "Download";
    try {
      const plan = await host.call("export.plan", request(), { latest: "export" });
      if (mine !== asked) return;
      if (!making) download.textContent = `Download ${plan.what}`;
      rows.errata.hidden = !plan.errata || kind === "tree" || kind === "player";
      notes.replaceChildren(...plan.notes.map((/** @type {string} */ note) => message(note)));
    } catch (error) {
      if (mine === asked) showError(error);
    }
  }

  async function save() {
    making = new AbortController();
    download.textContent = "Making the file…";
    cancel.hidden = false;
    let failure = null;
    try {
      await host.download("export.file", request(), { signal: making.signal });
    } catch (error) {
      if (!making.signal.aborted) failure = error;
    }
    making = null;
    cancel.hidden = true;
    download.textContent = "Download";
    if (failure) showError(failure);
    else refresh();
  }

  /** @param {unknown} error */
  function showError(error) {
    notes.replaceChildren(message(messageOf(error), "error"));
  }
}
