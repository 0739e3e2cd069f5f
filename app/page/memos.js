// The memo comparison. It keeps the cores busy for some seconds, so it runs only when asked. It goes on while
// another view is shown.

import { curves } from './curves.js';
import { byId, html, onClick, select, table } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { Job } from './job.js';
import { duration, grouped, size } from './words.js';

/** @import {State} from './state.js' */
/** @import {Experiment, Strategy} from './types.js' */

const DEEPEST_CURVE = 11;

/** Each column's heading, and what it means. */
const COLUMNS = [
  ['Memo', ''],
  ['Time', 'set-up and search together'],
  ['Against the best', 'times as long, and the range that the runs leave open; a tie if that includes 1'],
  ['Where the time went', 'see the key below'],
  ['Nodes', 'positions entered'],
  ['Hits', 'look-ups that the memo could answer'],
  ['Memory', ''],
];

/** The parts of a count's time, by their names in the JSON. */
const PARTS = Object.entries({
  set_up: 'Set-up: making the empty memo',
  marking: 'Marking: a first pass over every position',
  look_ups: 'Look-ups: asking whether a position is known',
  stores: 'Stores: adding what was found',
  growth: 'Growth: moving to a larger table',
  search: 'Search: making jumps, and all else',
});

const percent = (/** @type {number} */ fraction) => `${Math.round(100 * fraction)}%`;
const times = (/** @type {number} */ ratio) => ratio.toFixed(ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
const timeOf = (/** @type {Strategy} */ run) => (run.search_seconds?.median ?? 0) + (run.set_up_seconds?.median ?? 0);
const everyRun = (/** @type {Experiment} */ { strategies, baselines = [] }) => [...strategies, ...baselines];

/** @param {Strategy} strategy */
function standing({ ratio_to_best: ratio, tied_with_best: tied }) {
  if (!ratio) return '';
  if (ratio.estimate === 1) return 'the best';
  const interval = ratio.low && ratio.high ? ` (${times(ratio.low)} to ${times(ratio.high)})` : '';
  return `${times(ratio.estimate)}${interval}${tied && interval ? ', a tie' : ''}`;
}

/**
 * A bar as long as the time, in a piece for each part.
 * @param {Strategy} strategy
 * @param {number} slowest
 */
function split(strategy, slowest) {
  const fractions = strategy.time_split ?? { search: 1 };
  const parts = PARTS.filter(([name]) => fractions[name] >= 0.005);
  const words = parts.map(([name, text]) => `${text.split(':')[0].toLowerCase()} ${percent(fractions[name])}`);
  const bar = html('div', { class: 'split' });
  bar.style.width = percent(timeOf(strategy) / slowest);
  for (const [name] of parts) bar.appendChild(html('span', { class: `part ${name}` })).style.flexGrow = String(100 * fractions[name]);
  return html('td', { class: 'time-split' }, bar, html('small', {}, strategy.time_split ? words.join(', ') : ''));
}

/**
 * @param {Strategy} strategy
 * @param {number} slowest
 */
function row(strategy, slowest) {
  const { label, summary, unfinished, hits, lookups } = strategy;
  const name = html('td', { class: 'memo-name' }, label, html('small', {}, summary ?? 'no search: a level at a time'));
  if (!strategy.search_seconds) {
    const guess = unfinished?.estimated_seconds ? `; it would take about ${duration(unfinished.estimated_seconds)}` : '';
    return [name, html('td', { class: 'words', colspan: COLUMNS.length - 1 }, `${strategy.left_out}${guess}`)];
  }
  const hitRate = Number(lookups) > 0 ? percent(Number(hits) / Number(lookups)) : '';
  const costs = [grouped(strategy.nodes ?? 0), hitRate, summary ? size(strategy.memo_bytes ?? 0) : ''];
  return [name, duration(timeOf(strategy)), standing(strategy), split(strategy, slowest), ...costs];
}

/** @param {Experiment} experiment */
function figures(experiment) {
  const runs = everyRun(experiment);
  const slowest = Math.max(...runs.map(timeOf));
  const isSplit = runs.some((run) => run.time_split);
  const headings = COLUMNS.map(([heading, meaning], column) =>
    column === 3 && !isSplit ? '' : html('span', {}, heading, html('small', {}, meaning)),
  );
  const key = PARTS.map(([name, text]) => html('li', {}, html('span', { class: `part ${name}` }), text));
  return [
    html('h3', {}, experiment.title),
    ...experiment.verdict.split('\n').map((line) => html('p', {}, line)),
    table(headings, runs.map((run) => row(run, slowest))),
    isSplit ? html('ul', { class: 'legend' }, ...key) : '',
  ];
}

/** @type {Record<string, (run: Strategy, experiment: Experiment) => import('./download.js').Cell>} */
const FILE_COLUMNS = {
  memo: (run) => run.label,
  search_seconds: (run) => run.search_seconds?.median,
  set_up_seconds: (run) => run.set_up_seconds?.median,
  nodes: (run) => run.nodes ?? run.unfinished?.nodes,
  memo_bytes: (run) => run.memo_bytes,
  left_out: (run) => run.left_out,
  estimated_seconds: (run) => run.unfinished?.estimated_seconds,
  depth: (_, experiment) => experiment.depth,
  lookups: (run) => run.lookups,
  hits: (run) => run.hits,
  ratio_to_best: (run) => run.ratio_to_best?.estimate,
  ratio_low: (run) => run.ratio_to_best?.low,
  ratio_high: (run) => run.ratio_to_best?.high,
};

/** @param {Experiment[]} experiments */
function fileRows(experiments) {
  const rows = experiments.flatMap((experiment) =>
    everyRun(experiment).map((run) => Object.values(FILE_COLUMNS).map((cell) => cell(run, experiment))),
  );
  return [Object.keys(FILE_COLUMNS), ...rows];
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
    /** @type {{experiments: Experiment[], html: string} | undefined} */
    const answer = await this.#job.run('Comparing', (ask) => ask('profile', request));
    if (!answer) return;
    const { html: report, ...profile } = answer;
    const { experiments } = profile;
    const last = experiments[experiments.length - 1];
    byId('memos').append(html('div', { class: 'flow' }, experiments.length > 1 ? curves(experiments) : '', ...figures(last)));
    downloads('memos', { ...subjectOf(game), workload: last.workload }, fileRows(experiments), profile, { html: () => report });
  }
}
