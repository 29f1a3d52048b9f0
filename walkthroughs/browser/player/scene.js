// Everything that a step shows, and where each thing goes in the room that there is.
// What the caption speaks of always has a place. The rest stands around it if it fits, or else under "More".

/** @import { Look, RawLook, Step, TableView, View, Walkthrough } from "./payload.js" */

import { h, setAttribute, setChildren } from "../common/dom.js";
import { drawBound } from "../pictures/bound.js";
import { chooseExtras } from "./arrange.js";
import { readLook } from "./payload.js";
import { RecursionMap } from "./recursion.js";
import { scrollToRow } from "./scrolling.js";
import { PICTURE, Stage, stageNeeds } from "./stage.js";
import { TablePane } from "./table.js";
import { TreePane } from "./tree.js";

// In ems, with the gap beside each.
const LEFT = 17.6;
const LEFT_WITHOUT_CODE = 16.1;
const RIGHT = 14.6;

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} em
 * @property {boolean} narrow A phone's width.
 * @property {boolean} audience Many look on, so the stage comes before the pseudocode.
 * @property {boolean} more The viewer has asked for what does not fit.
 */

/** @typedef {{pane: TreePane, node: number, rows: number[], item: string}} Picked A node, and the cells that made it. */

export class Scene {
  /** @param {(pane: TreePane, node: number) => void} onPick @param {(index: number) => void} goTo */
  constructor(onPick, goTo) {
    this.onPick = onPick;
    /** @type {Map<View, TreePane | TablePane>} */
    this.panes = new Map();
    /** @type {Map<string, number[]>} */
    this.needs = new Map();
    this.leftOver = false;
    this.stage = new Stage();
    this.map = new RecursionMap(goTo);
    this.canvas = h("div");
    this.picture = h(
      "section",
      { class: "pane picture" },
      h("header", {}, h("h2", {}, "This transaction’s bound")),
      this.canvas,
    );
    this.data = h("div", { class: "data" });
    this.lines = h("ol", { tabindex: 0, "aria-label": "Pseudocode" });
    this.code = h("section", { class: "pane code" }, h("header", {}, h("h2", {}, "Pseudocode")), this.lines);
    this.left = h("div", { class: "left" });
    this.above = h("div", { class: "above" });
    this.below = h("div", { class: "below" });
    this.right = h("div", { class: "tables" });
    const middle = h("div", { class: "middle" }, this.above, this.stage.element, this.below);
    this.element = h("div", { class: "scene" }, this.left, middle, this.right);
  }

  /** @param {Walkthrough} walkthrough */
  load({ code }) {
    this.panes.clear();
    this.needs.clear();
    this.lines.replaceChildren(
      ...code.map(({ key, indent, text }) => h("li", { "data-key": key, style: `--indent:${indent}` }, text)),
    );
  }

  /**
   * @param {Walkthrough} walkthrough
   * @param {number} index
   * @param {Step} step The step at that index, or what stands in for it.
   * @param {Room} room
   * @param {Picked | null} picked
   */
  render(walkthrough, index, step, room, picked) {
    const { views, steps } = walkthrough;
    const before = this.panes;
    this.panes = new Map();
    /** @param {RawLook} raw */
    const tableOf = (raw) => {
      const look = readLook(views, raw);
      const pane = /** @type {TablePane} */ (
        before.get(look.view) ?? new TablePane(/** @type {TableView} */ (look.view), walkthrough.signs)
      );
      this.panes.set(look.view, pane);
      pane.render(raw === step.data && picked ? { ...look, ...pane.trace(picked.rows, picked.item) } : look);
      return pane;
    };
    /** @param {RawLook} raw */
    const paneOf = (raw) => {
      const view = views[raw.view];
      if (!view.layout) return tableOf(raw);
      const pane = /** @type {TreePane} */ (before.get(view) ?? new TreePane(view, this.onPick));
      this.panes.set(view, pane);
      pane.render(readLook(views, raw), picked?.pane === pane ? picked.node : null);
      return pane;
    };

    const { tables = [] } = step;
    const trees = step.stage.some((look) => views[look.view].layout);
    const ofTrees = tables.filter((look) => step.stage.some(({ view }) => view === views[look.view].beside));
    const lists = tables.filter((look) => !ofTrees.includes(look));
    const reading = step.chapter === "Scan" || step.chapter === "Build";
    const counting = !trees && index < steps.length - 1;
    const needsData = Boolean(step.data) && (reading || (counting && (!room.narrow || Boolean(step.veiled))));
    const compact = room.narrow || (walkthrough.together && trees);
    const extras = compact
      ? { left: false, right: false, picture: false }
      : this.extras(walkthrough, index, room, needsData);
    const inStrip = walkthrough.together && trees ? tables : room.narrow ? ofTrees : [];

    const data = () => {
      setChildren(this.data, step.data ? [tableOf(step.data).element] : []);
      return step.data ? [this.data] : [];
    };
    const code = walkthrough.code.length ? [this.code] : [];
    const map = step.branches ? [this.map.element] : [];
    const [dataLeft, dataBelow, codeLeft] = [extras.left, compact && needsData, extras.left && !room.audience];
    const spare = lists.filter((look) => !inStrip.includes(look));
    const showRight = extras.right || room.more;
    this.leftOver =
      (Boolean(step.data) && !dataLeft && !dataBelow) ||
      (code.length > 0 && !codeLeft) ||
      (spare.length > 0 && !extras.right);

    const parts = step.stage.map((raw, position) => ({
      pane: paneOf(raw),
      // The pattern base comes before the header table that is made from it.
      beside: room.narrow
        ? []
        : ofTrees
            .filter((look) => views[look.view].beside === raw.view)
            .reverse()
            .map(tableOf),
      // While a question is open, a tree looks where its answer will be, so that it stays put on the reveal.
      aim: readLook(views, steps[index].stage[position] ?? raw),
    }));
    // Before an audience the picture takes the pseudocode's place, and leaves the stage to the tree.
    const picture = (room.audience ? dataLeft : extras.picture) ? step.picture : undefined;
    this.stage.render(parts, picture && !room.audience ? this.picture : null);
    // It keeps its place while a question is open, but would give the answer away.
    this.picture.classList.toggle("veiled", Boolean(step.veiled));
    if (picture && !step.veiled) drawBound(this.canvas, picture);
    if (step.branches) this.map.render(walkthrough.branches, step, index);
    for (const line of this.lines.children) {
      setAttribute(line, "aria-current", step.lines?.includes(line.getAttribute("data-key") ?? "") ? "step" : null);
    }
    fill(this.left, [
      ...(dataLeft ? data() : []),
      ...(codeLeft ? code : []),
      ...(picture && room.audience ? [this.picture] : []),
    ]);
    fill(this.above, extras.right ? [] : map);
    fill(this.below, [...(dataBelow ? data() : []), ...inStrip.map((look) => tableOf(look).element)]);
    fill(this.right, [
      ...(extras.right ? map : []),
      ...(room.more && !dataLeft && !dataBelow ? data() : []),
      ...(room.more && !codeLeft ? code : []),
      ...(showRight ? spare.map((look) => tableOf(look).element) : []),
    ]);
    this.left.classList.toggle("with-code", codeLeft);
    this.right.classList.toggle("opened", room.more && this.leftOver);
    this.element.classList.toggle("with-trees", trees);
  }

