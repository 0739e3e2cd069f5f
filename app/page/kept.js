// An answer that is asked for once, and kept for as long as its request stays the same. It goes on while another
// view is shown.

import { button, byId, html } from './dom.js';
import { Job } from './job.js';
import { same } from './state.js';
import { inWords } from './words.js';

/** @import {Puzzle} from './types.js' */

/**
 * @typedef {object} Question
 * @property {string} route
 * @property {Puzzle} puzzle
 * @property {object} [fields]
 * @property {number} [mostPositions]  If the puzzle's forecast is larger, the count waits for the user's word.
 */

/** @template T */
export class Kept {
  /** @type {T | undefined} */
  answer;
  /** @type {Question | undefined} */
  #question;
  #asked = false;
  #place;
  #job;
  #title;
  #onAnswer;

  /**
   * @param {string} place
   * @param {string} title
   * @param {() => void} onAnswer
   */
  constructor(place, title, onAnswer) {
    this.#place = byId(place);
    this.#job = new Job(this.#place, () => this.#ask(Infinity));
    this.#title = title;
    this.#onAnswer = onAnswer;
  }

  /**
   * Drops the work and the answer, unless they are for this question. Says whether it did.
   * @param {Question | undefined} question
   */
  keepOnlyFor(question) {
    if (same(question?.puzzle ?? {}, this.#question?.puzzle ?? {})) return false;
    this.#job.clear();
    this.#question = question;
    this.#asked = false;
    this.answer = undefined;
    return true;
  }

  begin() {
    if (!this.#asked) this.#ask(this.#question?.mostPositions ?? Infinity);
  }

  /** @param {number} mostPositions */
  async #ask(mostPositions) {
    if (!this.#question) return;
    const { route, puzzle, fields } = this.#question;
    this.#asked = true;
    /** @type {T | number | undefined} */
    const answer = await this.#job.run(this.#title, async (ask) => {
      /** @type {{forecast: number}[]} */
      const starts = mostPositions < Infinity ? (await ask('forecast', puzzle)).results : [];
      const positions = starts.reduce((sum, { forecast }) => sum + forecast, 0);
      return positions > mostPositions ? positions : ask(route, { ...puzzle, ...fields });
    });
    if (typeof answer === 'number') {
      const anyway = button('Count it', () => this.#ask(Infinity), { class: 'quiet' });
      const warning = `This has about ${inWords(answer)} positions. It may take long, or be too big for the page.`;
      this.#place.replaceChildren(html('p', { class: 'note' }, warning, anyway));
    } else if (answer) {
      this.answer = answer;
      this.#onAnswer();
    }
  }
}
