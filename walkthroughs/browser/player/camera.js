// Zoom and pan for one tree. It fits the tree if that stays legible, and otherwise follows the marked nodes.

/** @import { Layout } from "./payload.js" */

import { clamp } from "../common/numbers.js";
import { LEGIBLE, lookAt } from "./arrange.js";

const VALUE_SIZE = 13.5;
const BASE_FONT = 14;
const LARGEST = 1.45;
// A larger tree takes too long to paint for each frame of a glide.
const MOST_GLIDING_NODES = 60;
/** Around the nodes, for their badges and the links that hop over them. */
export const MARGIN = 8;
export const GUTTER = 20;

/** The least scale at which all of a node can be read. @param {Layout} layout */
export function legibleScale(layout) {
  return (LEGIBLE + 0.05) / Math.min(VALUE_SIZE, layout.face.name_size);
}

/** The scale that a tree should have, which grows with the type in present mode. @param {Layout} layout @param {number} em */
export function comfortableScale(layout, em) {
  return Math.max(legibleScale(layout), (0.66 * em) / BASE_FONT);
}

/**
 * From where to where these nodes reach along an axis.
 * @param {Layout} layout
 * @param {number[]} nodes
 * @param {0 | 1} axis
 */
export function span(layout, nodes, axis) {
  const half = (axis ? layout.node_height : layout.node_width) / 2;
  const centres = nodes.map((node) => layout.centres[node][axis]);
  return [Math.min(...centres) - half, Math.max(...centres) + half];
}

/** @param {Layout} layout @param {number[]} nodes @param {0 | 1} axis */
export function extent(layout, nodes, axis) {
  const [low, high] = span(layout, nodes, axis);
  return nodes.length ? high - low : 0;
}

export class Camera {
  /** @param {SVGSVGElement} svg @param {SVGGElement} world @param {Layout} layout @param {() => void} onMove */
  constructor(svg, world, layout, onMove) {
    this.svg = svg;
    this.world = world;
    this.layout = layout;
    this.onMove = onMove;
    /** The viewer's own scale. @type {number | null} */
    this.zoom = null;
    /** Sets of nodes to keep in view: the first that fits. @type {number[][]} */
    this.targets = [];
    this.centre = [layout.centres[0][0], 0];
    this.size = [0, 0];
    this.scale = 0;
    this.wholeScale = 0;
    this.dragged = 0;
    /** Room at the left, for the node-links from a header table. */
    this.gutter = 0;
    svg.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.grab(event));
  }

  /** Keep these nodes in view; or if they do not fit, the `essential` ones, or the last of those. @param {number[]} nodes */
  follow(nodes, essential = nodes) {
    if (nodes.length)
      this.targets = [nodes, essential, essential.slice(-1), nodes.slice(-1)].filter((set) => set.length);
    const before = this.scale;
    this.measure();
    if (!(this.scale > 0)) return;
    if (this.targets.length) {
      this.centre = /** @type {const} */ ([0, 1]).map((axis) => {
        const spans = this.targets.map((set) => span(this.layout, set, axis));
        return lookAt(this.centre[axis], this.size[axis] / this.scale + 0.01, spans);
      });
    }
    this.apply(before === this.scale && this.layout.centres.length <= MOST_GLIDING_NODES);
  }

  measure() {
    const { layout } = this;
    const box = this.svg.getBoundingClientRect();
    const [width, height] = (this.size = [box.width - 2 * MARGIN - this.gutter, box.height - 2 * MARGIN]);
    const em = parseFloat(getComputedStyle(this.svg).fontSize);
    this.wholeScale = Math.min(width / layout.width, height / layout.height, (LARGEST * em) / BASE_FONT);
    const [marked = []] = this.targets;
    const marksFit = Math.min(width / extent(layout, marked, 0), height / layout.height);
    const following = clamp(marksFit, legibleScale(layout), comfortableScale(layout, em));
    const fitting = this.wholeScale >= legibleScale(layout) ? this.wholeScale : following;
    this.scale = width > 0 && height > 0 ? (this.zoom ?? fitting) : 0;
  }

  /** @param {boolean} glide */
  apply(glide) {
    const { width, height } = this.layout;
    const [halfX, halfY] = this.size.map((size) => size / 2 / this.scale);
    const [x, y] = this.centre;
    this.centre = [
      2 * halfX >= width ? width / 2 : clamp(x, halfX, width - halfX),
      2 * halfY >= height ? halfY : clamp(y, halfY, height - halfY),
    ];
    const [left, top] = this.offset;
    this.world.classList.toggle("gliding", glide);
    this.world.style.transform = `translate(${left}px, ${top}px) scale(${this.scale})`;
    this.onMove();
  }

  /** Where the tree's origin stands in its picture. */
  get offset() {
    return this.size.map((size, axis) => MARGIN + (axis ? 0 : this.gutter) + size / 2 - this.centre[axis] * this.scale);
  }

  get cropped() {
    return this.scale > this.wholeScale * 1.001;
  }

  /** Whether all of this node is in view. @param {number} node */
  sees(node) {
    const { offset } = this;
    return /** @type {const} */ ([0, 1]).every((axis) => {
      const [low, high] = span(this.layout, [node], axis).map((edge) => offset[axis] + edge * this.scale);
      return low >= 0 && high <= this.size[axis] + 2 * MARGIN + (axis ? 0 : this.gutter);
    });
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = clamp(this.scale * factor, Math.min(this.wholeScale, 0.5), 4);
    this.follow([]);
  }

  toggleWhole() {
    this.zoom = this.zoom === null ? this.wholeScale : null;
    this.follow([]);
  }

  /** @param {number} right @param {number} down */
  panBy(right, down) {
    this.centre = [this.centre[0] + right / this.scale, this.centre[1] + down / this.scale];
    this.apply(false);
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    if (event.ctrlKey) this.zoomBy(Math.exp(-event.deltaY / 300));
    else if (this.cropped) this.panBy(event.deltaX, event.deltaY);
    else return;
    event.preventDefault();
  }

  /** Safari gives a touch no movementX, so this keeps the last position. @param {PointerEvent} last */
  grab(last) {
    this.dragged = 0;
    this.svg.onpointermove = (event) => {
      if (!event.buttons) this.svg.onpointermove = null;
      if (!event.buttons || event.pointerId !== last.pointerId) return;
      const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
      last = event;
      this.dragged += Math.abs(right) + Math.abs(down);
      this.panBy(right, down);
    };
  }
}
