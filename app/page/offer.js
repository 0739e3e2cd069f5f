// Under a start that cannot be won, a vacancy that the solver has solved.

import { button, byId, html } from './dom.js';
import { Job } from './job.js';
import { goal } from './words.js';

/** @import {State} from './state.js' */

export class Offer {
  #state;
  #job = new Job(byId('offer'));
  #puzzle = '';

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  async update() {
    const state = this.#state;
    const { game, fixedPuzzle: puzzle } = state;
    if (JSON.stringify(puzzle) === this.#puzzle) return;
    this.#puzzle = JSON.stringify(puzzle);
    this.#job.clear();
    if (!game.ruled_out) return;
    /** @type {{start?: string[]} | undefined} */
    const found = await this.#job.run('Looking for a vacancy that can be solved', (ask) =>
      ask('puzzle', { ...puzzle, pegs: game.holes.length - 1 }).catch((error) => (error.kind === 'input' ? {} : Promise.reject(error))),
    );
    if (!found) return;
    const start = found.start?.join();
    byId('offer').append(
      start
        ? button(`Start from ${start}, which can be solved`, () => state.change({ ...puzzle, start }), { class: 'primary' })
        : html('p', { class: 'note' }, `No single vacancy was found that can be solved ${goal(game)}. Try “New puzzle”, with fewer pegs.`),
    );
  }

  leave() {
    this.#puzzle = '';
    this.#job.clear();
  }
}
