// All the ways in which an extension takes part in a player. It patches nothing.

/** @import { Step } from "./payload.js" */

/**
 * @typedef {object} Hooks
 * @property {() => void} [load] A walkthrough was loaded, and no step of it shows yet.
 * @property {() => void} [draw] The trees and tables were drawn, and are about to be measured.
 * @property {() => void} [step] A step was shown.
 * @property {(index: number) => boolean} [allowMove] False holds back a forward move to this step.
 * @property {(step: Step) => Step} [scene] What to show in place of the current step.
 * @property {(pane: import("./tree.js").TreePane, node: number) => boolean} [takePick] True uses up a click on a node.
 */

/** @typedef {(player: import("./player.js").Player) => Hooks} Extension Called once, with a new player. */

export {};
