// A game's variations. A node's first child goes on with its line.

/** @import { TreeNode } from "#server/api" */

/** @typedef {{parent: Node | null, children: Node[], seat: number | null, events: string[]}} Node */

/**
 * @param {TreeNode[]} written
 * @returns {Node} the root, which holds the set-up
 */
export function readTree(written) {
  /** @type {Node[]} */
  const nodes = [];
  for (const { parent, seat, events } of written) {
    nodes.push(addChild(nodes[parent ?? -1] ?? null, seat, events));
  }
  return nodes[0];
}

/**
 * @param {Node} root
 * @returns {TreeNode[]}
 */
export function writeTree(root) {
  const nodes = allNodes(root);
  const places = new Map(nodes.map((node, at) => [node, at]));
  return nodes.map(({ parent, seat, events }) => ({
    parent: parent && (places.get(parent) ?? null),
    seat,
    events,
  }));
}

/**
 * Each comes after its parent, and its elder siblings.
 * @param {Node} root
 */
export function allNodes(root) {
  const [nodes, due] = [/** @type {Node[]} */ ([]), [root]];
  for (let node = due.pop(); node; node = due.pop()) {
    nodes.push(node);
    due.push(...[...node.children].reverse());
  }
  return nodes;
}

/** @type {(parent: Node | null, seat: number | null, events: string[]) => Node} */
export const addChild = (parent, seat, events) => {
  const node = { parent, children: [], seat, events };
  parent?.children.push(node);
  return node;
};

/** @type {(node: Node, line: string) => Node | undefined} */
export const childWith = ({ children }, line) => children.find(({ events }) => events[0] === line);

/**
 * From the root to a node.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = /** @type {Node | null} */ (node); at; at = at.parent) path.push(at);
  return path.reverse();
}

/** @param {Node} node */
export function eventsTo(node) {
  return pathTo(node).flatMap(({ events }) => events);
}

/**
 * Goes so many moves on along a node's line, or back, or as far as there is to go.
 * @param {Node} node
 * @param {number} steps
 */
export function stepFrom(node, steps) {
  let at = node;
  for (let left = Math.abs(steps); left > 0; left--) {
    const next = steps > 0 ? at.children[0] : at.parent;
    if (!next) break;
    at = next;
  }
  return at;
}

/** @param {Node} node */
export function isOnMainLine(node) {
  return pathTo(node).every((each) => !each.parent || each.parent.children[0] === each);
}

/** @param {Node} node */
export function makeMainLine(node) {
  for (const each of pathTo(node)) {
    removeNode(each);
    each.parent?.children.unshift(each);
  }
}

/** @param {Node} node which takes all that follows it along */
export function removeNode(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((other) => other !== node);
}

/**
 * Lists the moves as they are read: each variation set in, after the move that it replaces.
 * @param {Node} root
 * @returns {{node: Node, number: number, depth: number}[]}
 */
export function treeRows(root) {
  const rows = [];
  const due = [{ nodes: root.children, number: 1, depth: 0 }];
  for (let next = due.pop(); next; next = due.pop()) {
    const { nodes, number, depth } = next;
    const [node, ...others] = nodes;
    if (!node) continue;
    rows.push({ node, number, depth });
    due.push({ nodes: node.children, number: number + 1, depth });
    due.push(...others.reverse().map((other) => ({ nodes: [other], number, depth: depth + 1 })));
  }
  return rows;
}
