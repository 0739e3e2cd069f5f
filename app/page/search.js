// One search as the page knows it: its tree, its counters, and the events that are yet to be shown.
//
// A search may enter millions of nodes. The server sends its events an excerpt at a time, and subtrees that have
// failed are folded into single nodes, so the page never holds more than a few thousand of either.

/** @import {Ask} from './job.js' */
/** @import {SearchEvent, SearchExcerpt} from './types.js' */

/**
 * @typedef {object} TreeNode
 * @property {'path' | 'untried' | 'back' | 'dead' | 'memo' | 'folded' | 'solved'} kind
 * @property {string} jump
 * @property {string} position  Known once the node has been entered.
 * @property {string[]} legal
 * @property {TreeNode[]} tried
 */

const MOST_NODES = 300;
const FETCHED_PAST = 500;
const EVERY_EVENT = '999999999999999999';

/**
 * @param {TreeNode['kind']} kind
 * @param {string} jump
 * @param {string} position
 * @param {string[]} legal
 * @returns {TreeNode}
 */
export const treeNode = (kind, jump, position = '', legal = []) => ({ kind, jump, position, legal, tried: [] });

/** @type {(node: TreeNode) => number} */
const sizeOf = (node) => node.tried.reduce((sum, child) => sum + sizeOf(child), 1);

export class Search {
  /** @type {TreeNode[]} From the root to the present position. */
  path = [];
  nodes = 0;
  deadEnds = 0;
  memoHits = 0;
  /** @type {SearchEvent | undefined} */
  last;
  /** @type {SearchExcerpt} A step back plays its events again, from its state. */
  #excerpt;
  /** How many of the excerpt's events have been shown. */
  #played = 0;

  /**
   * @param {{jumps: string[], memo: string}} request
   * @param {import('./types.js').Position} start
   */
  constructor(request, start) {
    this.request = request;
    const path = [{ ...start, failed: [] }];
    this.#excerpt = { state: { events: '0', nodes: '0', dead_ends: '0', memo_hits: '0', path }, events: [] };
    this.#rewind();
  }

  /** How many of the search's events have been shown. */
  get shown() {
    return Number(this.#excerpt.state.events) + this.#played;
  }

  /** @returns {{outcome?: string, cause?: string}} Empty until the last event has been shown. */
  get end() {
    return this.#played === this.#excerpt.events.length ? this.#excerpt : {};
  }

  /** How many events can be shown without asking the server. */
  get ready() {
    return this.#excerpt.outcome ? Infinity : this.#excerpt.events.length - this.#played;
  }

  /** Those from the root to the present position. */
  get jumps() {
    return this.path.slice(1).map((node) => node.jump);
  }

  get present() {
    return this.path[this.path.length - 1];
  }

  /** @param {Ask} ask */
  async refill(ask) {
    if (this.ready === 0) await this.#fetch(ask, this.shown);
  }

  /** @param {number} events */
  advance(events) {
    for (const event of this.#excerpt.events.slice(this.#played, this.#played + events)) this.#apply(event);
    this.#fold();
  }

  /** @param {Ask} ask */
  async stepBack(ask) {
    const target = this.shown - 1;
    // A state does not say which event led to it, so at least one must be played after it, unless it is the start.
    if (this.#played < Math.min(2, this.shown)) await this.#fetch(ask, Math.max(0, target - FETCHED_PAST));
    this.#rewind();
    this.advance(target - this.shown);
  }

  /**
   * A short search is played out, so that its whole tree is seen. A long one is finished by the server.
   * @param {Ask} ask
   */
  async finish(ask) {
    await this.refill(ask);
    if (!this.#excerpt.outcome) {
      await this.#fetch(ask, EVERY_EVENT);
      this.#rewind();
    }
    this.advance(Infinity);
    if (this.end.outcome === 'solved') this.present.kind = 'solved';
  }

  /**
   * @param {Ask} ask
   * @param {number | string} skip
   */
  async #fetch(ask, skip) {
    this.#excerpt = await ask('search', { ...this.request, skip: String(skip) });
    this.#played = 0;
  }

  /** Goes to the state before the excerpt's first event. */
  #rewind() {
    const { state } = this.#excerpt;
    this.#played = 0;
    this.nodes = Number(state.nodes);
    this.deadEnds = Number(state.dead_ends);
    this.memoHits = Number(state.memo_hits);
    this.last = undefined;
    this.path = [];
    for (const { jump = '', position, legal, failed } of state.path) {
      this.#enter(treeNode('path', jump, position, legal));
      this.present.tried = failed.map((child) => treeNode(child.nodes === '0' ? 'memo' : 'folded', child.jump));
    }
  }

  /** @param {TreeNode} child */
  #enter(child) {
    this.path.at(-1)?.tried.push(child);
    this.path.push(child);
  }

  /** @param {SearchEvent} event */
  #apply(event) {
    const jump = event.jump ?? '';
    this.#played++;
    this.last = event;
    if (event.event === 'try') {
      this.#enter(treeNode('path', jump, event.position, event.legal));
      this.nodes++;
    } else if (event.event === 'memo hit') {
      this.present.tried.push(treeNode('memo', jump));
      this.memoHits++;
    } else if (event.event === 'dead end') {
      this.present.kind = 'dead';
      this.deadEnds++;
    } else if (event.event === 'take back') {
      if (this.present.kind === 'path') this.present.kind = 'back';
      this.path.pop();
    } else {
      this.present.kind = 'solved';
    }
  }

  /** Folds the oldest failures first, from the leaves up, and stops as soon as the tree is small enough. */
  #fold() {
    let size = sizeOf(this.path[0]);
    /** @param {TreeNode} node */
    const shrink = (node) => {
      node.tried.forEach(shrink);
      if (node.kind !== 'back' || size <= MOST_NODES) return;
      size -= node.tried.length;
      Object.assign(node, treeNode('folded', node.jump));
    };
    shrink(this.path[0]);
  }
}
