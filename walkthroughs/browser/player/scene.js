// Draws everything that a step shows, each thing in the region that its plan gives it.

/** @import { RawLook, Step, TableView, TreeView, View, Walkthrough } from "./payload.js" */
/** @import { Region, Room } from "./plan.js" */

import { h, setAttribute, setChildren } from "../common/dom.js";
import { boundPicture } from "../pictures/bound.js";
import { morphChildren } from "../pictures/dom.js";
import { readLook } from "./payload.js";
import { Planner } from "./plan.js";
import { RecursionMap } from "./recursion.js";
import { scrollToRow } from "./scrolling.js";
import { Stage } from "./stage.js";
import { TablePane } from "./table.js";
import { TreePane } from "./tree.js";

/** @typedef {{pane: TreePane, node: number, rows: number[], item: string}} Picked A node, and the cells that made it. */

/** @param {string} name @param {string} title @param {HTMLElement} content */
function titledPane(name, title, content) {
  return h("section", { class: `pane ${name}` }, h("header", {}, h("h2", {}, title)), content);
}

export class Scene {
  /** @param {(pane: TreePane, node: number) => void} onPick @param {(index: number) => void} goTo */
  constructor(onPick, goTo) {
    this.onPick = onPick;
    /** Set by `load`, like the walkthrough. */
    this.planner = /** @type {Planner} */ ({});
    /** Those on show. @type {Map<View, TreePane | TablePane>} */
    this.panes = new Map();
    /** Those of the step before, which keep their zoom and scrolling if they stay. */
    this.earlierPanes = this.panes;
    /** Whether something has no room, and whether the viewer has asked to see it all the same. */
    this.more = { exists: false, open: false };
    this.stage = new Stage();
    this.map = new RecursionMap(goTo);
    this.data = h("div", { class: "data" });
    this.canvas = h("div");
    this.picture = titledPane("picture", "This transaction’s bound", this.canvas);
    this.lines = h("ol", { tabindex: 0, "aria-label": "Pseudocode" });
    this.code = titledPane("code", "Pseudocode", this.lines);
    const [left, above, below, right] = ["left", "above", "below", "tables"].map((name) => h("div", { class: name }));
    this.regions = { left, above, below, right };
    this.element = h(
      "div",
      { class: "scene" },
      left,
      h("div", { class: "middle" }, above, this.stage.element, below),
      right,
    );
  }

  /** @param {Walkthrough} walkthrough */
  load(walkthrough) {
    this.planner = new Planner(walkthrough);
    this.panes.clear();
    this.lines.replaceChildren(
      ...walkthrough.code.map(({ key, indent, text }) =>
        h("li", { "data-key": key, style: `--indent:${indent}` }, text),
      ),
    );
  }

  /**
   * @param {number} index
   * @param {Step} step The step at that index, or what stands in for it.
   * @param {Room} room
   * @param {Picked | null} picked
   */
  render(index, step, room, picked) {
    const { steps, views, branches } = this.planner.walkthrough;
    const plan = this.planner.plan(step, index === steps.length - 1, room);
    const { tables = [] } = step;
    [this.earlierPanes, this.panes] = [this.panes, new Map()];

    const besideTrees = tables.filter((_, position) => plan.tables[position] === "stage");
    const parts = step.stage.map((look, position) => ({
      pane: views[look.view].layout ? this.drawTree(look, picked) : this.drawTable(look),
      // The pattern base comes before the header table that is made from it.
      beside: besideTrees
        .filter((table) => views[table.view].beside === look.view)
        .reverse()
        .map((table) => this.drawTable(table)),
      // While a question is open, a tree looks where its answer will be, so that it stays put on the reveal.
      aim: readLook(views, steps[index].stage[position] ?? look),
    }));
    this.stage.render(parts, plan.picture === "stage" ? this.drawPicture(step) : null);
    if (step.branches) this.map.render(branches, step, index);

    /** Each is drawn only if it is on show. @type {[Region, () => HTMLElement][]} */
    const things = [
      [plan.map, () => this.map.element],
      [plan.data, () => this.drawData(step, picked)],
      [plan.code, () => this.drawCode(step)],
      [plan.picture, () => this.drawPicture(step)],
    ];
    for (const [position, table] of tables.entries())
      things.push([plan.tables[position], () => this.drawTable(table).element]);
    this.more.exists = things.some(([region]) => region === "more");
    const opened = this.more.exists && this.more.open;
    for (const [name, container] of Object.entries(this.regions)) {
      const own = things.filter(([region]) => (region === "more" && opened ? "right" : region) === name);
      setChildren(
        container,
        own.map(([, draw]) => draw()),
      );
      container.hidden = !own.length;
    }
    this.regions.left.classList.toggle("with-code", plan.code === "left");
    this.regions.right.classList.toggle("opened", opened);
    this.regions.right.classList.toggle("wide", plan.wide);
    this.element.classList.toggle("with-trees", plan.trees);
  }

  /** @param {RawLook} raw @param {Picked | null} picked */
  drawTree(raw, picked) {
    const look = readLook(this.planner.walkthrough.views, raw);
    const earlier = this.earlierPanes.get(look.view);
    const pane = earlier instanceof TreePane ? earlier : new TreePane(/** @type {TreeView} */ (look.view), this.onPick);
    this.panes.set(look.view, pane);
    pane.render(look, picked?.pane === pane ? picked.node : null);
    return pane;
  }

  /** @param {RawLook} raw @param {Picked | null} traced Its cells are marked in place of the look's. */
  drawTable(raw, traced = null) {
    const { views, signs } = this.planner.walkthrough;
    const look = readLook(views, raw);
    const earlier = this.earlierPanes.get(look.view);
    const pane = earlier instanceof TablePane ? earlier : new TablePane(/** @type {TableView} */ (look.view), signs);
    this.panes.set(look.view, pane);
    pane.render(traced ? { ...look, ...pane.trace(traced.rows, traced.item) } : look);
    return pane;
  }

  /** @param {Step} step @param {Picked | null} picked */
  drawData({ data }, picked) {
    setChildren(this.data, data ? [this.drawTable(data, picked).element] : []);
    return this.data;
  }

  /** @param {Step} step */
  drawCode({ lines = [] }) {
    for (const line of this.lines.children) {
      setAttribute(line, "aria-current", lines.includes(line.getAttribute("data-key") ?? "") ? "step" : null);
    }
    return this.code;
  }

  /** It keeps its place while a question is open, but would give the answer away. @param {Step} step */
  drawPicture({ picture, veiled }) {
    this.picture.classList.toggle("veiled", Boolean(veiled));
    if (picture && !veiled) morphChildren(this.canvas, [boundPicture(picture)]);
    return this.picture;
  }

  get tables() {
    return [...this.panes.values()].filter((pane) => pane instanceof TablePane);
  }

  /** Runs once the whole step is on the page, so that the page is measured as seldom as can be. @param {Room} room */
  settle({ em, narrow }) {
    const { stage, tables } = this;
    stage.arrange(em, narrow);
    // A table that has to shrink leaves more room to the trees.
    if (tables.filter((table) => table.fit()).length) stage.arrange(em, narrow);
    for (const table of tables) table.settle();
    stage.settleTrees();
    if (this.map.element.isConnected) this.map.settle();
    const marked = this.code.isConnected ? [...this.lines.querySelectorAll("[aria-current]")] : [];
    for (const line of marked.reverse()) scrollToRow(this.lines, line);
  }
}
