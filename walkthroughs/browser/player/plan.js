// Where each thing that a step shows goes, in the room that there is.
// What the caption speaks of always has a place. The rest stands around it if it fits, or else under "More".

/** @import { RawLook, Step, TableView, Walkthrough } from "./payload.js" */

import { chooseExtras } from "./arrange.js";
import { readLook } from "./payload.js";
import { holdsMarks, PICTURE, stageNeeds, tableWidth } from "./stage.js";

// In ems, with the gap beside each, as in scene.css.
const LEFT = 17.6;
const LEFT_WITHOUT_CODE = 16.1;
const RIGHT = 14.6;
const WIDE_RIGHT = 22.6;

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} em
 * @property {boolean} narrow A phone's width.
 * @property {boolean} audience Many look on, so the stage comes before the pseudocode.
 */

/**
 * @typedef {"left" | "above" | "stage" | "below" | "right" | "more" | "none"} Region
 * @typedef {object} Plan
 * @property {Region} data
 * @property {Region} code
 * @property {Region} picture
 * @property {Region} map
 * @property {Region[]} tables One for each of the step's. On the stage, a table stands beside its tree.
 * @property {boolean} trees Whether the stage has any.
 * @property {boolean} wide The right side lists long names.
 */

export class Planner {
  /** @param {Walkthrough} walkthrough */
  constructor(walkthrough) {
    this.walkthrough = walkthrough;
    /** @type {Map<string, {needs: number[], pictured: boolean}>} */
    this.chapters = new Map();
  }

  /** @param {Step} step @param {boolean} closing It is the last. @param {Room} room @returns {Plan} */
  plan(step, closing, room) {
    const { views, code, together } = this.walkthrough;
    const { tables = [] } = step;
    const trees = step.stage.some(({ view }) => views[view].layout);
    /** @param {RawLook} table */
    const hasItsTree = (table) => step.stage.some(({ view }) => view === views[table.view].beside);
    // The table that works out a support repeats its cells, so a phone shows them only to one who is asked.
    const counting = !trees && !closing && (!room.narrow || Boolean(step.veiled));
    const needsData = Boolean(step.data) && (step.chapter === "Scan" || step.chapter === "Build" || counting);
    const sideBySide = together && trees;
    const onlyBelow = room.narrow || sideBySide;

    const { needs, pictured } = this.chapter(step.chapter, closing, room.em);
    const hasLists = Boolean(step.branches) || !tables.every(hasItsTree);
    const wide = tables.some(
      (table) => !hasItsTree(table) && tableWidth(/** @type {TableView} */ (views[table.view])) > WIDE_RIGHT,
    );
    const lists = !hasLists ? 0 : wide ? WIDE_RIGHT : RIGHT;
    const sizes = room.audience
      ? { left: needsData ? LEFT_WITHOUT_CODE : 0, right: trees ? 0 : lists, picture: 0 }
      : { left: step.data || code.length ? LEFT : 0, right: lists, picture: pictured ? PICTURE : 0 };
    const { left, right, picture } = onlyBelow
      ? { left: false, right: false, picture: false }
      : chooseExtras(room.width / room.em, needs, sizes, needsData);

    const around = (left ? sizes.left : 0) + (right ? sizes.right : 0) + (picture ? sizes.picture : 0);
    const beside = /** @type {TableView[]} */ (tables.filter(hasItsTree).map(({ view }) => views[view]));
    const looks = step.stage.map((look) => readLook(views, look));
    const crowded = room.narrow || !holdsMarks(looks, beside, room.width - around * room.em, room.em);

    return {
      trees,
      wide,
      data: first([!step.data, "none"], [left, "left"], [needsData, "below"], [true, "more"]),
      code: first([!code.length, "none"], [left && !room.audience, "left"], [true, "more"]),
      // Before an audience the picture takes the pseudocode's place, and leaves the stage to the tree.
      picture: first([!step.picture, "none"], [picture, "stage"], [left && room.audience, "left"]),
      map: first([!step.branches, "none"], [right, "right"], [true, "above"]),
      tables: tables.map((table) =>
        first(
          [sideBySide, "below"],
          [hasItsTree(table), crowded ? "below" : "stage"],
          [right, "right"],
          [true, "more"],
        ),
      ),
    };
  }

  /**
   * The most that any step of a chapter needs for its stage, in ems, so that the stage keeps one size throughout.
   * @param {string} name
   * @param {boolean} closing The last step counts apart.
   * @param {number} em
   */
  chapter(name, closing, em) {
    const key = `${name} ${closing} ${em}`;
    let known = this.chapters.get(key);
    if (!known) {
      const { steps, views } = this.walkthrough;
      const own = closing ? steps.slice(-1) : steps.slice(0, -1).filter(({ chapter }) => chapter === name);
      const each = own.map(({ stage, tables = [] }) => {
        const beside = /** @type {TableView[]} */ (
          tables.map(({ view }) => views[view]).filter(({ beside }) => beside !== undefined)
        );
        return stageNeeds(
          stage.map(({ view }) => views[view]),
          beside,
          em,
        );
      });
      const most = each.reduce((needs, one) => needs.map((need, level) => Math.max(need, one[level])));
      known = { needs: most.map((need) => need / em), pictured: own.some(({ picture }) => picture) };
      this.chapters.set(key, known);
    }
    return known;
  }
}

/** The region of the first case that holds. @param {[boolean, Region][]} cases @returns {Region} */
function first(...cases) {
  return cases.find(([holds]) => holds)?.[1] ?? "none";
}
