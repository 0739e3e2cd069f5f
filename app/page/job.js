// One place on the page where long work shows its progress, can be cancelled, and says why it stopped.

import { ask, Refusal } from './api.js';
import { button, html } from './dom.js';
import { sentence } from './words.js';

/** @typedef {(route: string, request: object) => Promise<any>} Ask */

// Quicker work would only make the bar flash.
const PATIENCE_MS = 250;

export class Job {
  /** @type {Set<AbortController>} The running jobs of the whole page. */
  static #all = new Set();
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
    const cancelOthers = () => Job.#all.forEach((job) => job === running || job.abort());
    const makeRoom = button('Cancel this page’s other jobs', cancelOthers, { class: 'quiet' });
    const crowded = html('p', { class: 'problem', hidden: '' }, 'The server is full, so this waits for another job to end.', makeRoom);
    const began = performance.now();
    const timer = setTimeout(() => {
      if (this.#running === running) this.#place.replaceChildren(html('div', { class: 'job' }, label, bar, cancel), crowded);
    }, PATIENCE_MS);

    /** @param {import('./api.js').Progress} progress */
    const onProgress = ({ stage, fraction }) => {
      const seconds = Math.floor((performance.now() - began) / 1000);
      label.textContent = `${title}${stage ? `: ${stage}` : '…'}${seconds > 0 ? ` · ${seconds} s` : ''}`;
      if (fraction > 0) bar.value = fraction;
      else bar.removeAttribute('value');
    };

    /** @type {Ask} The server waits a second before it says that it is busy. */
    const askInTurn = async (route, request) => {
      for (let waits = false; ; waits = true) {
        /** @type {typeof onProgress} */
        const hear = (progress) => {
          crowded.hidden ||= waits;
          onProgress(progress);
        };
        try {
          return await ask(route, request, { signal: running.signal, onProgress: hear });
        } catch (error) {
          if (!(error instanceof Refusal) || error.kind !== 'busy') throw error;
          crowded.hidden = false;
          makeRoom.hidden = Job.#all.size === 1;
        }
      }
    };

    try {
      Job.#all.add(running);
      const answer = await work(askInTurn);
      if (this.#running !== running) return undefined;
      this.clear();
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#running !== running) return undefined;
      this.clear();
      if (error.kind === 'limit' && atLimit) return atLimit(error);
      this.#explain(title, error);
      return undefined;
    } finally {
      Job.#all.delete(running);
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} title
   * @param {Refusal} refusal
   */
  #explain(title, { kind, limit, message }) {
    // The engine's message about memory has a forecast of its own, made for choosing a flag.
    const need = limit === 'memory' ? 'more memory than the page allows' : `more than the page allows: ${message}`;
    const text = kind === 'limit' ? `${title} needs ${need}. The “pegs” command can be given more.` : sentence(message);
    const note = html('p', { class: kind === 'cancelled' ? 'note' : 'problem', role: 'status' }, text);
    if (this.#again && kind !== 'limit') note.append(button('Try again', this.#again, { class: 'quiet' }));
    this.#place.replaceChildren(note);
  }
}
