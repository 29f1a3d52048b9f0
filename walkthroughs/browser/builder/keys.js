// The keyboard. Letters are items and digits are values, so neither needs the focus moved first.

import { isSign } from "./value-boxes.js";

/** @import { Builder } from "./builder.js" */

/** @param {Builder} builder @param {KeyboardEvent} event */
export function onKey(builder, event) {
  const action = event.isComposing || event.altKey ? null : actionOf(builder, event);
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {Builder} builder @param {KeyboardEvent} event @returns {(() => void) | null} */
function actionOf(builder, { key, target, ctrlKey, metaKey, shiftKey, repeat }) {
  const { editor, boxes } = builder;
  const letter = key.toLowerCase();
  /** @param {() => void} change */
  const acting = (change) => () => builder.act(change);
  if (ctrlKey || metaKey) {
    if (letter !== "z" && letter !== "y") return null;
    return () => builder.step(letter === "y" || shiftKey ? "redo" : "undo");
  }
  const inBox = target === boxes.input;
  const editing = inBox && !boxes.untouched && boxes.input.value !== "";
  const onControl = !inBox && target instanceof Element && target.matches("button, a, input, summary");
  if (key === "Enter" && repeat) return () => {};
  if (key === "Enter" && shiftKey) return () => builder.next();
  if (key === "Enter") return onControl ? null : () => builder.enter();
  if (key === " " && inBox && boxes.untouched) return () => boxes.hasNext && builder.enter();
  // A space between two numbers parts two values, and one beside a sign does not.
  if (/^[\d.,]$/.test(key) && inBox && boxes.hasNext && /[\d.)] +$/.test(boxes.input.value))
    return () => {
      builder.enter();
      boxes.press(key);
    };
  if (/^Arrow(Up|Down)$/.test(key) || (/^Arrow/.test(key) && !editing)) return acting(() => editor.arrow(key));
  if (key === "Delete" && !editing) return editor.canRemove ? acting(() => editor.remove()) : null;
  if (/^[\d.,(]$/.test(key) || isSign(key)) return inBox && !boxes.untouched ? null : () => boxes.press(key);
  const item = editor.items.find((one) => builder.itemKeys.get(one) === letter);
  if (item !== undefined) return acting(() => editor.add(item));
  if (editor.state.task === "pruning") {
    if (letter === "m" && editor.twin) return acting(() => editor.merge());
    if ((letter === "k" || letter === "p") && editor.row) return () => builder.decide(letter === "k");
  }
  if (letter === "x" && inBox) return () => boxes.press("×");
  // A letter that is no item must not spoil the value.
  return /^\p{L}$/u.test(key) ? () => {} : null;
}
