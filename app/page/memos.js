// The memo comparison, as the program's own report draws it. It keeps the cores busy for some seconds, so it
// runs only when asked. It goes on while another view is shown.

import { byId, onClick, scrolling, select } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { Job } from './job.js';
import { state } from './state.js';

const DEEPEST_CURVE = 11;

const job = new Job('memos-job');
let comparedPuzzle = state.puzzle;

export function update() {
  if (state.puzzle !== comparedPuzzle) clear();
}

function clear() {
  job.clear();
  byId('memos').replaceChildren();
  byId('memos-files').replaceChildren();
}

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

onClick('compare', async () => {
  clear();
  const { puzzle, game } = state;
  comparedPuzzle = puzzle;
  const depth = Math.max(1, Math.min(DEEPEST_CURVE, (game.positions[0].pegs ?? Infinity) - 2));
  const request = { ...puzzle, workload: select('workload').value, depth, report: true };
  /** @type {{html: string, rows: string[][]} | undefined} */
  const answer = await job.run('Comparing', (ask) => ask('profile', request));
  if (!answer) return;
  const { html: report, rows, ...profile } = answer;
  byId('memos').append(...mainPart(report));
  downloads('memos', { ...subjectOf(game), workload: rows[1][0] }, rows, profile, { html: () => report });
});
