// Form controls that know nothing of the workspace. Their looks are in common.css.

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {{ value: string, label: string, group?: string }} Option */

/** @type {WeakMap<HTMLSelectElement, string>} */
const shownOptions = new WeakMap();

/**
 * @param {string} label
 * @param {Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function menu(label, options, value, onChange) {
  let byPointer = false;
  const select = h("select", {
    "aria-label": label,
    title: label,
    onpointerdown: () => (byPointer = true),
    onblur: () => (byPointer = false),
    onchange() {
      const chosen = select.value;
      // With the focus, it would take the Space that is meant for the player.
      if (byPointer) select.blur();
      onChange(chosen);
    },
  });
  setOptions(select, options, value);
  return select;
}

/**
 * Options that are right already stay untouched, so an open menu stays open.
 * @param {HTMLSelectElement} select
 * @param {Option[]} options
 * @param {string} value
 */
export function setOptions(select, options, value) {
  const key = JSON.stringify(options);
  if (shownOptions.get(select) !== key) {
    shownOptions.set(select, key);
    select.replaceChildren();
    /** @type {HTMLElement} */
    let parent = select;
    for (const { value, label, group = null } of options) {
      if (parent.getAttribute("label") !== group)
        parent = group ? select.appendChild(h("optgroup", { label: group })) : select;
      parent.append(h("option", { value }, label));
    }
  }
  if (select.value !== value) select.value = value;
}

let radioGroups = 0;

/**
 * @param {string} label
 * @param {Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function segmented(label, options, value, onChange) {
  const name = `segmented-${radioGroups++}`;
  const choices = options.map((option) => {
    const attributes = { type: "radio", name, value: option.value, checked: option.value === value };
    return h(
      "label",
      {},
      h("input", { ...attributes, onchange: () => onChange(option.value) }),
      h("span", {}, option.label),
    );
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, ...choices);
}

/**
 * A double click acts once. If `onClick` gives a promise, the button is busy until that settles.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    if (event.detail > 1 || element.hasAttribute("aria-busy")) return;
    const done = onClick(event);
    if (!(done instanceof Promise)) return;
    element.setAttribute("aria-busy", "true");
    await done.finally(() => element.removeAttribute("aria-busy"));
  }
  const element = h("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

/**
 * A button with a panel under it. It fires "toggle", and its `open` can be read and set.
 * @param {string} label
 * @param {Child[]} content
 */
export function dropdown(label, ...content) {
  const panel = h("div", { class: "card-panel", role: "group", "aria-label": label, hidden: true }, ...content);
  const opener = button(label, () => show(panel.hidden), { "aria-expanded": "false" });
  const element = h("div", { class: "dropdown" }, opener, panel);
  let whileOpen = new AbortController();

  /** @param {boolean} open */
  function show(open) {
    if (open !== panel.hidden) return;
    panel.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    whileOpen.abort();
    if (open) listen();
    element.dispatchEvent(new Event("toggle"));
    if (open) keepOnScreen(panel);
  }

  function listen() {
    whileOpen = new AbortController();
    const options = { capture: true, signal: whileOpen.signal };
    /** @param {Event} event */
    const leave = (event) => event.composedPath().includes(element) || show(false);
    addEventListener("pointerdown", leave, options);
    addEventListener("focusin", leave, options);
    element.getRootNode().addEventListener("focusin", leave, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), options);
  }

  function close() {
    if (element.matches(":focus-within")) opener.focus();
    show(false);
  }

  Object.defineProperty(element, "open", { get: () => !panel.hidden, set: show });
  return /** @type {HTMLDivElement & { open: boolean }} */ (element);
}

/** @param {HTMLElement} panel */
function keepOnScreen(panel) {
  const margin = 8;
  panel.style.left = "0";
  const { left, right } = panel.getBoundingClientRect();
  panel.style.left = `${Math.max(margin - left, Math.min(0, document.documentElement.clientWidth - margin - right))}px`;
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return h("label", { class: "field" }, h("span", {}, label), ...controls);
}

/**
 * @param {Child} text
 * @param {"note" | "error"} kind
 * @param {Child[]} actions
 */
export function message(text, kind = "note", ...actions) {
  const role = kind === "error" ? "alert" : "status";
  return h("div", { class: kind === "error" ? "message error" : "message", role }, h("span", {}, text), ...actions);
}

/**
 * Browsers give no clipboard to a page that another machine serves over plain HTTP, so show the link too.
 * @param {string} url
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyLink(url) {
  try {
    await navigator.clipboard.writeText(url);
    return true;
  } catch {
    return false;
  }
}
