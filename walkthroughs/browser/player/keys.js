// Which key presses are the player's, wherever on the page the focus is.

const LEAST_IN_VIEW = 0.3;
const TEXT_BOX = "input:not([type=range], [type=checkbox], [type=radio], [role=combobox])";
const OPEN_WIDGET =
  "textarea, canvas, [contenteditable], dialog, [role=dialog], [role=grid], [role=listbox], [role=menu], [role=combobox][aria-expanded=true]";
const PRESSABLE = "button, a, select, summary, input, [role=button], [role=tab], [role=radio]";

export class Keys {
  /**
   * @param {HTMLElement} root
   * @param {(event: KeyboardEvent) => (() => void) | undefined} actionFor
   * @param {AbortSignal} signal
   */
  constructor(root, actionFor, signal) {
    this.root = root;
    this.actionFor = actionFor;
    // A control that was only clicked keeps the focus, but nobody means to go on working it by keyboard.
    this.tabbing = false;
    /** @type {EventTarget[]} */
    this.clicked = [];
    // In the capture phase, or a focused slider would move as well.
    addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    addEventListener("pointerdown", (event) => this.onPointer(event), { capture: true, signal });
  }

  /** Whether enough of the player is in the window to be meant by a key. */
  get inView() {
    const { top, bottom, height } = this.root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) > LEAST_IN_VIEW * height;
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    this.tabbing = false;
    this.clicked = event.composedPath();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [target] = event.composedPath();
    if (event.key === "Tab") this.tabbing = true;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const inside = this.root.contains(target);
    const action = this.actionFor(event);
    if (!action || !(inside || this.inView) || this.keeps(target, event.key, inside)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!inside && !this.tabbing) this.root.focus({ preventScroll: true });
    action();
  }

  /**
   * Whether the focused element needs this key for itself. A clicker's page keys work almost anywhere.
   * @param {Element} target
   * @param {string} key
   * @param {boolean} inside
   */
  keeps(target, key, inside) {
    if (!inside && target.closest(OPEN_WIDGET)) return true;
    if (key.startsWith("Page") || key === "Escape") return false;
    if (target.matches(TEXT_BOX)) return true;
    if (inside) return key === " " && target.matches(PRESSABLE) && (this.tabbing || !this.clicked.includes(target));
    if (key === " ") return this.tabbing && target.matches(PRESSABLE);
    if (key.length === 1) return this.tabbing && target.matches("select, [role=combobox]");
    return (
      target.matches("[type=range], [role=slider]") ||
      (this.tabbing && target.matches(`:is(${PRESSABLE}):not(a, summary, button:not([role]))`))
    );
  }
}
