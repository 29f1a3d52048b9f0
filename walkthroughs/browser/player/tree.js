// One tree. Its nodes are drawn once, where Graphviz put them; a step only changes classes and text.

import { classes, h, iconButton, setAttribute } from "../common/dom.js";
import { Camera, GUTTER } from "./camera.js";
import { entriesUntil } from "./payload.js";

/** @import { Entry, Look, TreeView } from "./payload.js" */
/** @import { TablePane } from "./table.js" */

const LINE_HEIGHT = 14;
const ROOT_RADIUS = 7;
const LONG_TITLE = 30;
// In a larger tree, the node-links of all items at once would hide its edges.
const MOST_NODES_WITH_ALL_LINKS = 20;

export class TreePane {
  /** @param {TreeView} view @param {(pane: TreePane, node: number) => void} onPick */
  constructor(view, onPick) {
    this.view = view;
    this.onPick = onPick;
    /** How many entries of each node's history are on show. @type {number[]} */
    this.shown = [];
    this.cursor = 0;
    this.drawnLinks = "";
    /** @type {Look} */
    this.look = { view, time: 0, changed: [], lit: [], item: "", keys: [], cells: {} };
    /** The table that the node-links start from. @type {TablePane | undefined} */
    this.header = undefined;
    this.edges = view.layout.edges.map((path) => h("path", { d: path }));
    this.nodes = view.parents.map((_, node) => this.drawNode(node));
    this.links = h("g", { class: "links" });
    this.starts = h("g", { class: "links" });
    const world = h("g", {}, this.starts, this.links, h("g", { class: "edges" }, ...this.edges), ...this.nodes);
    this.svg = h(
      "svg",
      { class: "tree", role: "group", "aria-label": view.title, onkeydown: this.onKey.bind(this) },
      world,
    );
    this.camera = new Camera(this.svg, world, view.layout, () => this.afterMove());
    this.status = h("span", { class: "legend" }, view.legend);
    const tools = h(
      "span",
      { class: "tools" },
      iconButton("Zoom out (−)", "M5 10h10", () => this.camera.zoomBy(0.8)),
      iconButton("Zoom in (+)", "M5 10h10M10 5v10", () => this.camera.zoomBy(1.25)),
      iconButton("Whole tree, or follow (0)", "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4", () =>
        this.camera.toggleWhole(),
      ),
    );
    this.element = h(
      "section",
      { class: "pane tree-pane" },
      h("header", {}, h("h2", { title: view.title, class: view.title.length > LONG_TITLE && "long" }, view.title)),
      this.svg,
      h("footer", {}, this.status, tools),
    );
  }

  /** @param {number} node @returns {SVGGElement} */
  drawNode(node) {
    const { centres, node_width: width, node_height: height, face } = this.view.layout;
    const group = h("g", {
      transform: `translate(${centres[node].join(" ")})`,
      "data-node": node,
      role: "button",
      tabindex: node ? -1 : 0,
      "aria-label": "root",
      onclick: () => this.camera.dragged > 4 || this.onPick(this, node),
    });
    if (!node) {
      group.append(h("circle", { r: ROOT_RADIUS }), h("text", { class: "root-name", y: -ROOT_RADIUS - 7 }, "root"));
      return group;
    }
    const [left, top, item] = [-width / 2, -height / 2, this.view.items[node]];
    group.append(
      h("rect", { class: "body", x: left, y: top, width, height, rx: 6 }),
      h("path", { class: "tab", d: face.tab }),
      h("rect", { class: "frame", x: left, y: top, width, height, rx: 6 }),
      ...textLines(Object.hasOwn(face.names, item) ? face.names[item] : [item], face.name_at, {
        class: "item",
        style: `font-size:${face.name_size}px`,
      }),
      h("path", { class: "cross", d: `M${left - 6} ${top + 1}a7 7 0 1 0 14 0a7 7 0 1 0-14 0m4-3l6 6m0-6l-6 6` }),
      h("path", { class: "badge", d: `M${-left - 7} ${top}a7 7 0 1 0 14 0a7 7 0 1 0-14 0m3 0h8m-4-4v8` }),
      h("path", {
        class: "unlike",
        d: `M${left - 7} ${top + 1}a8 8 0 1 0 16 0a8 8 0 1 0-16 0m4-2h8m-8 4h8m-2-7l-4 10`,
      }),
      h("g", { class: "values" }),
    );
    return group;
  }

  /** @param {Look} look @param {number | null} picked */
  render(look, picked) {
    this.look = look;
    const [changed, lit] = [new Set(look.changed), new Set(look.lit)];
    this.view.histories.forEach((history, node) => {
      const known = entriesUntil(history, look.time);
      const entry = history[known - 1];
      if (node && known && this.shown[node] !== known) this.write(node, entry);
      this.shown[node] = known;
      const marks = { absent: !known, lit: lit.has(node), dropped: entry?.state === "dropped" };
      const fresh = node > 0 && changed.has(node) && history[0].time === look.time && known === 1;
      setAttribute(this.edges[node], "class", classes(marks));
      setAttribute(
        this.nodes[node],
        "class",
        classes({
          node: true,
          ...marks,
          changed: changed.has(node),
          fresh,
          differs: entry?.state === "differs",
          picked: node === picked,
        }),
      );
    });
    if (!this.shown[this.cursor]) this.moveCursor(0);
  }

