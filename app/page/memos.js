// The memo comparison. It keeps a core busy for some seconds, so it runs only when asked.

import { byId, html, onClick, select, table } from './dom.js';
import { downloads } from './download.js';
import { Job } from './job.js';
import { duration, grouped, size } from './words.js';

/** @import {State} from './state.js' */
/** @import {Profile, Strategy} from './types.js' */

/**
 * @param {Strategy} strategy
 * @param {number} slowest
 */
function row(strategy, slowest) {
  const { label, left_out: leftOut } = strategy;
  if (leftOut) return [label, html('td', { class: 'words', colspan: 5 }, leftOut)];
  const meter = html('td', { class: 'meter' });
  const seconds = strategy.search_seconds.median;
  meter.style.setProperty('--share', `${(100 * seconds) / slowest}%`);
  const setUp = duration(strategy.set_up_seconds.median);
  return [label, duration(seconds), meter, setUp, grouped(strategy.nodes), size(strategy.memo_bytes)];
}

export class MemoPanel {
  #state;
  #job = new Job(byId('memos-job'));

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    onClick('compare', () => this.#compare());
  }

  leave() {
    this.#job.clear();
  }

  clear() {
    this.leave();
    byId('memos').replaceChildren();
    byId('memos-files').replaceChildren();
  }

  async #compare() {
    this.clear();
    const request = { ...this.#state.puzzle, workload: select('workload').value };
    /** @type {Profile | undefined} */
    const profile = await this.#job.run('Comparing', (ask) => ask('profile', request));
    if (!profile) return;
    const [{ title, verdict, strategies }] = profile.experiments;
    const timed = strategies.filter((strategy) => !strategy.left_out);
    const slowest = Math.max(...timed.map((strategy) => strategy.search_seconds.median));
    const rows = strategies.map((strategy) => row(strategy, slowest));
    const figures = table(['Memo', 'Search', '', 'Set-up', 'Nodes', 'Memory'], rows);
    byId('memos').append(html('div', { class: 'flow' }, html('h3', {}, title), figures, html('p', {}, verdict)));

    const csv = [
      ['memo', 'search_seconds', 'set_up_seconds', 'nodes', 'memo_bytes'],
      ...timed.map((one) => [one.label, one.search_seconds.median, one.set_up_seconds.median, one.nodes, one.memo_bytes]),
    ];
    byId('memos-files').append(...downloads(`${this.#state.game.board.name}-memos`, csv, profile));
  }
}
