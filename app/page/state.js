// What all views share: the puzzle, the line of jumps on it, and how far along that line the player is.
// The server checks every line and describes each of its positions, so undo and redo need no request.

import { ask, Refusal } from './api.js';

/** @import {Game, Puzzle} from './types.js' */

/**
 * Whether two requests ask the same, whatever the order of their fields.
 * @param {object} one
 * @param {object} other
 */
export function same(one, other) {
  const text = (/** @type {object} */ request) => JSON.stringify(request, Object.keys(request).sort());
  return text(one) === text(other);
}

export class State extends EventTarget {
  /** The number of the line's jumps that have been played. */
  played = 0;
  #loads = 0;
  #unanswered = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game
   */
  constructor(puzzle, game) {
    super();
    this.puzzle = puzzle;
    this.game = game;
    this.played = game.jumps.length;
  }

  get now() {
    return this.game.positions[this.played];
  }

  /** The puzzle and the jumps played, as the routes take them. */
  get request() {
    return { ...this.puzzle, jumps: this.game.jumps.slice(0, this.played) };
  }

  /** The puzzle with its finish named, so that another start would not move that. */
  get fixedPuzzle() {
    return { ...this.puzzle, finish: this.game.finish === 'any' ? undefined : this.game.finish };
  }

  /** Whether the server has yet to answer a change. */
  get loading() {
    return this.#unanswered > 0;
  }

  /**
   * What a player does is about the position that their last jump leads to, so it waits for that, in order.
   * @param {() => void} action
   */
  whenLoaded(action) {
    if (this.loading) this.#waiting.push(action);
    else action();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.addEventListener('change', listener);
  }

  /**
   * The listener is told just before a puzzle or a line is replaced by one that does not continue it.
   * @param {() => void} listener
   */
  onDiscard(listener) {
    this.addEventListener('discard', listener);
  }

  /** @param {number} played */
  goTo(played) {
    if (played < 0 || played > this.game.jumps.length) return;
    this.#loads++;
    this.played = played;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Throws a Refusal, and then nothing has changed. Of overlapping calls, the last one wins.
   * @param {Puzzle} puzzle
   * @param {string[]} jumps
   * @param {number} played
   */
  async load(puzzle, jumps = [], played = jumps.length) {
    const load = ++this.#loads;
    this.#unanswered++;
    try {
      const game = await ask('game', { ...puzzle, jumps });
      if (load !== this.#loads) return;
      const continues = same(puzzle, this.puzzle) && this.game.jumps.every((jump, index) => jump === game.jumps[index]);
      if (!continues) this.dispatchEvent(new Event('discard'));
      this.take(puzzle, game, played);
    } finally {
      this.#unanswered--;
      while (!this.loading && this.#waiting.length > 0) this.#waiting.shift()?.();
    }
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game  The server's description of it.
   * @param {number} played
   */
  take(puzzle, game, played) {
    this.puzzle = puzzle;
    this.game = game;
    this.goTo(Math.min(played, game.jumps.length));
  }

  /**
   * The same, but a refusal goes to the listeners of "refusal".
   * @param {Parameters<State['load']>} change
   */
  async change(...change) {
    try {
      await this.load(...change);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.dispatchEvent(new ErrorEvent('refusal', { message: error.message }));
    }
  }

  /**
   * Choosing what is chosen already keeps the jumps.
   * @param {string | undefined} start
   * @param {string} [finish]
   */
  choose(start, finish = this.puzzle.finish) {
    if (start !== this.game.start.join() && start !== this.puzzle.start) this.change({ ...this.puzzle, start, finish });
    else this.change({ ...this.puzzle, finish }, this.game.jumps, this.played);
  }

  /**
   * Following the line keeps the rest of it; any other jump replaces that.
   * @param {string} jump
   */
  play(jump) {
    if (jump === this.game.jumps[this.played]) this.goTo(this.played + 1);
    else this.change(this.puzzle, [...this.request.jumps, jump]);
  }
}
