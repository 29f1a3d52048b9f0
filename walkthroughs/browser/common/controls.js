// The toolbar's controls. Each shows and changes the workspace.

import { isExample } from "../workspace/settings.js";
import { h } from "./dom.js";
import { button, field, menu, message, setOptions } from "./forms.js";

/** @typedef {import("../host/host.js").Host} Host */
/** @typedef {import("./forms.js").Option} Option */
/**
 * @typedef {object} Menus
 * @property {Option[]} examples
 * @property {(Option & { clusters: boolean })[]} algorithms
 * @property {Option[]} clusters
 * @property {{ algorithm: string, k: string }} defaults
 */

const NEW = "new";
const RANDOM = "random";
const OWN_ORDER = "own";
const ORDERS = [
  { value: "name", label: "Order by name" },
  { value: "support", label: "Order by support" },
  { value: OWN_ORDER, label: "Order of my own" },
];

/** @type {Menus | undefined} */
let knownMenus;
/** @type {WeakMap<Host, Promise<Menus>>} */
const askedMenus = new WeakMap();

/**
 * Draws now, or as soon as the menus' contents are known, and again whenever the workspace is new.
 * @param {Host} host
 * @param {(menus: Menus) => void} draw
 */
export async function withMenus(host, draw) {
  if (!knownMenus && !askedMenus.has(host)) askedMenus.set(host, host.call("workspace.menus"));
  const menus = /** @type {Menus} */ (knownMenus ?? (await askedMenus.get(host)));
  knownMenus = menus;
  draw(menus);
  host.workspace.onUpdate(() => draw(menus));
}

/**
 * The recent tables and the examples.
 * @param {Host} host
 * @param {() => void} onNew For one who wants to enter data.
 */
export function dataMenu(host, onNew = () => host.open("data")) {
  const { workspace } = host;
  const current = () => workspace.table?.id ?? workspace.settings.data;
  const select = menu("Data", [], "", async (value) => {
    const table = workspace.tables.get(value);
    const ofCourse = host.courseTables.find(({ data }) => data === value);
    if (table) workspace.reopen(table);
    else if (ofCourse) workspace.use(ofCourse);
    else if (isExample(value)) workspace.use({ data: value });
    else if (value === NEW) onNew();
    else if (value === RANDOM) await workspace.useRandom();
    select.value = current();
  });
  select.className = "data-menu";
  withMenus(host, ({ examples }) => {
    const { table } = workspace;
    const tables = workspace.tables.all();
    if (table && !tables.some(({ id }) => id === table.id)) tables.unshift(table);
    const options = [
      ...host.courseTables.map(({ data, title }) => ({ value: data, label: title, group: "This course" })),
      ...tables.map(({ id, name }) => ({ value: id, label: name, group: "Recent" })),
      ...examples.map((example) => ({ ...example, group: "Examples" })),
      { value: RANDOM, label: "A new random example", group: "New" },
      { value: NEW, label: "Type or upload your own…", group: "New" },
    ];
    setOptions(select, options, current());
  });
  return select;
}

/**
 * A text box for one setting. What is being typed, or was refused, stays in it.
 * @param {Host} host
 * @param {"minsup" | "order"} name
 * @param {string} label
 */
function settingBox({ workspace }, name, label) {
  let typing = false;
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "text",
    class: `${name}-box`,
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput() {
      typing = true;
      // If its message went only with the focus, the page would move under the click that takes the focus.
      workspace.change({});
    },
    onchange() {
      typing = false;
      workspace.change({ [name]: box.value.trim() });
    },
    // Enter gives the keys back to the player.
    onkeydown: (/** @type {KeyboardEvent} */ { key, isComposing }) => key === "Enter" && !isComposing && box.blur(),
    onblur: () => (typing = false),
  });
  function draw() {
    const text = workspace.refused[name] ?? workspace.settings[name] ?? "";
    if (!typing && box.value !== text) box.value = text;
    box.setAttribute("aria-invalid", String(name in workspace.refused));
  }
  draw();
  workspace.onUpdate(draw);
  return box;
}

