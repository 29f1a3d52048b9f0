// What payload.py writes. It leaves out empty fields, and the readers here fill them in.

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
 * @property {number} bar
 * @property {string[]} keys Each cell's item, where the cells do not follow the columns.
 * @typedef {Partial<Entry> & {time: number}} RawEntry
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
 * @property {RawEntry[][]} histories
 * @property {Layout} layout
 *
 * @typedef {object} TableView
 * @property {string} title
 * @property {string[]} columns
 * @property {RawEntry[][]} histories
 * @property {boolean} tally
 * @property {boolean} signed
 * @property {number} longest_bar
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
 */

/** @param {RawEntry} entry @returns {Entry} */
export function readEntry(entry) {
  return { texts: [], state: "", why: "", transactions: [], bar: 0, keys: [], ...entry };
}

/** @param {View[]} views @param {RawLook} look @returns {Look} */
export function readLook(views, look) {
  return { changed: [], lit: [], item: "", keys: [], cells: {}, ...look, view: views[look.view] };
}

/** @param {RawEntry[]} history @param {number} time */
export function entriesUntil(history, time) {
  return countWhile(history, (entry) => entry.time <= time);
}