  /** Runs once the pane has its size. @param {Look} aim The marks to keep in view. @param {TablePane} [header] */
  settle({ lit, changed }, header) {
    this.header = header;
    this.camera.gutter = header ? GUTTER : 0;
    this.drawLinks();
    this.camera.follow([...lit, ...changed], changed);
  }

  /** @param {number} node @param {Pick<Entry, "texts"> & Partial<Entry>} entry */
  write(node, { texts, state }) {
    this.nodes[node].lastElementChild?.replaceChildren(...textLines(texts, this.view.layout.face.values_at));
    this.nodes[node].setAttribute(
      "aria-label",
      [this.view.items[node], ...texts, ...(state ? [state] : [])].join(", "),
    );
  }

  /** What has made a node's values so far. @param {number} node */
  origin(node) {
    const entries = this.view.histories[node].slice(0, this.shown[node]);
    return {
      item: this.view.items[node],
      values: entries[entries.length - 1].texts,
      rows: entries.flatMap((entry) => entry.transactions).sort((a, b) => a - b),
      reasons: entries.flatMap((entry) => entry.why || []),
    };
  }

  /** The class of an item's node-links, or null if they do not show. @param {string} item */
  linkClass(item) {
    if (item === this.look.item) return "active";
    return this.header && this.nodes.length <= MOST_NODES_WITH_ALL_LINKS + 1 ? "resting" : null;
  }

  drawLinks() {
    const { items, layout } = this.view;
    const arrows = layout.links.flatMap((link, node) => {
      const kind = link && this.shown[node] ? this.linkClass(items[node]) : null;
      return link && kind ? [{ kind, ...link }] : [];
    });
    const drawn = `${arrows.length} ${this.look.item}`;
    if (this.drawnLinks === drawn) return;
    this.drawnLinks = drawn;
    this.links.replaceChildren(...arrows.map(({ kind, curve, head }) => arrow(kind, curve, head)));
  }

  afterMove() {
    const { camera, look } = this;
    const unseen = [...new Set([...look.lit, ...look.changed])].filter((node) => !camera.sees(node)).length;
    this.drawStarts();
    this.element.classList.toggle("cropped", camera.cropped);
    this.status.classList.toggle("unseen", unseen > 0);
    const status = unseen
      ? `+${unseen} marked, out of view`
      : this.view.legend + (camera.cropped ? " · drag to see the rest" : "");
    if (this.status.textContent !== status) this.status.textContent = status;
  }

  /** A node-link from each row of the header table to its item's first node. Only the page knows where a row is. */
  drawStarts() {
    const { camera, header } = this;
    const { items, layout } = this.view;
    const [offsetX, offsetY] = camera.offset;
    const pictureTop = this.svg.getBoundingClientRect().top;
    const starts = (header?.rowMiddles() ?? []).flatMap(({ item, middle }) => {
      const [node, kind] = [items.indexOf(item, 1), item === this.look.item ? "active" : "resting"];
      if (!this.shown[node]) return [];
      const [x1, y1] = [-offsetX / camera.scale, (middle - pictureTop - offsetY) / camera.scale];
      const [x, y] = layout.centres[node];
      const [side, top] = [x - layout.node_width / 2, y - layout.node_height / 2];
      const blocked = layout.centres.some(([otherX, otherY], other) => this.shown[other] && otherY === y && otherX < x);
      // With a node in its way, it runs between the levels and drops onto its node, as other node-links do.
      const [x2, y2] = blocked ? [side - 4, top - 8] : [side, y];
      const bend = Math.min((x2 - x1) / 2, blocked ? GUTTER / 2 / camera.scale : 45);
      const curve = `M${x1} ${y1}C${x1 + bend} ${y1} ${x1 + bend} ${y2} ${x1 + 2 * bend} ${y2}H${x2}`;
      if (x2 <= x1) return [];
      return blocked
        ? arrow(kind, `${curve}q12 0 12 8`, `M${x2 + 12} ${top}l-5-5l6.5-2z`)
        : arrow(kind, curve, `M${x2} ${y2}l-6-3.5v7z`);
    });
    this.starts.replaceChildren(...starts);
  }

  /** @param {number} node */
  moveCursor(node) {
    this.nodes[this.cursor].setAttribute("tabindex", "-1");
    this.cursor = node;
    this.nodes[node].setAttribute("tabindex", "0");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (way) {
      const present = this.shown.filter(Boolean).length;
      this.moveCursor((this.cursor + way + present) % present);
      this.nodes[this.cursor].focus({ preventScroll: true });
      this.camera.follow([this.cursor]);
    } else if (event.key === "Enter" || event.key === " ") this.onPick(this, this.cursor);
    else if (event.key === "+" || event.key === "=") this.camera.zoomBy(1.25);
    else if (event.key === "-") this.camera.zoomBy(0.8);
    else if (event.key === "0") this.camera.toggleWhole();
    else return;
    event.preventDefault();
  }
}

/** @param {string} kind @param {string} curve @param {string} head */
function arrow(kind, curve, head) {
  return h("g", { class: kind }, h("path", { d: curve }), h("path", { class: "head", d: head }));
}

/** @param {string[]} texts @param {number[]} middle */
function textLines(texts, [x, y], attributes = {}) {
  return texts.map((text, row) =>
    h("text", { x, y: y + (row - (texts.length - 1) / 2) * LINE_HEIGHT, ...attributes }, text),
  );
}
