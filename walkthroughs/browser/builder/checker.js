// Has Python mark the work, without ever holding up a student who types on.

/** @import { Editor } from "./editor.js" */
/** @import { Answer, Marked, Report, TaskKey } from "./sheet.js" */
/** @typedef {(answer: Answer, through: number | null, latest?: string) => Promise<Report>} Mark */

const TYPING_PAUSE = 450;

export class Checker {
  /** The marks on show, and the work that they are of. @type {{report: Report, answer: Answer} | null} */
  shown = null;
  /** Whether the tree was right after a transaction. @type {Map<number, boolean>} */
  transactions = new Map();
  /** Whether a task was right. @type {Map<TaskKey, boolean>} */
  tasks = new Map();
  /** How many faults of a task the student has seen, and left. @type {Map<TaskKey, number>} */
  #seen = new Map();
  #timer = 0;
  #turn = 0;

  /** @param {Editor} editor @param {Mark} mark @param {(moved: boolean) => void} onResult @param {(error: unknown) => void} onError */
  constructor(editor, mark, onResult, onError) {
    this.editor = editor;
    this.mark = mark;
    this.onResult = onResult;
    this.onError = onError;
  }

  /** The marks of the task on show. Notes go by the nodes' numbers, so they wait while a changed tree is marked again. */
  get marked() {
    const { task, answer } = this.editor.state;
    const marked = this.shown?.report[task];
    const shape = (/** @type {Answer} */ { [task]: part }) =>
      JSON.stringify(part?.nodes?.map(({ parent, item }) => [parent, item]));
    return marked && this.shown && shape(answer) !== shape(this.shown.answer) ? { ...marked, nodes: [] } : marked;
  }

  /** The tree so far is held against the transactions so far. */
  get through() {
    const { state, hasNextPath } = this.editor;
    return state.task === "tree" && hasNextPath && !state.marked ? state.path + 1 : null;
  }

  /** Shows the marks of the work as it stands. */
  async check() {
    const [turn, { answer }] = [this.#cancel(), this.editor.state];
    const report = await this.#ask("shown");
    if (!report || turn !== this.#turn) return;
    this.shown = { report, answer };
    this.onResult(false);
  }

  /** As the student goes on. A new mistake brings them back, unless they are at work on the next thing already. */
  async checkInPassing() {
    const left = this.editor.state;
    const seen = this.#seen.get(left.task) ?? 0;
    const report = await this.#ask();
    const faults = report?.[left.task]?.faults.length ?? 0;
    const now = this.editor.state;
    const returns = report && faults > seen && now.answer === left.answer && !this.shown;
    if (returns) {
      this.editor.move(left);
      this.shown = { report, answer: left.answer };
    }
    this.onResult(Boolean(returns));
  }

  /** After an edit. While faults are on show they are marked again, so that each goes as it is mended. */
  edited() {
    const { task, marked } = this.editor.state;
    this.#cancel();
    this.tasks.delete(task);
    if (marked || this.shown?.report[task]?.faults.length) this.#timer = setTimeout(() => this.check(), TYPING_PAUSE);
    else this.shown = null;
  }

  /** Before the student goes to another transaction or task. */
  leave() {
    const { task, marked } = this.editor.state;
    if (marked) return;
    this.#cancel();
    const faults = this.shown?.report[task]?.faults;
    if (faults) this.#seen.set(task, faults.length);
    this.shown = null;
  }

  forget() {
    this.#cancel();
    this.shown = null;
    for (const known of [this.transactions, this.tasks, this.#seen]) known.clear();
  }

  #cancel() {
    clearTimeout(this.#timer);
    return ++this.#turn;
  }

  /** @param {string} [latest] */
  async #ask(latest) {
    const [{ task, path, answer }, { through }] = [this.editor.state, this];
    try {
      const report = await this.mark(answer, through, latest);
      const right = !report[task]?.faults.length;
      if (task === "tree") this.transactions.set(path, right);
      // A right tree clears the transactions before it too.
      if (task === "tree" && right) for (let number = 0; number < path; number++) this.transactions.set(number, true);
      if (through === null) this.tasks.set(task, right);
      return report;
    } catch (error) {
      this.onError(error);
      return null;
    }
  }
}
