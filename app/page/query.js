// A question to the server that is asked once. Its answer is kept for as long as the puzzle stays the same, and its
// work goes on while another view is shown.

import { button, note } from './dom.js';
import { Job } from './job.js';
import { same } from './state.js';
import { inWords, size } from './words.js';

/** @import {Forecast, Puzzle} from './types.js' */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} route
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
export class Query extends Job {
  /** @type {T | undefined} After a limit, it may be for the starts that were finished. */
  answer;
  /** @type {Puzzle | undefined} Without one, there is nothing to ask. */
  #puzzle;
  #wasAsked = false;
  #forecast = '';
  #question;
  #onChange;

  /**
   * @param {string} id  The place's.
   * @param {Question} question
   * @param {() => void} onChange
   */
  constructor(id, question, onChange) {
    super(id, () => this.#ask());
    this.#question = question;
    this.#onChange = onChange;
  }

  /** Whether the count has yet to be answered, put off, cancelled or refused. */
  get pending() {
    return this.#puzzle !== undefined && (!this.#wasAsked || this.busy);
  }

  /**
   * Drops the work and the answer, unless they are for this puzzle.
   * @param {Puzzle | undefined} puzzle
   */
  setPuzzle(puzzle) {
    if (same(puzzle ?? {}, this.#puzzle ?? {})) return;
    this.clear();
    this.#puzzle = puzzle;
    this.#wasAsked = false;
    this.#forecast = '';
    this.answer = undefined;
  }

  begin() {
    if (this.#puzzle && !this.#wasAsked) this.#ask(this.#question.mostPositions);
  }

  /** @param {number} [mostPositions] */
  async #ask(mostPositions) {
    const { title, route, fields } = this.#question;
    const puzzle = { ...this.#puzzle };
    const work = this.run(title, async (ask) => {
      const warning = mostPositions && warningOf((await ask('forecast', puzzle)).results, mostPositions);
      return warning ? { warning } : { answer: await ask(route, { ...puzzle, ...fields }) };
    });
    if (this.#wasAsked) this.#onChange(); // It is pending again.
    this.#wasAsked = true;
    const outcome = await work;
    this.answer ??= outcome?.answer ?? this.refusal?.partial;
    if (outcome?.warning) {
      this.#forecast = outcome.warning.text;
      this.place.append(note(this.#forecast, button(outcome.warning.action, () => this.#ask(), { class: 'quiet' })));
    } else if (this.refusal && this.#forecast) {
      this.place.append(note(this.#forecast));
    }
    this.#onChange();
  }
}
