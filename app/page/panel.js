// One of Watch's two searches: its board, its counters, its tree, and at the end its solution.
//
// The tree is drawn so that all of it fits: leaves are spread evenly, and each level is one jump deeper.
// All the marks of a kind are one SVG path, which keeps a redraw cheap enough for every frame.

import { BoardView } from './board.js';
import { button, byId, html, svg, tally } from './dom.js';
import { Job } from './job.js';
import { treeNode } from './search.js';
import { state } from './state.js';
import { grouped, plural } from './words.js';

/** @import {Search, TreeNode} from './search.js' */
/** @typedef {{node: TreeNode, jumps: string[], x: number, y: number, children: Placed[], parent?: Placed}} Placed */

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

for (const [kind, { words, shape }] of Object.entries(MARKS)) {
  const mark = svg('path', { class: kind, d: `M9 9${shape(4.5)}` });
  byId('legend').append(html('li', {}, svg('svg', { width: 18, height: 18, 'aria-hidden': 'true' }, mark), words));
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
  /** @type {(node: TreeNode, jumps: string[]) => Placed} It counts x in leaves, and y in levels. */
  const place = (node, jumps) => {
    const untried = node.legal.filter((jump) => !node.tried.some((child) => child.jump === jump));
    const below = [...node.tried, ...untried.map((jump) => treeNode('untried', jump))];
    const children = below.map((child) => place(child, [...jumps, child.jump]));
    const x = children.length > 0 ? (children[0].x + children[children.length - 1].x) / 2 : leaves++;
    const placed = { node, jumps, x, y: jumps.length, children };
    for (const child of children) child.parent = placed;
    all.push(placed);
    return placed;
  };
  place(root, []);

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

/** @type {(placed: Placed, by: number) => Placed | undefined} */
const sibling = (placed, by) => placed.parent?.children[placed.parent.children.indexOf(placed) + by];

/** @type {Record<string, (placed: Placed) => Placed | undefined>} */
const STEPS = {
  ArrowUp: (placed) => placed.parent,
  ArrowDown: (placed) => placed.children[0],
  ArrowLeft: (placed) => sibling(placed, -1),
  ArrowRight: (placed) => sibling(placed, 1),
};

/**
 * Gives every node with its place.
 * @param {SVGElement} element
 * @param {TreeNode[]} path  From the root to the present position.
 * @param {string[]} [picked]  The jumps from the root to the node with the ring.
 */
function drawTree(element, path, picked) {
  const { all, radius } = layOut(path[0], element.getBoundingClientRect());
  const onPath = new Set(path);
  const layers = ['edge-done', 'edge-untried', 'edge-path', ...Object.keys(MARKS), 'picked'];
  const strokes = Object.fromEntries(layers.map((layer) => [layer, '']));
  for (const placed of all) {
    const { node, jumps, parent } = placed;
    const offPath = node.kind === 'untried' ? 'edge-untried' : 'edge-done';
    if (parent) strokes[onPath.has(node) ? 'edge-path' : offPath] += `M${point(parent)}L${point(placed)}`;
    strokes[node.kind] += `M${point(placed)}${MARKS[node.kind].shape(radius)}`;
    if (picked && jumps.join() === picked.join()) strokes.picked = `M${point(placed)}${disc(9)}`;
  }
  const drawn = layers.filter((layer) => strokes[layer]);
  element.replaceChildren(...drawn.map((layer) => svg('path', { class: layer, d: strokes[layer] })));
  return all;
}

const pickJob = new Job('pick-job');

/** @param {Search} search */
function caption({ end, last, nodes }) {
  if (end.outcome === 'solved') return `Solved, after entering ${plural(nodes, 'node')}.`;
  if (end.outcome === 'impossible' && nodes === 0) return 'No solution: there is no jump to try.';
  if (end.outcome === 'impossible') return `No solution, after entering ${plural(nodes, 'node')}.`;
  if (end.outcome) return `Stopped with no answer: ${end.cause}.`;
  if (!last) return 'At the start. Press Play or Step.';
  if (last.event === 'try') return `Try ${last.jump}.`;
  if (last.event === 'take back') return `Take back ${last.jump}.`;
  return last.event === 'memo hit' ? `Memo hit: ${last.jump} is known to fail.` : 'Dead end: no jump is left.';
}

/** Its card sends a "pick" event when the user picks a node. */
export class SearchPanel {
  #board;
  // A card hides what is empty, and the tree must be measured before it is drawn.
  #tree = svg('svg', { class: 'tree', role: 'application', tabindex: 0 }, svg('g'));
  #figures = html('dl', { class: 'tally' });
  #caption = html('p', { class: 'caption note' });
  #solution = html('div', { class: 'solution buttons' });
  /** @type {Placed[]} */
  #placed = [];
  /** @type {{jumps: string[], shown: number} | undefined} A pick lasts until the search shows another event. */
  #picked;

  /**
   * @param {Search} search
   * @param {string} title
   */
  constructor(search, title) {
    this.search = search;
    const frame = html('div', { class: 'scroll labelled' });
    this.#board = new BoardView(frame, `The position, ${title.toLowerCase()}`);
    this.#tree.ariaLabel = `The search tree, ${title.toLowerCase()}; the arrow keys pick a node`;
    this.#tree.addEventListener('click', (event) => this.#pickNearest(event));
    this.#tree.addEventListener('keydown', (event) => this.#pickNeighbour(event));
    const heading = html('div', { class: 'heading' }, html('h2', {}, title), this.#caption);
    const top = html('div', { class: 'top' }, frame, this.#figures);
    this.card = html('div', { id: `search-${search.request.memo}`, class: 'card search' }, heading, top, this.#tree, this.#solution);
    this.draw(false); // So that the page is never shorter, and keeps its scrolling.
  }

  /** @param {boolean} slow */
  draw(slow) {
    const { search } = this;
    if (search.shown !== this.#picked?.shown) this.#picked = undefined;
    this.#figures.replaceChildren(
      ...tally([
        ['Nodes entered', grouped(search.nodes)],
        ['Dead ends', grouped(search.deadEnds)],
        ['Memo hits', search.request.memo === 'none' ? '–' : grouped(search.memoHits)],
      ]),
    );
    this.#placed = drawTree(this.#tree, search.path, this.#picked?.jumps);
    if (search.end.outcome !== 'solved') this.#solution.replaceChildren();
    else if (!this.#solution.hasChildNodes()) this.#listSolution(search);
    if (this.#picked) return;

    const marked = slow && search.last?.event === 'memo hit' ? search.last.jump?.split('-') : [];
    const markOf = (/** @type {string} */ hole) => ({ classes: ['selected', 'landing'][marked?.indexOf(hole) ?? -1] });
    this.#board.draw(state.game, search.present.position, markOf, slow);
    this.#caption.ariaLive = slow ? 'polite' : 'off';
    this.#caption.textContent = caption(search);
  }

  /** @param {Search} search */
  #listSolution({ jumps, request }) {
    this.#solution.append(
      ...jumps.map((jump, index) => button(jump, () => this.#pick(jumps.slice(0, index + 1), 'Solution'), { class: 'quiet' })),
      button('Open in Play', () => state.openInPlay(request.jumps, jumps), { class: 'primary' }),
    );
  }

  /** @param {MouseEvent} event */
  #pickNearest({ clientX, clientY }) {
    const { left, top } = this.#tree.getBoundingClientRect();
    const distance = (/** @type {Placed} */ { x, y }) => Math.hypot(left + x - clientX, top + y - clientY);
    const { jumps, node } = this.#placed.reduce((best, placed) => (distance(placed) < distance(best) ? placed : best));
    this.#pick(jumps, MARKS[node.kind].words);
  }

  /** @param {KeyboardEvent} event */
  #pickNeighbour(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const { jumps } = this.#picked ?? this.search;
    const from = this.#placed.find((placed) => placed.jumps.join() === jumps.join());
    const next = from && STEPS[event.key](from);
    if (next) this.#pick(next.jumps, MARKS[next.node.kind].words);
  }

  /**
   * @param {string[]} jumps  From the root.
   * @param {string} words  What kind of node they lead to.
   */
  async #pick(jumps, words) {
    const { request, shown } = this.search;
    this.#picked = { jumps, shown };
    this.draw(false);
    this.card.dispatchEvent(new Event('pick', { bubbles: true }));
    const game = await pickJob.run('Looking', (ask) => ask('game', { ...state.puzzle, jumps: [...request.jumps, ...jumps] }));
    if (this.#picked?.jumps !== jumps) return;
    if (!game) {
      this.#picked = undefined; // The ring would be on another position than the board's.
      this.draw(false);
      return;
    }
    this.#board.draw(game, game.positions.at(-1).position, () => ({}));
    this.#caption.ariaLive = 'polite';
    this.#caption.textContent = jumps.length === 0 ? 'The start.' : `${words}: after jump ${jumps.length}, ${jumps.at(-1)}.`;
  }
}
