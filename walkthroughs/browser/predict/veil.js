// Keeps answers off the screen: an open question's, and those of the questions to come.

import { readLook } from "../player/payload.js";
import { TreePane } from "../player/tree.js";

/** @import { Entry, RawLook, Step, View } from "../player/payload.js" */
/** @import { Asked } from "./choosing.js" */

export class Veil {
  /** @param {View[]} views Covered copies are added to it. @param {Asked[]} questions */
  constructor(views, questions) {
    this.views = views;
    /** @type {Map<string, number>} */
    this.copies = new Map();
    /** A header table shows running sums long before it is asked for them. @type {{step: number, rows: number[]}[][]} */
    this.askedAt = views.map(() => []);
    for (const { step, hidden = [] } of questions) {
      for (const { view, changed: rows = [] } of hidden)
        if (!views[view].layout) this.askedAt[view].push({ step, rows });
    }
  }

  /**
   * With a question, the step as it stood just before, marked only as the question says.
   * @param {Step} step @param {number} index @param {Asked | null} question
   * @returns {Step}
   */
  over(step, index, question) {
    /** @param {RawLook} look @returns {RawLook} */
    const cover = (look) => {
      const { view, time } = look;
      /** @param {RawLook[]} looks */
      const own = (looks = []) => looks.find((other) => other.view === view);
      const later = this.askedAt[view].filter((asked) => asked.step > index).flatMap((asked) => asked.rows);
      if (!question) return { ...look, view: this.without(view, later) };
      const hidden = (!this.views[view].layout && own(question.hidden)?.changed) || [];
      return { ...own(question.marks), view: this.without(view, [...later, ...hidden]), time: time - 1 };
    };
    return {
      ...step,
      stage: step.stage.map(cover),
      tables: step.tables?.map(cover),
      data: step.data && cover(step.data),
      ...(question && { caption: question.prompt, note: "", lines: [], veiled: true }),
    };
  }

  /**
   * The number of a copy of the table that has question marks in these rows.
   * @param {number} view @param {number[]} rows
   */
  without(view, rows) {
    if (!rows.length) return view;
    const key = `${view}:${rows}`;
    const known = this.copies.get(key);
    if (known !== undefined) return known;
    /** @param {Entry} entry */
    const cover = (entry) => ({
      ...entry,
      bar: 0,
      texts: entry.texts.map((text, column) => (column && text ? "?" : text)),
      state: entry.state === "total" ? "total" : "",
    });
    const histories = this.views[view].histories.map((history, row) =>
      rows.includes(row) ? history.map(cover) : history,
    );
    this.copies.set(key, this.views.length);
    return this.views.push({ ...this.views[view], histories }) - 1;
  }

  /**
   * A tree is covered in place, so that it keeps its pane and its zoom.
   * @param {Map<View, unknown>} panes @param {Asked} question
   */
  overTrees(panes, question) {
    for (const { view, changed } of (question.hidden ?? []).map((look) => readLook(this.views, look))) {
      const pane = panes.get(view);
      if (!(pane instanceof TreePane)) continue;
      for (const node of changed) {
        pane.write(node, { texts: ["?"] });
        // No history is this long, so the next drawing writes the node again.
        pane.shown[node] = Infinity;
      }
    }
  }
}
