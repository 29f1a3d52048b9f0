// @ts-nocheck
// Zoom and pan for one tree. It fits the tree if that stays readable, and otherwise follows the action.

import { setAttribute } from "../common/dom.js";
import { clamp } from "../common/numbers.js";

const READABLE = 0.78;
const LARGEST = 1.45;
const MARGIN = 10;

export class Camera {
  constructor(svg, world, layout) {
    Object.assign(this, { svg, world, layout, zoom: null, x: layout.centres[0][0], y: 0, targets: [] });
    svg.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    svg.addEventListener("pointerdown", () => (this.dragged = 0));
    svg.addEventListener("pointermove", (event) => this.onDrag(event));
  }

  // Keep these nodes in view; the last one matters most.
  follow(nodes) {
    if (nodes.length) this.targets = nodes;
    this.measure();
    const { node_width, node_height, centres } = this.layout;
    const reachX = Math.max(0, this.width / 2 / this.scale - node_width * 0.75);
    const reachY = Math.max(0, this.height / 2 / this.scale - node_height * 0.9);
    for (const [x, y] of this.targets.map((node) => centres[node])) {
      // Sideways it moves well past the edge, so that the node's neighbours show and it moves seldom.
      if (Math.abs(this.x - x) > reachX) this.x = clamp(this.x, x - reachX / 3, x + reachX / 3);
      this.y = clamp(this.y, y - reachY, y + reachY);
    }
    this.apply();
  }

  measure() {
    ({ width: this.width, height: this.height } = this.svg.getBoundingClientRect());
    // The type size grows in present mode, and the tree with it.
    const unit = parseFloat(getComputedStyle(this.svg).fontSize) / 14;
    const across = (this.width - 2 * MARGIN) / this.layout.width;
    const down = (this.height - 2 * MARGIN) / this.layout.height;
    this.whole = Math.min(across, down, LARGEST * unit);
    // A tree that is too wide in any case may as well use the height.
    const least = READABLE * Math.sqrt(unit);
    this.scale = this.zoom ?? (this.whole >= least ? this.whole : Math.max(least, Math.min(down, READABLE * unit)));
  }

  apply() {
    if (!(this.scale > 0)) return;
    const [halfX, halfY] = [this.width, this.height].map((size) => (size / 2 - MARGIN) / this.scale);
    const { width, height } = this.layout;
    this.x = 2 * halfX >= width ? width / 2 : clamp(this.x, halfX, width - halfX);
    this.y = 2 * halfY >= height ? halfY : clamp(this.y, halfY, height - halfY);
    const [left, top] = [this.width / 2 - this.x * this.scale, this.height / 2 - this.y * this.scale];
    setAttribute(this.world, "transform", `translate(${left} ${top}) scale(${this.scale})`);
    this.cropped = this.scale > this.whole * 1.02;
    this.svg.parentNode?.classList.toggle("cropped", this.cropped);
  }

  zoomBy(factor) {
    this.zoom = clamp(this.scale * factor, Math.min(this.whole, 0.5), 4);
    this.follow([]);
  }

  toggleWhole() {
    this.zoom = this.zoom === null ? this.whole : null;
    this.follow([]);
  }

  panBy(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.apply();
  }

  onWheel(event) {
    if (event.ctrlKey) this.zoomBy(Math.exp(-event.deltaY / 300));
    else if (this.cropped) this.panBy(event.deltaX, event.deltaY);
    else return;
    event.preventDefault();
  }

  onDrag(event) {
    if (!event.buttons) return;
    this.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    this.panBy(-event.movementX, -event.movementY);
  }
}

// Two wide, shallow trees read better one above the other.
export function fitsBetterStacked(layouts, stage) {
  if (layouts.length !== 2 || !layouts.every(Boolean)) return false;
  const [one, two] = layouts;
  const heading = 2.2 * parseFloat(getComputedStyle(stage).fontSize) + 2 * MARGIN;
  const beside = (stage.clientWidth - 4 * MARGIN) / (one.width + two.width);
  const across = (stage.clientWidth - 2 * MARGIN) / Math.max(one.width, two.width);
  const stacked = Math.min(across, (stage.clientHeight - 2 * heading) / (one.height + two.height));
  // Trees that must be cropped either way are stacked if their heights fit.
  const low = (stage.clientHeight - 2 * heading) / (one.height + two.height) > READABLE;
  return beside < 1 && (stacked > Math.max(beside, READABLE) || (low && beside < READABLE));
}