  unfit() {
    for (const pane of this.panes.values()) if (pane instanceof TablePane) pane.unfit();
  }

  /** They hold for a whole chapter, so that the stage keeps its size. @param {Walkthrough} walkthrough @param {number} index @param {Room} room @param {boolean} needsData */
  extras({ steps, views, code }, index, { width, em, audience }, needsData) {
    const step = steps[index];
    const closing = steps[steps.length - 1];
    const key = `${step.chapter} ${step === closing} ${em}`;
    const alike = () =>
      steps.filter((other) => other.chapter === step.chapter && (other === closing) === (step === closing));
    let known = this.needs.get(key);
    if (!known) {
      const chapter = alike();
      const scenes = new Map(
        chapter.map((one) => [[...one.stage, ...(one.tables ?? [])].map(({ view }) => view).join(), one]),
      );
      const each = [...scenes.values()].map(({ stage, tables = [] }) => {
        const beside = tables.flatMap(({ view }) =>
          views[view].beside === undefined ? [] : /** @type {TableView} */ (views[view]),
        );
        return stageNeeds(
          stage.map(({ view }) => views[view]),
          beside,
          em,
        );
      });
      const needs = each.reduce((most, one) => most.map((need, level) => Math.max(need, one[level])));
      known = [Number(chapter.some(({ picture }) => picture)), ...needs];
      this.needs.set(key, known);
    }
    const [pictured, ...needs] = known;
    const trees = step.stage.some(({ view }) => views[view].layout);
    const lists = step.branches || step.tables?.some(({ view }) => views[view].beside === undefined);
    const left = audience ? (needsData ? LEFT_WITHOUT_CODE : 0) : step.data || code.length ? LEFT : 0;
    const right = lists && !(audience && trees) ? RIGHT : 0;
    return chooseExtras(
      width,
      needs,
      { left: left * em, right: right * em, picture: audience ? 0 : pictured * PICTURE * em },
      needsData,
    );
  }

  /** Runs once the whole step is on the page, so that the page is measured as seldom as can be. @param {Room} room */
  settle({ em, narrow }) {
    const tables = [...this.panes.values()].filter((pane) => pane instanceof TablePane);
    this.stage.arrange(em, narrow);
    // A table that has to shrink leaves more room to the trees.
    if (tables.filter((table) => table.fit()).length) this.stage.arrange(em, narrow);
    for (const table of tables) table.settle();
    this.stage.settleTrees();
    if (this.map.element.isConnected) this.map.settle();
    const marked = this.code.isConnected ? [...this.lines.querySelectorAll("[aria-current]")] : [];
    for (const line of marked.reverse()) scrollToRow(this.lines, line);
  }
}

/** @param {HTMLElement} container @param {HTMLElement[]} children */
function fill(container, children) {
  setChildren(container, children);
  container.hidden = !children.length;
}
