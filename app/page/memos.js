// The memo comparison, as the program's own report draws it. It keeps the cores busy for some seconds, so it
// runs only when asked. It goes on while another view is shown.

import { byId, onClick, scrolling, select } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { Job } from './job.js';

/** @import {State} from './state.js' */

const DEEPEST_CURVE = 11;

/**
 * The program has escaped the user's text. The report's styles lie outside its main part, and the page has its own.
 * @param {string} report
 */
function mainPart(report) {
  const markup = report.slice(report.indexOf('<main>'), report.indexOf('</main>'));
  const main = new DOMParser().parseFromString(markup, 'text/html').body.children[0];
  for (const wide of main.querySelectorAll('.wide')) wide.replaceWith(scrolling(wide.children[0]));
  return [...main.children];
}

export class MemoPanel {
  #state;
  #job = new Job(byId('memos-job'));

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    onClick('compare', () => this.#compare());
  }

  clear() {
    this.#job.clear();
    byId('memos').replaceChildren();
    byId('memos-files').replaceChildren();
  }

  async #compare() {
    this.clear();
    const { puzzle, game } = this.#state;
    const depth = Math.max(1, Math.min(DEEPEST_CURVE, (game.positions[0].pegs ?? Infinity) - 2));
    const request = { ...puzzle, workload: select('workload').value, depth, report: true };
    /** @type {{html: string, rows: string[][]} | undefined} */
    const answer = await this.#job.run('Comparing', (ask) => ask('profile', request));
    if (!answer) return;
    const { html: report, rows, ...profile } = answer;
    byId('memos').append(...mainPart(report));
    downloads('memos', { ...subjectOf(game), workload: rows[1][0] }, rows, profile, { html: () => report });
  }
}
