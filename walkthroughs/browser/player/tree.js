// @ts-nocheck
// One tree. Its nodes are drawn once, where Graphviz put them; a step only changes classes and text.

import { classes, h, iconButton, setAttribute } from "../common/dom.js";
import { Camera } from "./camera.js";
import { entriesUntil, readEntry } from "./payload.js";

const LINE_HEIGHT = 14;
const ROOT_RADIUS = 7;

export class TreePane {
  constructor(view, onPick) {
    Object.assign(this, { view, onPick, shown: [], cursor: 0 });
    this.edges = view.parents.map((_, node) => h("path", { d: node ? this.edge(node) : null }));
    this.nodes = view.parents.map((_, node) => this.drawNode(node));
    this.links = h("g", { class: "links" });
    const world = h("g", {}, h("g", { class: "edges" }, ...this.edges), this.links, ...this.nodes);
    this.svg = h(
      "svg",
      { class: "tree", role: "group", "aria-label": view.title, onkeydown: (e) => this.onKey(e) },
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

  edge(node) {
    const { centres, node_height } = this.view.layout;
    const parent = this.view.parents[node];
    const [[x1, y1], [x2, y2]] = [centres[parent], centres[node]];
    const [from, to] = [y1 + (parent ? node_height / 2 : 0), y2 - node_height / 2];
    return parent ? `M${x1} ${from}L${x2} ${to}` : `M${x1} ${from}Q${x2} ${from} ${x2} ${to}`;
  }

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

  render(look, picked) {
    this.look = look;
    const [changed, lit] = [new Set(look.changed), new Set(look.lit)];
    this.view.histories.forEach((history, node) => {
      const known = entriesUntil(history, look.time);
      const entry = known && readEntry(history[known - 1]);
      if (node && known && this.shown[node] !== known) this.write(node, entry);
      this.shown[node] = known;
      const marks = { absent: !known, lit: lit.has(node), dropped: entry.state === "dropped" };
      const fresh = node > 0 && changed.has(node) && history[0][0] === look.time && known === 1;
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
    this.camera.follow([...this.look.lit, ...this.look.changed]);
  }

  write(node, { texts }) {
    this.nodes[node].lastChild.replaceChildren(...textLines(texts, this.view.layout.face.values_at));
    this.nodes[node].setAttribute("aria-label", [this.view.items[node], ...texts].join(", "));
  }

  drawLinks(item) {
    const chain = this.view.layout.centres.filter(
      (_, node) => node && this.shown[node] && this.view.items[node] === item,
    );
    if (this.linked === String(chain)) return;
    this.linked = String(chain);
    this.links.replaceChildren(...chain.slice(1).flatMap((to, position) => this.link(chain[position], to)));
  }

  link([fromX, fromY], [toX, toY]) {
    const { node_width: width, node_height: height } = this.view.layout;
    const way = toX >= fromX ? 1 : -1;
    const arrow = (curve, x, y, angle) => [
      h("path", { d: curve }),
      h("path", { class: "head", d: "M0 0l-6-3.5v7z", transform: `translate(${x} ${y}) rotate(${angle})` }),
    ];
    if (fromY === toY) {
      // Within a level a link hops over its neighbours: above them going right, below them going left.
      const [x1, x2, y] = [fromX + way * width * 0.28, toX - way * width * 0.28, fromY - (way * height) / 2];
      const [peak, turn] = [y - way * 11, way * 12];
      const curve = `M${x1} ${y}Q${x1} ${peak} ${x1 + turn} ${peak}H${x2 - turn}Q${x2} ${peak} ${x2} ${y}`;
      return arrow(curve, x2, y, way > 0 ? 70 : 250);
    }
    const [x1, x2] = [fromX + (way * width) / 2, toX - (way * width) / 2];
    const bend = way * Math.max(14, Math.abs(x2 - x1) / 2);
    return arrow(`M${x1} ${fromY}C${x1 + bend} ${fromY} ${x2 - bend} ${toY} ${x2} ${toY}`, x2, toY, way > 0 ? 0 : 180);
  }

  moveCursor(node) {
    this.nodes[this.cursor].setAttribute("tabindex", -1);
    this.nodes[(this.cursor = node)].setAttribute("tabindex", 0);
  }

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

function textLines(texts, [x, y], attributes = {}) {
  return texts.map((text, row) =>
    h("text", { x, y: y + (row - (texts.length - 1) / 2) * LINE_HEIGHT, ...attributes }, text),
  );
}
