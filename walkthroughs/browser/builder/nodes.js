// A student's tree as a list of nodes. These functions only move nodes about: each value is the student's to give.

/** @import { Field, Node } from "./sheet.js" */

/** @param {Pick<Node, "parent">[]} nodes @param {number} parent */
export function childrenOf(nodes, parent) {
  return nodes.flatMap((node, index) => (node.parent === parent ? [index + 1] : []));
}

/** All below a node, branch by branch from the left. @param {Node[]} nodes @returns {number[]} */
export function leftToRight(nodes, top = 0) {
  return childrenOf(nodes, top).flatMap((child) => [child, ...leftToRight(nodes, child)]);
}

/** From the top down to the node, without the root. @param {Pick<Node, "parent">[]} nodes @param {number} node @returns {number[]} */
export function pathTo(nodes, node) {
  return node ? [...pathTo(nodes, nodes[node - 1].parent), node] : [];
}

/** @param {Pick<Node, "parent" | "item">[]} nodes @param {number} node */
export function pathName(nodes, node) {
  return (
    pathTo(nodes, node)
      .map((step) => nodes[step - 1].item)
      .join(" – ") || "the root"
  );
}

/**
 * Where an arrow key leads. Sideways it runs along the whole level.
 * @param {Node[]} nodes @param {number} node @param {string} key
 */
export function neighbour(nodes, node, key) {
  if (key === "ArrowDown") return childrenOf(nodes, node)[0] ?? node;
  if (key === "ArrowUp") return nodes[node - 1]?.parent ?? node;
  let level = [0];
  while (!level.includes(node)) level = level.flatMap((above) => childrenOf(nodes, above));
  return level[level.indexOf(node) + (key === "ArrowRight" ? 1 : -1)] ?? node;
}

/**
 * Without some nodes. `heir` gives the node that takes over the children of one that goes, and must come before it.
 * @param {Node[]} nodes
 * @param {(node: number) => number | null} heir Null for a node that stays.
 */
function without(nodes, heir) {
  /** @type {Node[]} */
  const left = [];
  const image = [0];
  for (const [index, node] of nodes.entries()) {
    const other = heir(index + 1);
    image.push(other === null ? left.push({ ...node, parent: image[node.parent] }) : image[other]);
  }
  return left;
}

/** Its children move up. @param {Node[]} nodes @param {number} gone */
export function withoutNode(nodes, gone) {
  return without(nodes, (node) => (node === gone ? nodes[node - 1].parent : null));
}

/** @param {Node[]} nodes @param {string[]} items */
export function withoutItems(nodes, items) {
  return without(nodes, (node) => (items.includes(nodes[node - 1].item) ? nodes[node - 1].parent : null));
}

/**
 * A sibling of the same item, and if there is a choice, of the same first value. 0 if there is none.
 * @param {Node[]} nodes @param {number} node
 */
export function twinOf(nodes, node) {
  if (!node) return 0;
  const { parent, item, values } = nodes[node - 1];
  const twins = childrenOf(nodes, parent).filter((other) => other !== node && nodes[other - 1].item === item);
  return twins.find((other) => nodes[other - 1].values[0] === values[0]) ?? twins[0] ?? 0;
}

/**
 * The earlier of two siblings takes the children of both. What the merge changes is left blank.
 * @param {Node[]} nodes @param {number} one @param {number} other @param {Field[]} fields
 */
export function merged(nodes, one, other, fields) {
  const [stays, goes] = [Math.min(one, other), Math.max(one, other)];
  const left = without(nodes, (node) => (node === goes ? stays : null));
  const { values } = left[stays - 1];
  left[stays - 1].values = fields.map(({ join }, field) => (join === "key" ? values[field] : null));
  return left;
}
