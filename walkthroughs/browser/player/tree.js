// One tree. Its nodes are drawn once, where Graphviz put them; a step only changes classes and text.

import { classes, h, iconButton, setAttribute } from "../common/dom.js";
import { Camera } from "./camera.js";
import { entriesUntil, readEntry } from "./payload.js";

/** @import { Entry, Look, TreeView } from "./payload.js" */

const LINE_HEIGHT = 14;
const ROOT_RADIUS = 7;

export class TreePane {
  /** @param {TreeView} view @param {(pane: TreePane, node: number) => void} onPick */
  constructor(view, onPick) {
    this.view = view;
    this.onPick = onPick;
    /** How many entries of each node's history are on show. @type {number[]} */
    this.shown = [];
    this.cursor = 0;
    this.drawnLinks = "";
    /** @type {Look | null} */
    this.look = null;
    this.edges = view.layout.edges.map((path) => h("path", { d: path }));
    this.nodes = view.parents.map((_, node) => this.drawNode(node));
    this.links = h("g", { class: "links" });
    const world = h("g", {}, h("g", { class: "edges" }, ...this.edges), this.links, ...this.nodes);
    this.svg = h(
      "svg",
      { class: "tree", role: "group", "aria-label": view.title, onkeydown: this.onKey.bind(this) },
      world,
    );
    this.camera = new Camera(this.svg, world, view.layout);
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
      {
        class: "pane tree-pane",
        style: `--across:${Math.max(view.layout.width, 230)};--down:${view.layout.height + 50}`,
      },
      h("header", {}, h("h2", {}, view.title), h("span", { class: "legend" }, view.legend)),
      this.svg,
      h("span", { class: "more", "aria-hidden": "true" }, "drag to see the rest"),
      tools,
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
      group.append(h("circle", { r: ROOT_RADIUS }), h("text", { class: "root-name", y: -ROOT_RADIUS - 4 }, "root"));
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
      const entry = known ? readEntry(history[known - 1]) : null;
      if (node && entry && this.shown[node] !== known) this.write(node, entry);
      this.shown[node] = known;
      const marks = { absent: !known, lit: lit.has(node), dropped: entry?.state === "dropped" };
      const fresh = node > 0 && changed.has(node) && history[0].time === look.time && known === 1;
      setAttribute(this.edges[node], "class", classes(marks));
      setAttribute(
        this.nodes[node],
        "class",
        classes({ node: true, ...marks, changed: changed.has(node), fresh, picked: node === picked }),
      );
    });
    if (!this.shown[this.cursor]) this.moveCursor(0);
    this.drawLinks(look.item);
  }

  // Runs once the whole step is on the page, so that the page is measured only once.
  settle() {
    if (this.look) this.camera.follow([...this.look.lit, ...this.look.changed]);
  }

  /** @param {number} node @param {Pick<Entry, "texts">} entry */
  write(node, { texts }) {
    this.nodes[node].lastElementChild?.replaceChildren(...textLines(texts, this.view.layout.face.values_at));
    this.nodes[node].setAttribute("aria-label", [this.view.items[node], ...texts].join(", "));
  }

  /** @param {string} item */
  drawLinks(item) {
    const { items, layout } = this.view;
    const arrows = layout.links.flatMap((link, node) =>
      link && this.shown[node] && items[node] === item ? [link] : [],
    );
    const drawn = `${arrows.length} ${item}`;
    if (this.drawnLinks === drawn) return;
    this.drawnLinks = drawn;
    this.links.replaceChildren(
      ...arrows.flatMap(({ curve, head }) => [h("path", { d: curve }), h("path", { class: "head", d: head })]),
    );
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

/** @param {string[]} texts @param {number[]} middle */
function textLines(texts, [x, y], attributes = {}) {
  return texts.map((text, row) =>
    h("text", { x, y: y + (row - (texts.length - 1) / 2) * LINE_HEIGHT, ...attributes }, text),
  );
}
