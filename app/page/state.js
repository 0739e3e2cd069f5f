// What all views share: the puzzle, the line of jumps on it, and how far along that line the player is.
// The server checks every line and describes each of its positions, so undo and redo need no request.

import { ask, Refusal } from './api.js';

/** @import {Game, Puzzle} from './types.js' */

export class State extends EventTarget {
  /** The number of the line's jumps that have been played. */
  played = 0;
  #loads = 0;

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

  /** @param {() => void} listener */
  onChange(listener) {
    this.addEventListener('change', listener);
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
    const game = await ask('game', { ...puzzle, jumps });
    if (load !== this.#loads) return;
    this.puzzle = puzzle;
    this.game = game;
    this.goTo(played);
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
   * Following the line keeps the rest of it; any other jump replaces that.
   * @param {string} jump
   */
  play(jump) {
    if (jump === this.game.jumps[this.played]) this.goTo(this.played + 1);
    else this.change(this.puzzle, [...this.request.jumps, jump]);
  }
}
