// Which key presses are the player's, wherever on the page the focus is.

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
    this.inView = true;
    // A control that was only clicked keeps the focus, but nobody means to go on working it by keyboard.
    this.tabbing = false;
    /** @type {EventTarget[]} */
    this.clicked = [];
    // In the capture phase, or a focused slider would move as well.
    addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    addEventListener("pointerdown", (event) => this.onPointer(event), { capture: true, signal });
    const watcher = new IntersectionObserver((seen) => (this.inView = seen[seen.length - 1].intersectionRatio > 0.3), {
      threshold: [0, 0.3, 0.31],
    });
    watcher.observe(root);
    signal.addEventListener("abort", () => watcher.disconnect());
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
    const action = this.root.isConnected && (inside || this.inView) && this.actionFor(event);
    if (!action || this.keeps(target, event.key, inside)) return;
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
