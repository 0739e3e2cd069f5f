// What all views share: the puzzle, the line of jumps on it, and how far along that line the player is.
// The server checks every line and describes each of its positions, so undo and redo need no request.
//
// `puzzle`, `game` and `now` are replaced and never altered, so `===` against `before` tells what has changed.
// The events are "change", "hints" when only those have changed, and "refusal" when a change has failed.

import { ask, caught, Refusal } from './api.js';

/** @import {Game, Hints, Position, Puzzle} from './types.js' */

export const VIEWS = ['play', 'watch', 'explore'];

/**
 * Whether two requests ask the same, whatever the order of their fields.
 * @param {object} one
 * @param {object} other
 */
export function same(one, other) {
  const text = (/** @type {object} */ request) => JSON.stringify(request, Object.keys(request).sort());
  return text(one) === text(other);
}

class State extends EventTarget {
  view = 'play';
  puzzle = /** @type {Puzzle} */ ({});
  game = /** @type {Game} */ ({});
  /** The number of the line's jumps that have been played. */
  played = 0;
  /** @type {Hints | undefined} Those for the present position, once they are shown. */
  hints;
  /** @type {{view?: string, puzzle?: Puzzle, game?: Game, played?: number, now?: Position}} As of the previous "change". */
  before = {};
  #loads = 0;
  #unanswered = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  get now() {
    return this.game.positions[this.played];
  }

  /** The puzzle and the jumps played, as the routes take them. */
  get request() {
    return { ...this.puzzle, jumps: this.game.jumps.slice(0, this.played) };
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

  /** @param {string} view */
  show(view) {
    this.view = view;
    this.dispatchEvent(new Event('change'));
    this.before = { view, puzzle: this.puzzle, game: this.game, played: this.played, now: this.now };
  }

  /** @param {number} played */
  goTo(played) {
    if (played < 0 || played > this.game.jumps.length) return;
    this.#loads++;
    this.played = played;
    this.show(this.view);
  }

  /**
   * False if it is refused, and then nothing has changed. Of overlapping calls, the last one wins.
   * @param {Puzzle} puzzle
   * @param {string[]} jumps
   * @param {number} played
   */
  async change(puzzle, jumps = [], played = jumps.length) {
    const load = ++this.#loads;
    this.#unanswered++;
    const game = await caught(ask('game', { ...puzzle, jumps }));
    this.#unanswered--;
    if (game instanceof Refusal) this.dispatchEvent(new ErrorEvent('refusal', { message: game.message }));
    else if (load === this.#loads) this.take(puzzle, game, played);
    while (!this.loading && this.#waiting.length > 0) this.#waiting.shift()?.();
    return !(game instanceof Refusal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game  The server's description of it.
   * @param {number} played
   */
  take(puzzle, game, played) {
    if (!same(puzzle, this.puzzle)) this.puzzle = puzzle;
    this.game = game;
    this.goTo(Math.min(played, game.jumps.length));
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

  /**
   * @param {string[]} played
   * @param {string[]} ahead
   */
  async openInPlay(played, ahead) {
    if (await this.change(this.puzzle, [...played, ...ahead], played.length)) this.show('play');
  }
}

export const state = new State();
