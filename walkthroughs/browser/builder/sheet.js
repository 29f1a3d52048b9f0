// What Python's building/sheet.py writes, and the answer that building/answer.py reads.

/**
 * @typedef {"tree" | "header" | "projection" | "pruning" | "candidates"} TaskKey
 * @typedef {"tree" | "projection" | "pruning"} TreeKey
 *
 * @typedef {{parent: number, item: string, values: (number | null)[]}} Node Nodes count from 1; 0 is the root.
 * @typedef {{items: string[], value: number | null, kept?: boolean | null}} Row
 * @typedef {{nodes?: Node[], rows?: Row[]}} Part
 * @typedef {Partial<Record<TaskKey, Part>>} Answer
 *
 * @typedef {{name: string, tag: string, join: "sum" | "max" | "key"}} Field
 * @typedef {{key: TaskKey, title: string, source: TreeKey | null, prompt: string, table?: string, value?: string}} Task
 *
 * @typedef {object} Sheet
 * @property {{name: string, support: string}[]} items In the global order, the infrequent ones too.
 * @property {string} supportWord
 * @property {boolean} certain
 * @property {{name: string, cells: string[]}[]} transactions
 * @property {string} projected
 * @property {Record<TreeKey, {title: string, fields: Field[]}>} trees
 * @property {Task[]} tasks
 * @property {Answer} given
 * @property {{written: number, value: number}} limits
 *
 * @typedef {{says: string, place: number[], nodes: number[], items: string[]}} Fault
 * @typedef {{parent: number, item: string, state: string, should: string[]}} NodeNote
 * @typedef {{items: string[], state: string, should: string}} RowNote
 *
 * @typedef {object} Marked
 * @property {number} earned
 * @property {number} outOf
 * @property {boolean} followed
 * @property {Fault[]} faults
 * @property {NodeNote[]} nodes The student's nodes, and then those that their tree lacks.
 * @property {RowNote[]} rows
 * @typedef {Partial<Record<TaskKey, Marked>>} Report
 */

export {};
