// The large pictures of a step, side by side: each tree with its tables beside it, and tables of their own.

/** @import { Look, TableView, View } from "./payload.js" */
/** @import { TablePane } from "./table.js" */

import { h, setChildren } from "../common/dom.js";
import { LEGIBLE, shareWidth, sum } from "./arrange.js";
import { comfortableScale, extent, GUTTER, legibleScale, MARGIN } from "./camera.js";
import { TreePane } from "./tree.js";

// In ems.
const LEAST_TREE = 9;
const LEAST_TABLE = 15;
const LEAST_TABLE_HEIGHT = 10;
const TREE_CAPTIONS = 3.6;
export const PICTURE = 22;

// The most of the stage that the tables beside one tree may take, as in scene.css.
const BESIDE_SHARE = 0.27;

/** @type {WeakMap<TableView, number>} */
const letters = new WeakMap();

/** About how wide a table is, in ems, before it is drawn. @param {TableView} view */
export function tableWidth(view) {
  if (!letters.has(view)) {
    const longest = view.columns.map((name) => (view.wordy ? 0 : name.length));
    for (const { texts } of view.histories.flat()) {
      for (const [column, text] of texts.entries())
        longest[column] = Math.max(longest[column] ?? 0, Math.min(text.length, 36));
    }
    letters.set(
      view,
      sum(longest.map((count) => 0.5 * count + 0.7)) + (view.signed ? 1.4 : 0) + (view.longest_bar ? 8 : 0) + 1,
    );
  }
  return letters.get(view) ?? 0;
}

/**
 * The widths that a step's stage would like: with everything whole and comfortable, with everything whole and
 * legible, and with the room for its largest tree.
 * @param {View[]} stage
 * @param {TableView[]} beside
 * @param {number} em
 */
export function stageNeeds(stage, beside, em) {
  const layouts = stage.flatMap((view) => view.layout ?? []);
  const alone = stage.flatMap((view) => (view.layout ? [] : Math.max(LEAST_TABLE, tableWidth(view))));
  const tables = sum([...alone, ...besideWidths(beside)]);
  /** @param {typeof comfortableScale} scale */
  const trees = (scale) =>
    layouts.map((layout) => Math.max(LEAST_TREE * em, layout.width * scale(layout, em) + 2 * MARGIN));
  const legible = trees(legibleScale);
  return [
    0.9 * tables * em + sum(trees(comfortableScale)),
    0.9 * tables * em + sum(legible),
    tables * LEGIBLE + Math.max(0, ...legible) + Math.max(0, legible.length - 1) * LEAST_TREE * em,
  ];
}

/**
 * Whether a stage of this width holds its trees' marks with these tables beside them.
 * @param {Look[]} stage
 * @param {TableView[]} beside
 * @param {number} width
 * @param {number} em
 */
export function holdsMarks(stage, beside, width, em) {
  const widest = Math.max(12 * em, BESIDE_SHARE * width);
  const tables = besideWidths(beside).map((ems) => Math.min(ems * em, widest) + GUTTER);
  return sum([...tables, ...stage.map((look) => marksWidth(look) + 2 * MARGIN)]) <= width;
}

/** At a legible size. @param {Look} look */
function marksWidth({ view: { layout }, lit, changed }) {
  return layout ? extent(layout, [...lit, ...changed], 0) * legibleScale(layout) : 0;
}

/** In ems, for each tree that has tables beside it. @param {TableView[]} beside */
function besideWidths(beside) {
  const columns = new Map();
  for (const view of beside) columns.set(view.beside, Math.max(columns.get(view.beside) ?? 0, tableWidth(view)));
  return [...columns.values()];
}

/** @typedef {{pane: TreePane | TablePane, beside: TablePane[], aim: Look}} Part `aim` holds the marks to keep in view. */

/**
 * Wide, shallow trees read better one above the other. Their heights then, or null if these are not such trees.
 * @param {Part[]} parts
 * @param {number} width
 * @param {number} height
 * @param {number} em
 */
