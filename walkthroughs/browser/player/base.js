// Helpers for all of the player's files. Text only ever goes in as text, never as markup.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "text", "circle", "defs", "marker"]);

function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}

// Children that are there already stay untouched, so the browser need not lay them out again.
function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function classes(flags) {
  return Object.keys(flags).filter((name) => name && flags[name]).join(" ");
}

function iconButton(label, shape, onclick, attributes = {}) {
  const icon = h("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("path", { d: shape }));
  return h("button", { type: "button", class: "icon", title: label, "aria-label": label, onclick, ...attributes }, icon);
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

// How many leading elements of a sorted list pass the test.
function countWhile(list, test) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The next two mirror Entry and Look in model.py.
function readEntry([time, texts = [], state = "", why = "", transactions = [], bar = null, keys = []]) {
  return { time, texts, state, why, transactions, bar, keys };
}

function readLook(views, [view, time, changed = [], lit = [], item = "", keys = []]) {
  return { view: views[view], time, changed, lit, item, keys };
}

function entriesUntil(history, time) {
  return countWhile(history, (entry) => entry[0] <= time);
}

function comparePlaces(a, b) {
  const differs = a.findIndex((part, position) => part !== b[position]);
  return differs < 0 || differs >= b.length ? a.length - b.length : a[differs] - b[differs];
}

// Each is called with a new player, and may set its `gate` and `picker` and listen for its events.
const EXTENSIONS = [];
