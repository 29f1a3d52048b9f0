// @ts-nocheck
// Keeps answers off the screen: an open question's, and those of the questions to come.

import { readEntry, readLook } from "../player/payload.js";

export class Veil {
  constructor(views, questions) {
    Object.assign(this, { views, copies: new Map(), askedAt: new Map() });
    // A header table shows running sums long before it is asked for them.
    for (const { step, hidden = [] } of questions) {
      for (const { view, changed: rows = [] } of hidden.filter(({ view }) => !views[view].layout)) {
        if (!this.askedAt.has(view)) this.askedAt.set(view, []);
        this.askedAt.get(view).push({ step, rows });
      }
    }
  }

  // With a question, the step as it stood just before, marked only as the question says.
  over(step, index, question) {
    const cover = (look) => {
      const { view, time } = look;
      const own = (looks = []) => looks.find((other) => other.view === view);
      const later = (this.askedAt.get(view) ?? []).filter((asked) => asked.step > index).flatMap((asked) => asked.rows);
      if (!question) return { ...look, view: this.without(view, later) };
      const hidden = (!this.views[view].layout && own(question.hidden)?.changed) || [];
      return { ...own(question.marks), view: this.without(view, [...later, ...hidden]), time: time - 1 };
    };
    const looks = {
      stage: step.stage.map(cover),
      tables: step.tables?.map(cover),
      data: step.data && cover(step.data),
    };
    return { ...step, ...looks, ...(question && { caption: question.prompt, note: "", lines: [] }) };
  }

  // The number of a copy of the table that has question marks in these rows.
  without(view, rows) {
    if (!rows.length) return view;
    const key = `${view}:${rows}`;
    if (!this.copies.has(key)) {
      const cover = ({ time, texts, state }) => ({
        time,
        texts: texts.map((text, column) => (column && text ? "?" : text)),
        state: state === "total" ? state : "",
      });
      const histories = this.views[view].histories.map((history, row) =>
        rows.includes(row) ? history.map(readEntry).map(cover) : history,
      );
      this.copies.set(key, this.views.push({ ...this.views[view], histories }) - 1);
    }
    return this.copies.get(key);
  }

  // A tree keeps its pane, and so its zoom. It looks where the step itself will, so that it stays put on the reveal.
  overTrees(panes, step, question) {
    for (const { view, lit, changed } of step.stage.map((look) => readLook(this.views, look))) {
      if (view.layout) panes.get(view).camera.follow([...lit, ...changed]);
    }
    for (const { view, changed } of (question.hidden ?? []).map((look) => readLook(this.views, look))) {
      const pane = view.layout && panes.get(view);
      for (const node of pane ? changed : []) {
        pane.write(node, { texts: ["?"] });
        // No history is this long, so the next drawing writes the node again.
        pane.shown[node] = Infinity;
      }
    }
  }
}
