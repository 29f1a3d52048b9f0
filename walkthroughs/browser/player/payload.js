// What payload.py writes. It shares what steps repeat and writes long lists by columns, which the
// readers here undo.

import { countWhile } from "../common/numbers.js";

/**
 * @typedef {"" | "lit" | "changed"} Mark
 * @typedef {{symbol: string, meaning: string}} Sign
 *
 * @typedef {object} Entry What a node or a row shows from `time` on.
 * @property {number} time
 * @property {string[]} texts
 * @property {string} state
 * @property {string} why
 * @property {number[]} transactions
 * @property {number} [bar]
 * @property {string[]} keys Each cell's item, where the cells do not follow the columns.
 *
 * @typedef {object} Layout
 * @property {{tab: string, name_size: number, name_at: number[], values_at: number[], names: Record<string, string[]>}} face
 * @property {number} node_width
 * @property {number} node_height
 * @property {number[][]} centres
 * @property {number} width
 * @property {number} height
 * @property {string[]} edges The path into each node from its parent.
 * @property {({curve: string, head: string} | null)[]} links The node-link into each node.
 *
 * @typedef {object} TreeView
 * @property {string} title
 * @property {string} legend
 * @property {number[]} parents
 * @property {string[]} items
 * @property {Entry[][]} histories
 * @property {Layout} layout
 * @property {undefined} [beside]
 *
 * @typedef {object} TableView
 * @property {string} title
 * @property {string[]} columns
 * @property {Entry[][]} histories
 * @property {boolean} [tally]
 * @property {boolean} [signed]
 * @property {number} [longest_bar]
 * @property {boolean} [wordy]
 * @property {number} [beside] The view of the tree that it stands next to.
 * @property {boolean} [linked] Its rows start that tree's node-links.
 * @property {undefined} [layout]
 *
 * @typedef {TreeView | TableView} View
 *
 * @typedef {object} Marks
 * @property {number[]} changed
 * @property {number[]} lit
 * @property {string} item
 * @property {string[]} keys
 * @property {Record<number, Mark[]>} cells By row.
 * @typedef {Marks & {view: View, time: number}} Look A view at one time.
 * @typedef {Partial<Marks> & {view: number, time: number}} RawLook
 *
 * @typedef {object} Question
 * @property {string} id
 * @property {string} skill
 * @property {"number" | "choice" | "node"} kind
 * @property {string} prompt
 * @property {number} answer
 * @property {string} text
 * @property {{value: number, feedback: number}[]} [mistakes]
 * @property {number} [tolerance]
 * @property {string[]} [choices]
 * @property {string} [solution]
 * @property {RawLook[]} [marks]
 * @property {RawLook[]} [hidden]
 *
 * @typedef {object} Step
 * @property {number[]} place
 * @property {string} chapter
 * @property {string} caption
 * @property {RawLook[]} stage
 * @property {RawLook} [data]
 * @property {RawLook[]} [tables]
 * @property {string[]} [lines]
 * @property {string[]} [trail]
 * @property {boolean} [stop]
 * @property {string} [note]
 * @property {Question[]} [questions]
 * @property {Equation[]} [equations]
 * @property {import("../pictures/bound.js").BoundPicture} [picture]
 * @property {number[]} [branches] Its path in the recursion.
 * @property {"" | "node" | "verdict"} [differs] In what several algorithms differ here.
 * @property {boolean} [veiled] Set by an extension while a question about the step is open.
 *
 * @typedef {{label: string, working: string}} Equation
 * @typedef {{name: string, meaning: string, spellings: string[]}} Term
 * @typedef {{item: string, first: number, last: number, pruned_at?: number, children?: number[]}} Branch
 *
 * @typedef {object} Walkthrough
 * @property {string} title
 * @property {string} subtitle
 * @property {{key: string, indent: number, text: string}[]} code
 * @property {Step[]} steps
 * @property {Record<string, string>} skills
 * @property {Record<string, Sign>} signs By state.
 * @property {string[]} feedback
 * @property {View[]} views
 * @property {boolean} together Several algorithms share its stage.
 * @property {Term[]} glossary
 * @property {Branch[]} branches The first is the root.
 *
 */

