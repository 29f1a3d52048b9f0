// Where values are typed. As in a spreadsheet, a digit replaces the value at the cursor, and a sign goes on from it.

import { h, textButton } from "../common/dom.js";
import { plainNumber } from "../predict/arithmetic.js";
import { isTouchScreen } from "../predict/touch.js";
import { typedValue, withNumber } from "./typing.js";

/** @import { Slot } from "./editor.js" */

const MOST_SLOTS = 2;
const SIGN = /^[-+*×/]$/;
const ERASE = "⌫";
const KEYPAD = [..."12345+", ERASE, ..."67890×."];
const KEY_NAMES = new Map(Object.entries({ [ERASE]: "Erase", "+": "plus", "×": "times", ".": "point" }));

export class ValueBoxes {
  /** The box that keys and taps go to. */
  active = 0;
  count = 0;
  /** Nothing has been typed since the cursor came. */
  untouched = true;
  /** Where the latest tapped number stood. */
  #tapped = "";

  /**
   * @param {number} limit
   * @param {{value: (slot: number, value: number | null) => void, move: () => void, enter: () => void}} on
   */
  constructor(limit, on) {
    this.limit = limit;
    this.onValue = on.value;
    const touch = isTouchScreen();
    this.boxes = Array.from({ length: MOST_SLOTS }, (_, slot) => {
      const name = h("span");
      const input = h("input", {
        type: "text",
        maxlength: 120,
        autocomplete: "off",
        spellcheck: "false",
        // The phone's own keyboard would cover the tree, and has no signs beside its digits.
        inputmode: touch && "none",
        oninput: () => this.#read(slot),
        onpointerdown: () => slot === this.active && (this.untouched = false),
        onfocus: () => {
          if (slot === this.active) return;
          this.#enter(slot);
          on.move();
        },
      });
      return { name, input, element: h("label", { class: "field" }, name, input) };
    });
    this.element = h("span", { class: "value-boxes" }, ...this.boxes.map(({ element }) => element));
    const keys = KEYPAD.map((key) =>
      textButton(key, () => this.press(key), { tabindex: -1, "aria-label": KEY_NAMES.get(key) }),
    );
    keys.push(textButton("↵", on.enter, { tabindex: -1, "aria-label": "Next value" }));
    this.keypad = h("div", { class: "keypad", role: "group", "aria-label": "Keypad", hidden: !touch }, ...keys);
  }

  get input() {
    return this.boxes[this.active].input;
  }

  get hasNext() {
    return this.active + 1 < this.count;
  }

  /** @param {Slot[]} slots @param {string} subject @param {number} active */
  show(slots, subject, active) {
    this.count = slots.length;
    for (const [slot, { name, input, element }] of this.boxes.entries()) {
      element.hidden = slot >= slots.length;
      if (element.hidden) continue;
      const { value } = slots[slot];
      name.textContent = slots[slot].name;
      input.value = value === null ? "" : plainNumber(value, 12);
      input.setAttribute("aria-label", `${slots[slot].name} of ${subject}`);
      input.removeAttribute("aria-invalid");
    }
    this.#enter(Math.max(0, Math.min(active, slots.length - 1)));
  }

  focus() {
    this.input.focus({ preventScroll: true });
    if (this.untouched) this.input.select();
  }

  /** A key of the keypad, or one that was typed while the focus was elsewhere. @param {string} key */
  press(key) {
    const kept = this.untouched && !SIGN.test(key) ? "" : this.input.value;
    this.#write(key === ERASE ? kept.slice(0, -1) : kept + key);
  }

  /** Numbers from one row or one node multiply, and others add. @param {string} number @param {string} from */
  take(number, from) {
    const sign = from === this.#tapped ? "×" : "+";
    this.#write(withNumber(this.untouched ? "" : this.input.value, number, sign));
    this.#tapped = from;
  }

  /** @param {number} slot */
  #enter(slot) {
    this.active = slot;
    this.untouched = true;
    this.#tapped = "";
  }

  /** @param {string} text */
  #write(text) {
    if (!this.count) return;
    this.input.value = text;
    this.#read(this.active);
    this.focus();
    this.input.setSelectionRange(text.length, text.length);
  }

  /** @param {number} slot */
  #read(slot) {
    const { input } = this.boxes[slot];
    const value = typedValue(input.value, this.limit);
    this.untouched = false;
    // A lone point or bracket is on its way to a number.
    input.setAttribute("aria-invalid", String(value === undefined && !/[.,(]$/.test(input.value)));
    if (value !== undefined) this.onValue(slot, value);
  }
}

/** @param {string} key */
export function isSign(key) {
  return SIGN.test(key);
}
