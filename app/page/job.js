// One place on the page where long work shows its progress, can be cancelled, and says why it stopped.

import { ask, Refusal } from './api.js';
import { button, html } from './dom.js';
import { sentence } from './words.js';

/** @typedef {(route: string, request: object) => Promise<any>} Ask */

// Quicker work would only make the bar flash.
const PATIENCE_MS = 250;

export class Job {
  /** @type {AbortController | undefined} */
  #running;
  #place;
  #again;

  /**
   * @param {HTMLElement} place
   * @param {() => unknown} [again]  What "Try again" does.
   */
  constructor(place, again) {
    this.#place = place;
    this.#again = again;
  }

  get busy() {
    return this.#running !== undefined;
  }

  /** Drops the running job, and shows no message. */
  clear() {
    this.#running?.abort();
    this.#running = undefined;
    this.#place.replaceChildren();
  }

  /**
   * Replaces any running job. Gives undefined if there is no answer, and then the place says why.
   * @template T
   * @param {string} title
   * @param {(ask: Ask) => Promise<T>} work
   * @param {(refusal: Refusal) => T} [atLimit]  Turns a limit of time or memory into an answer.
   */
  async run(title, work, atLimit) {
    this.clear();
    const running = (this.#running = new AbortController());
    const label = html('span', { class: 'note' }, `${title}…`);
    const bar = html('progress', { 'aria-label': title });
    const cancel = button('Cancel', () => running.abort());
    const began = performance.now();
    const timer = setTimeout(() => {
      if (this.#running === running) this.#place.replaceChildren(html('div', { class: 'job' }, label, bar, cancel));
    }, PATIENCE_MS);

    /** @param {import('./api.js').Progress} progress */
    const onProgress = ({ stage, fraction }) => {
      const seconds = Math.floor((performance.now() - began) / 1000);
      label.textContent = `${title}${stage ? `: ${stage}` : '…'}${seconds > 0 ? ` · ${seconds} s` : ''}`;
      if (fraction > 0) bar.value = fraction;
      else bar.removeAttribute('value');
    };

    try {
      const answer = await work((route, request) => ask(route, request, { signal: running.signal, onProgress }));
      if (this.#running !== running) return undefined;
      this.clear();
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#running !== running) return undefined;
      this.clear();
      if (error.kind === 'limit' && atLimit) return atLimit(error);
      this.#explain(error);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {Refusal} refusal */
  #explain({ kind, message }) {
    const text =
      kind === 'limit'
        ? `This is too big for the page: ${message}. The “pegs” command can be given more time and memory.`
        : sentence(message);
    const note = html('p', { class: kind === 'cancelled' ? 'note' : 'problem', role: 'status' }, text);
    if (this.#again && kind !== 'limit') note.append(button('Try again', this.#again, { class: 'quiet' }));
    this.#place.replaceChildren(note);
  }
}