/**
 * @template T
 * @typedef {{[Field in keyof T]-?: T[Field][]}} Columns A list of records, as a list for each field.
 */

/**
 * @typedef {Omit<Question, "marks" | "hidden"> & {marks?: number[], hidden?: number[]}} PackedQuestion
 * @typedef {Omit<RawLook, "cells"> & {cells: number[] | null}} PackedLook
 *   Its time counts from its step's. `cells` has a place in `cell_marks` for each lit row.
 * @typedef {Omit<TreeView, "histories"> | Omit<TableView, "histories">} BareView
 *
 * @typedef {object} PackedStep Each number but the time is a place in one of the shared lists.
 * @property {number[]} place
 * @property {number} time
 * @property {number} setting
 * @property {number} caption
 * @property {number[]} equations
 * @property {number | null} data
 * @property {number[]} stage
 * @property {number[]} tables
 *
 * @typedef {object} Packed
 * @property {Columns<PackedStep>} steps
 * @property {Columns<Pick<Step, "chapter" | "lines" | "trail" | "stop" | "note" | "branches" | "differs">>} settings
 * @property {string[]} captions
 * @property {Columns<Equation>} equations
 * @property {Record<number, Step["picture"]>} pictures By step.
 * @property {Record<number, PackedQuestion[] | undefined>} questions By step.
 * @property {Columns<PackedLook>} looks
 * @property {Mark[][]} cell_marks
 * @property {(BareView & {histories: number[]})[]} views Each history is the count of its entries.
 * @property {Columns<Entry>} entries Those of all views, one history after another.
 * @typedef {Omit<Walkthrough, "steps" | "views"> & Packed} Payload
 */

/** Null stands for a field that a record lacks. @template T @param {Columns<T>} columns @returns {T[]} */
export function records(columns) {
  const fields = /** @type {[string, unknown[]][]} */ (Object.entries(columns));
  return fields[0][1].map((_, row) => {
    /** @type {Record<string, unknown>} */
    const record = {};
    for (const [name, values] of fields) if (values[row] !== null) record[name] = values[row];
    return /** @type {T} */ (record);
  });
}

/** @param {Payload} payload @returns {Walkthrough} */
export function readWalkthrough(payload) {
  const { steps, settings, captions, equations, pictures, questions, looks, cell_marks, views, entries, ...rest } =
    payload;
  const [allSettings, allEquations, allEntries] = [records(settings), records(equations), records(entries)];
  const allLooks = records(looks).map(({ cells, ...look }) => {
    const { lit = [] } = look;
    return { ...look, cells: Object.fromEntries((cells ?? []).map((marks, at) => [lit[at], cell_marks[marks]])) };
  });
  /** @param {PackedStep} step @param {number} index @returns {Step} */
  const readStep = (step, index) => {
    /** @param {number} number */
    const look = (number) => ({ ...allLooks[number], time: step.time + allLooks[number].time });
    return {
      ...allSettings[step.setting],
      place: step.place,
      caption: captions[step.caption],
      equations: step.equations.map((number) => allEquations[number]),
      stage: step.stage.map(look),
      tables: step.tables.map(look),
      data: step.data == null ? undefined : look(step.data),
      picture: pictures[index],
      questions: questions[index]?.map((asked) => ({
        ...asked,
        marks: asked.marks?.map(look),
        hidden: asked.hidden?.map(look),
      })),
    };
  };
  let read = 0;
  /** @param {number} count */
  const nextHistory = (count) => allEntries.slice(read, (read += count));
  return {
    ...rest,
    views: views.map((view) => ({ ...view, histories: view.histories.map(nextHistory) })),
    steps: records(steps).map(readStep),
  };
}

/** @param {View[]} views @param {RawLook} look @returns {Look} */
export function readLook(views, look) {
  return { changed: [], lit: [], item: "", keys: [], cells: {}, ...look, view: views[look.view] };
}

/** @param {Entry[]} history @param {number} time */
export function entriesUntil(history, time) {
  return countWhile(history, (entry) => entry.time <= time);
}
