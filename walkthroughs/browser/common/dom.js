// Making and changing elements. Text only ever goes in as text, never as markup.

const SVG_TAGS = /** @type {const} */ ([
  "svg",
  "g",
  "path",
  "rect",
  "text",
  "tspan",
  "circle",
  "ellipse",
  "line",
  "polyline",
  "polygon",
  "defs",
  "marker",
  "pattern",
]);

/** @typedef {HTMLElementTagNameMap & Pick<SVGElementTagNameMap, (typeof SVG_TAGS)[number]>} Elements */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A new element. A function is a listener, as in `onclick`. Attributes and children that are false or null are left out.
 * @template {keyof Elements} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.some((name) => name === tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return /** @type {Elements[Tag]} */ (element);
}

/**
 * Children that are there already stay untouched, so the browser need not lay them out again.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Null removes it. An attribute that is right already stays untouched.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * How far down its page an element starts, however far that has been scrolled.
 * @param {Element} element
 */
export function pageTop(element) {
  let { top } = element.getBoundingClientRect();
  for (let above = /** @type {any} */ (element); above; above = above.parentNode ?? above.host) {
    top += above.scrollTop ?? 0;
  }
  return top;
}

/** An itemset has no spaces to wrap at. @param {string} text */
export function breakAfterCommas(text) {
  return text.split(/(?<=,)/).flatMap((part) => [part, h("wbr")]);
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => name && flags[name])
    .join(" ");
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function textButton(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {string} shape An SVG path in a square of 20 units.
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function iconButton(label, shape, onclick, attributes = {}) {
  const icon = h("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("path", { d: shape }));
  return h(
    "button",
    { type: "button", class: "icon", title: label, "aria-label": label, onclick, ...attributes },
    icon,
  );
}
