// One place on the page where long work shows its progress, can be cancelled, and says why it stopped.

import { ask, caught, Refusal } from './api.js';
import { button, byId, html, note, problem } from './dom.js';
import { sentence } from './words.js';

/** @import {Progress} from './api.js' */
/** @typedef {(route: string, request: object) => Promise<any>} Ask */

// Quicker work would only make the bar flash.
const PATIENCE_MS = 250;

/** @type {Set<AbortController>} The running jobs of the whole page. */
const allRunning = new Set();

// The server runs a memo comparison alone. Once that has its place in the queue, this page's other requests are
// stopped and sent again, so that they wait for it and it need not wait for them.
let interruption = new AbortController();

function interruptOthers() {
  interruption.abort();
  interruption = new AbortController();
}

/**
 * Gives a job's progress bar, and a way to ask the server that keeps the bar up to date.
 * @param {string} title
 * @param {AbortController} running
 */
function withProgress(title, running) {
  const label = html('span', { class: 'note' }, `${title}…`);
  const bar = html('progress', { 'aria-label': title });
  const cancel = button('Cancel', () => running.abort());
  const cancelOthers = () => allRunning.forEach((job) => job === running || job.abort());
  const makeRoom = button('Cancel this page’s other jobs', cancelOthers, { class: 'quiet' });
  const crowded = problem('The server is full, so this waits for another job to end.', makeRoom);
  crowded.hidden = true;
  const began = performance.now();

  /** @type {Ask} The server waits a second before it says that it is busy, so this may ask again at once. */
  async function askInTurn(route, request) {
    let hasPlace = false;
    const onProgress = (/** @type {Progress} */ { stage, fraction }) => {
      if (!hasPlace) crowded.hidden = true;
      if (!hasPlace && route === 'profile') interruptOthers();
      hasPlace = true;
      const seconds = Math.floor((performance.now() - began) / 1000);
      label.textContent = `${title}${stage ? `: ${stage}` : '…'}${seconds > 0 ? ` · ${seconds} s` : ''}`;
      if (fraction > 0) bar.value = fraction;
      else bar.removeAttribute('value');
    };
    const signal = route === 'profile' ? running.signal : AbortSignal.any([running.signal, interruption.signal]);
    const answer = await caught(ask(route, request, { signal, onProgress }));
    if (!(answer instanceof Refusal)) return answer;
    const wasInterrupted = signal.aborted && !running.signal.aborted;
    if (!wasInterrupted && answer.kind !== 'busy') throw answer;
    crowded.hidden = wasInterrupted;
    makeRoom.hidden = allRunning.size === 1;
    return askInTurn(route, request);
  }

  return { display: [html('div', { class: 'job' }, label, bar, cancel), crowded], askInTurn };
}

export class Job {
  /** @type {Refusal | undefined} Why the latest run has no answer. */
  refusal;
  /** @type {AbortController | undefined} */
  #running;
  #again;

  /**
   * @param {string} id  The place's.
   * @param {() => unknown} [again]  What "Try again" does.
   */
  constructor(id, again) {
    this.place = byId(id);
    this.#again = again;
  }

  get busy() {
    return this.#running !== undefined;
  }

  /** Drops the running job, and shows no message. */
  clear() {
    this.#running?.abort();
    this.#running = this.refusal = undefined;
    this.place.replaceChildren();
  }

  /**
   * Replaces any running job. Gives undefined if there is no answer, and then the place says why.
   * @template T
   * @param {string} title
   * @param {(ask: Ask) => Promise<T>} work
   */
  async run(title, work) {
    this.clear();
    const running = (this.#running = new AbortController());
    const { display, askInTurn } = withProgress(title, running);
    setTimeout(() => this.#running === running && this.place.replaceChildren(...display), PATIENCE_MS);
    allRunning.add(running);
    const answer = await caught(work(askInTurn)).finally(() => allRunning.delete(running));
    if (this.#running !== running) return undefined;
    this.clear();
    if (!(answer instanceof Refusal)) return answer;
    this.refusal = answer;
    this.#explain(title, answer);
    return undefined;
  }

  /**
   * @param {string} title
   * @param {Refusal} refusal
   */
  #explain(title, { kind, limit, message }) {
    // The engine's message about memory has a forecast of its own, made for choosing a flag.
    const need = limit === 'memory' ? 'more memory than the page allows' : `more than the page allows: ${message}`;
    const text = kind === 'limit' ? `${title} needs ${need}. The “pegs” command can be given more.` : sentence(message);
    const reason = kind === 'cancelled' ? note(text) : problem(text);
    reason.role = 'status';
    if (this.#again && kind !== 'limit') reason.append(button('Try again', this.#again, { class: 'quiet' }));
    this.place.replaceChildren(reason);
  }
}
