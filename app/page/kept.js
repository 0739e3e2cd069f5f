// An answer that is asked for once, and kept for as long as its request stays the same. It goes on while another
// view is shown.

import { button, byId, html } from './dom.js';
import { Job } from './job.js';
import { same } from './state.js';
import { inWords, size } from './words.js';

/** @import {Forecast, Puzzle} from './types.js' */

/**
 * @typedef {object} Question
 * @property {string} route
 * @property {Puzzle} puzzle
 * @property {object} [fields]
 * @property {number} [mostPositions]  If the puzzle's forecast is larger, or does not fit the memory, the count waits for
 *   the user's word.
 */

/**
 * @param {Forecast[]} starts
 * @param {number} mostPositions
 */
function warningOf(starts, mostPositions) {
  const positions = starts.reduce((sum, { forecast }) => sum + forecast, 0);
  const bytes = Math.max(...starts.map((start) => start.memory_bytes));
  const whose = starts.length > 1 ? 'the vacancies together have' : 'this has';
  const text = `By a forecast, ${whose} about ${inWords(positions)} positions up to symmetry`;
  if (starts.some(({ fits }) => !fits)) {
    const need = `counting every game${starts.length > 1 ? ' of the largest' : ''} may need ${size(bytes)}`;
    return { text: `${text}, and ${need}, which is too near the page’s limit or over it.`, action: 'Try anyway' };
  }
  return positions > mostPositions ? { text: `${text}, so it will take a while.`, action: 'Count it' } : undefined;
}

/** @template T */
export class Kept {
  /** @type {T | undefined} */
  answer;
  /** @type {T | undefined} The answer for the starts that were finished before a limit. */
  partial;
  /** Whether no answer is on its way: the count was put off, cancelled or refused. */
  stopped = false;
  /** @type {Question | undefined} */
  #question;
  /** @type {object | undefined} Stands for the request whose answer is wanted. Without one, nothing has been asked. */
  #turn;
  #forecast = '';
  #place;
  #job;
  #title;
  #onChange;

  /**
   * @param {string} place
   * @param {string} title
   * @param {() => void} onChange
   */
  constructor(place, title, onChange) {
    this.#place = byId(place);
    this.#job = new Job(this.#place, () => this.#ask(Infinity));
    this.#title = title;
    this.#onChange = onChange;
  }

  /**
   * Drops the work and the answer, unless they are for this question. Says whether it did.
   * @param {Question | undefined} question
   */
  keepOnlyFor(question) {
    if (same(question?.puzzle ?? {}, this.#question?.puzzle ?? {})) return false;
    this.#job.clear();
    this.#question = question;
    this.#turn = undefined;
    this.answer = this.partial = undefined;
    this.#forecast = '';
    this.stopped = false;
    return true;
  }

  begin() {
    if (!this.#turn) this.#ask(this.#question?.mostPositions ?? Infinity);
  }

  /** @param {number} mostPositions */
  async #ask(mostPositions) {
    if (!this.#question) return;
    const { route, puzzle, fields } = this.#question;
    const turn = (this.#turn = {});
    if (this.stopped) this.#settle(undefined, false);
    /** @param {import('./api.js').Refusal} refusal */
    const keepPart = (refusal) => {
      if (turn === this.#turn) this.partial = refusal.partial;
      throw refusal;
    };
    const outcome = await this.#job.run(this.#title, async (ask) => {
      const warning = mostPositions < Infinity && warningOf((await ask('forecast', puzzle)).results, mostPositions);
      return warning ? { warning } : { answer: /** @type {T} */ (await ask(route, { ...puzzle, ...fields }).catch(keepPart)) };
    });
    if (turn !== this.#turn) return;
    if (outcome?.warning) {
      const anyway = button(outcome.warning.action, () => this.#ask(Infinity), { class: 'quiet' });
      this.#forecast = outcome.warning.text;
      this.#place.replaceChildren(html('p', { class: 'note' }, this.#forecast, anyway));
    } else if (!outcome && this.#forecast) {
      this.#place.append(html('p', { class: 'note' }, this.#forecast));
    }
    this.#settle(outcome?.answer, !outcome?.answer);
  }

  /**
   * @param {T | undefined} answer
   * @param {boolean} stopped
   */
  #settle(answer, stopped) {
    this.answer = answer;
    this.stopped = stopped;
    this.#onChange();
  }
}
