// Draws a search tree so that all of it fits: leaves are spread evenly, and each level is one jump deeper.
// All the marks of a kind are one SVG path, which keeps a redraw cheap enough for every frame.

import { html, svg } from './dom.js';
import { treeNode } from './search.js';

/** @import {TreeNode} from './search.js' */
/** @typedef {(jumps: string[], words: string) => void} OnPick The words say what kind of node the jumps lead to. */
/** @typedef {{node: TreeNode, x: number, y: number, children: Placed[], parent?: Placed}} Placed */

const PADDING = 14;
const LEAST_LEVELS = 8;
const WIDEST_GAP = 36;
const STAR = 'm0 -8l2.12 5.09 5.49 .44 -4.19 3.58 1.28 5.36 -4.7 -2.87 -4.7 2.87 1.28 -5.36 -4.19 -3.58 5.49 -.44z';

const disc = (/** @type {number} */ r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<TreeNode['kind'], {words: string, shape: (r: number) => string}>} */
const MARKS = {
  untried: { words: 'Not yet tried', shape: (r) => disc(0.8 * r) },
  back: { words: 'Taken back', shape: (r) => `m${-0.6 * r} ${-0.6 * r}h${1.2 * r}v${1.2 * r}h${-1.2 * r}z` },
  dead: { words: 'Dead end', shape: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` },
  memo: {
    words: 'Memo hit',
    shape: (r) => `m0 ${-1.4 * r}l${1.2 * r} ${1.4 * r}l${-1.2 * r} ${1.4 * r}l${-1.2 * r} ${-1.4 * r}z`,
  },
  folded: { words: 'Failed branch, folded', shape: (r) => `m0 ${-r}l${1.2 * r} ${2.6 * r}h${-2.4 * r}z` },
  path: { words: 'Present path', shape: disc },
  solved: { words: 'Solved', shape: () => STAR },
};

export function legendItems() {
  return Object.entries(MARKS).map(([kind, { words, shape }]) => {
    const mark = svg('path', { class: kind, d: `M9 9${shape(4.5)}` });
    return html('li', {}, svg('svg', { width: 18, height: 18, 'aria-hidden': 'true' }, mark), words);
  });
}

/**
 * Gives every node its place in a picture of this size, and the radius of their marks.
 * @param {TreeNode} root
 * @param {DOMRect} size
 */
function layOut(root, { width, height }) {
  /** @type {Placed[]} */
  const all = [];
  let leaves = 0;
  /** @type {(node: TreeNode, depth: number) => Placed} It counts x in leaves, and y in levels. */
  const place = (node, depth) => {
    const below = [...node.tried, ...node.untried.map((jump) => treeNode('untried', jump))];
    const children = below.map((child) => place(child, depth + 1));
    const x = children.length > 0 ? (children[0].x + children[children.length - 1].x) / 2 : leaves++;
    const placed = { node, x, y: depth, children };
    for (const child of children) child.parent = placed;
    all.push(placed);
    return placed;
  };
  place(root, 0);

  const levels = all.reduce((most, { y }) => Math.max(most, y), LEAST_LEVELS);
  const gap = Math.min(WIDEST_GAP, (width - 2 * PADDING) / Math.max(leaves - 1, 1));
  const drop = (height - 2 * PADDING) / levels;
  for (const placed of all) {
    placed.x = width / 2 + gap * (placed.x - (leaves - 1) / 2);
    placed.y = PADDING + drop * placed.y;
  }
  return { all, radius: Math.max(1.8, Math.min(4, 0.45 * gap, 0.4 * drop)) };
}

const point = (/** @type {Placed} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @type {(placed: Placed) => string[]} */
const jumpsTo = ({ parent, node }) => (parent ? [...jumpsTo(parent), node.jump] : []);

/** @type {(placed: Placed, by: number) => Placed | undefined} */
const sibling = (placed, by) => placed.parent?.children[placed.parent.children.indexOf(placed) + by];

/** @type {Record<string, (placed: Placed) => Placed | undefined>} */
const STEPS = {
  ArrowUp: (placed) => placed.parent,
  ArrowDown: (placed) => placed.children[0],
  ArrowLeft: (placed) => sibling(placed, -1),
  ArrowRight: (placed) => sibling(placed, 1),
};

export class TreeView {
  /** @type {string[] | undefined} The jumps from the root to the node with the ring. */
  picked;
  /** @type {Placed[]} */
  #all = [];
  /** @type {TreeNode[]} */
  #path = [];
  #onPick;

  /**
   * @param {string} label
   * @param {OnPick} onPick
   */
  constructor(label, onPick) {
    this.#onPick = onPick;
    // A card hides what is empty, and the tree must be measured before it is drawn.
    this.element = svg('svg', { class: 'tree', role: 'application', tabindex: 0 }, svg('g'));
    this.element.ariaLabel = `${label}; the arrow keys pick a node`;
    const pick = (/** @type {Placed} */ placed) => this.pick(jumpsTo(placed), MARKS[placed.node.kind].words);
    this.element.addEventListener('click', ({ clientX, clientY }) => {
      const { left, top } = this.element.getBoundingClientRect();
      const distance = (/** @type {Placed} */ { x, y }) => Math.hypot(left + x - clientX, top + y - clientY);
      pick(this.#all.reduce((best, placed) => (distance(placed) < distance(best) ? placed : best)));
    });
    this.element.addEventListener('keydown', (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const from = this.#ringed ?? this.#all.find(({ node }) => node === this.#path.at(-1));
      const next = from && STEPS[event.key](from);
      if (next) pick(next);
    });
  }

  get #ringed() {
    const jumps = this.picked?.join();
    return this.picked && this.#all.find((placed) => jumpsTo(placed).join() === jumps);
  }

  /** @type {OnPick} */
  pick(jumps, words) {
    this.picked = jumps;
    this.draw(this.#path);
    this.#onPick(jumps, words);
  }

  /** @param {TreeNode[]} path  From the root to the present position. */
  draw(path) {
    const { all, radius } = layOut(path[0], this.element.getBoundingClientRect());
    this.#all = all;
    this.#path = path;
    const onPath = new Set(path);
    const layers = ['edge-done', 'edge-untried', 'edge-path', ...Object.keys(MARKS), 'picked'];
    const strokes = Object.fromEntries(layers.map((layer) => [layer, '']));
    for (const placed of all) {
      strokes[placed.node.kind] += `M${point(placed)}${MARKS[placed.node.kind].shape(radius)}`;
      for (const child of placed.children) {
        const offPath = child.node.kind === 'untried' ? 'edge-untried' : 'edge-done';
        strokes[onPath.has(child.node) ? 'edge-path' : offPath] += `M${point(placed)}L${point(child)}`;
      }
    }
    const ringed = this.#ringed;
    if (ringed) strokes.picked = `M${point(ringed)}${disc(9)}`;
    const drawn = layers.filter((layer) => strokes[layer]);
    this.element.replaceChildren(...drawn.map((layer) => svg('path', { class: layer, d: strokes[layer] })));
  }
}