function stackedHeights(parts, width, height, em) {
  const heights = parts.map(({ pane: { view }, beside }) => {
    if (!view.layout) return Infinity;
    const across =
      sum(beside.map((table) => tableWidth(table.view))) * em + GUTTER + view.layout.width * legibleScale(view.layout);
    if (beside.length && across > width) return Infinity;
    const down = view.layout.height * comfortableScale(view.layout, em) + 2 * MARGIN + TREE_CAPTIONS * em;
    return Math.max(down, beside.length ? LEAST_TABLE_HEIGHT * em : 0);
  });
  const [sideBySide] = stageNeeds(
    parts.map(({ pane }) => pane.view),
    parts.flatMap(({ beside }) => beside.map(({ view }) => view)),
    em,
  );
  return sideBySide > width && sum(heights) <= height ? heights : null;
}

export class Stage {
  constructor() {
    this.element = h("div", { class: "stage" });
    /** @type {HTMLElement | null} */
    this.picture = null;
    /** @type {Part[]} */
    this.parts = [];
    /** @type {WeakMap<TreePane | TablePane, {figure: HTMLElement, side: HTMLElement}>} */
    this.frames = new WeakMap();
  }

  /** @param {Part[]} parts @param {HTMLElement | null} picture */
  render(parts, picture) {
    this.picture = picture;
    this.parts = parts;
    const figures = parts.map(({ pane, beside }) => {
      const { figure, side } = this.frameOf(pane);
      setChildren(
        side,
        beside.map((table) => table.element),
      );
      side.hidden = !beside.length;
      return figure;
    });
    setChildren(this.element, picture ? [...figures, picture] : figures);
  }

  /** @param {TreePane | TablePane} pane */
  frameOf(pane) {
    let frame = this.frames.get(pane);
    if (!frame) {
      const side = h("div", { class: "beside" });
      frame = { side, figure: h("div", { class: "figure" }, side, pane.element) };
      this.frames.set(pane, frame);
    }
    return frame;
  }

  /** Give each figure its share of the room. @param {number} em @param {boolean} narrow */
  arrange(em, narrow) {
    const { parts, element } = this;
    const width = element.clientWidth - (this.picture ? PICTURE * em : 0);
    const withTrees = parts.some(({ pane }) => pane.view.layout);
    const heights = stackedHeights(parts, width, element.clientHeight, em);
    const claims = parts.map(({ pane, beside, aim }) => {
      const { view } = pane;
      if (!view.layout) {
        const natural = Math.max(LEAST_TABLE, tableWidth(view)) * em;
        return withTrees
          ? { fixed: Math.min(natural, width / 2), whole: 0, marks: 0, node: 0 }
          : { fixed: 0, whole: natural, marks: 0, node: 0 };
      }
      const scale = legibleScale(view.layout);
      const marks = marksWidth(aim);
      return {
        fixed: this.frameOf(pane).side.offsetWidth + (beside.length ? GUTTER : 0) + 2 * MARGIN + 2,
        whole: view.layout.width * scale,
        marks,
        node: Math.min(marks, view.layout.node_width * scale),
      };
    });
    const withTables = parts.some(({ pane }) => !pane.view.layout);
    const stacked = parts.length > 1 && (withTables ? narrow : heights !== null);
    element.classList.toggle("stacked", stacked);
    const widths = shareWidth(claims, width, LEAST_TREE * em);
    for (const [index, { pane }] of parts.entries()) {
      const { figure } = this.frameOf(pane);
      const tall = heights ? `${heights[index]} 1 0px` : pane.view.layout ? "1 0 62%" : "";
      figure.style.flex = stacked ? tall : `${widths[index]} 1 0px`;
      // A sliver of a tree that the step does not speak of is only noise.
      const sliver = !stacked && !claims[index].marks && widths[index] - claims[index].fixed < (LEAST_TREE * em) / 2;
      pane.element.classList.toggle("squeezed-out", sliver && pane instanceof TreePane);
    }
  }

  /** Once the tables have their sizes, the trees can find theirs. */
  settleTrees() {
    for (const { pane, beside, aim } of this.parts) {
      if (pane instanceof TreePane)
        pane.settle(
          aim,
          beside.find((table) => table.view.linked),
        );
    }
  }
}