/**
 * A count or a percentage, beside its other form, which a click switches to.
 * @param {Host} host
 */
export function minsupBox(host) {
  const { workspace } = host;
  if (!workspace.facts) workspace.refresh();
  const other = button(
    "",
    async () => {
      await workspace.settled();
      const text = workspace.facts?.otherMinsup?.text;
      if (text) workspace.change({ minsup: text });
    },
    { class: "quiet other-minsup", title: "Switch between a count and a percentage" },
  );
  function draw() {
    const { facts, settings } = workspace;
    const isChecked = facts?.settings.minsup === settings.minsup && facts?.settings.data === settings.data;
    const form = isChecked ? facts?.otherMinsup : undefined;
    other.textContent = form?.shown ?? "= …";
    other.disabled = form?.text === null;
  }
  draw();
  workspace.onUpdate(draw);
  return h("span", { class: "control" }, field("minsup", settingBox(host, "minsup", "minsup")), other);
}

/** @param {Host} host */
export function orderMenu(host) {
  const { workspace } = host;
  const box = settingBox(host, "order", "Items in order, with commas");
  const select = menu("Item order", ORDERS, "name", async (value) => {
    if (value !== OWN_ORDER) return workspace.change({ order: value });
    await workspace.settled();
    workspace.change({ order: workspace.facts?.ownOrder });
    box.focus();
    box.select();
  });
  function draw() {
    const order = workspace.refused.order ?? workspace.settings.order ?? "name";
    box.hidden = order === "name" || order === "support";
    select.value = box.hidden ? order : OWN_ORDER;
  }
  draw();
  workspace.onUpdate(draw);
  return h("span", { class: "control" }, select, box);
}

/** @param {Host} host */
export function clustersMenu(host) {
  const select = menu("Clusters in a UFP node", [], "", (k) => host.workspace.change({ k }));
  withMenus(host, ({ clusters, defaults }) => setOptions(select, clusters, host.workspace.settings.k ?? defaults.k));
  return select;
}

/** @param {Host} host */
export function algorithmMenu(host) {
  const select = menu("Algorithm", [], "", (algorithm) => host.workspace.change({ algorithm }));
  select.className = "algorithm-menu";
  const clusters = clustersMenu(host);
  clusters.hidden = true;
  withMenus(host, ({ algorithms, defaults }) => {
    const chosen = host.workspace.settings.algorithm ?? defaults.algorithm;
    setOptions(select, algorithms, chosen);
    clusters.hidden = !algorithms.find(({ value }) => value === chosen)?.clusters;
  });
  return h("span", { class: "control" }, select, clusters);
}

/**
 * What the visitor must know of the workspace: a refused setting, a draft that is not in use, a sample.
 * @param {Host} host
 * @param {boolean} ofDrafts False on a page that shows the draft itself.
 */
export function notices(host, ofDrafts = true) {
  const { workspace } = host;
  const element = h("div", { class: "notices" });
  let drawn = "";
  function draw() {
    const { table, problems, isStored } = workspace;
    const state = JSON.stringify([
      problems,
      table?.id,
      table?.name,
      table?.status === "bad",
      isStored,
      ofDrafts && table?.status,
    ]);
    if (state === drawn) return;
    drawn = state;
    const whole = table?.whole;
    const notes = [
      ...Object.values(problems).map((problem) => message(problem, "error")),
      ofDrafts && table?.status === "waiting" && table.file && message(`Reading ${table.name}…`),
      ofDrafts &&
        table?.status === "bad" &&
        message(
          `${table.name} cannot be read as it stands, so this is the data before it.`,
          "error",
          host.link("data", null, "Mend it"),
        ),
      whole &&
        message(
          `This is a sample of ${whole.name}.`,
          "note",
          button("Back to the whole data", () => workspace.reopen(whole)),
        ),
      !isStored && message("This browser cannot store the table. Download it, or keep its link."),
    ];
    element.replaceChildren(...notes.filter((note) => note instanceof Element));
  }
  draw();
  workspace.onUpdate(draw);
  return element;
}
