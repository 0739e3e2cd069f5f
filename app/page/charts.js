// Explore's drawings of counts. Each comes with a table that has every digit.
//
// On a board as a heat map, each hole shows a rounded count as well as a shade. In the heat map of every vacancy against
// every last hole, a cell chooses its pair. The counts by level are two bar charts.

import { BoardView } from './board.js';
import { button, byId, html, input, table } from './dom.js';
import { downloads, subjectOf } from './share.js';
import { state } from './state.js';
import { grouped, largestFirst, plural, rounded } from './words.js';

/** @import {Counts, Level, Pairs} from './types.js' */

const boards = {
  starts: new BoardView(byId('starts-board'), 'Solutions for each vacancy', (start) => state.choose(start)),
  finishes: new BoardView(byId('finishes-board'), 'Solutions for each finish'),
};

/**
 * @param {keyof boards} card
 * @param {Record<string, string> | undefined} counts  A hole that is left out has none, unless the count is partial.
 * @param {string[]} selected
 */
export function drawMap(card, counts, selected, isPartial = false) {
  byId(card).hidden = !counts;
  if (!counts) return;
  const names = state.game.holes.map(({ name }) => name);
  const most = Math.max(1, ...Object.values(counts).map(Number));
  const uncounted = names.filter((name) => isPartial && !(name in counts));
  const pickable = card === 'starts' && 'pickable';
  boards[card].draw(state.game, '', (hole) => {
    const count = counts[hole] ?? '0';
    const isKnown = !uncounted.includes(hole);
    // The scale skips the middle shades, on which neither dark nor light figures can be read.
    const fraction = Math.sqrt(Number(count) / most);
    const strong = fraction > 0.5;
    const classes = [pickable, count === '0' && 'zero', strong && 'strong', selected.includes(hole) && 'selected'];
    return {
      classes: classes.filter(Boolean).join(' '),
      heat: 70 * fraction + (strong ? 30 : 0),
      badge: isKnown ? rounded(count) : '?',
      words: isKnown ? plural(count, 'solution') : 'not counted',
    };
  });

  const holesWith = Map.groupBy(names, (name) => counts[name] ?? '0');
  holesWith.delete('0');
  const rows = [...holesWith]
    .sort(([left], [right]) => largestFirst(left, right))
    .map(([count, holes]) => [holes.join(', '), grouped(count)]);
  if (uncounted.length > 0) rows.push([uncounted.join(', '), 'Not counted']);
  byId(`${card}-digits`).replaceChildren(
    rows.length > 0 ? table(['Holes', 'Solutions for each'], rows, { class: 'holes' }) : html('p', {}, 'No hole has a solution.'),
  );
}

const readout = html('p', { class: 'readout', role: 'status' });
/** @type {Pairs | undefined} */
let drawn;

/**
 * @param {Pairs} answer  Its unfinished vacancies are those that a limit stopped.
 * @param {string[][]} pairs  The vacancy, the last hole and the solutions of each.
 */
function matrix(answer, pairs) {
  const uncounted = answer.unfinished?.flat() ?? [];
  if (pairs.length === 0) return [html('p', {}, uncounted.length > 0 ? '' : 'No pair has a solution.')];
  const counts = pairs.map(([, , solutions]) => Number(solutions));
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const cell = (/** @type {string} */ start, /** @type {string} */ finish) => {
    const solutions = answer.pairs[start]?.[finish]?.solutions;
    if (!solutions) return uncounted.includes(start) ? '?' : '';
    const title = `${start} to ${finish}: ${plural(solutions, 'solution')}`;
    const fraction = Math.log(Number(solutions) / least) / (Math.log(most / least) || 1);
    return button('', () => state.choose(start, finish), { title, 'aria-label': title, '--heat': `${25 + 75 * fraction}%` });
  };
  const names = state.game.holes.map(({ name }) => name);
  const rows = names.map((start) => [html('th', { scope: 'row' }, start), ...names.map((finish) => cell(start, finish))]);
  const scale = html('p', { class: 'scale note' }, rounded(least), html('span'), `${rounded(most)}, on a logarithmic scale`);
  const digits = table(['Vacancy', 'Last hole', 'Solutions'], pairs.map(([start, finish, count]) => [start, finish, grouped(count)]));
  const details = html('details', {}, html('summary', {}, 'Every pair'), digits);
  return [readout, table(['', ...names], rows, { class: 'matrix' }), scale, details];
}

/**
 * The matrix is drawn again only for another answer, so a pick keeps its focus and its scrolling.
 * @param {Pairs | undefined} answer
 */
export function drawPairs(answer) {
  const { game } = state;
  const pairs = Object.entries(answer?.pairs ?? {}).flatMap(([start, byFinish]) =>
    Object.entries(byFinish).map(([finish, { solutions }]) => [start, finish, solutions]),
  );
  if (answer !== drawn) byId('pairs').replaceChildren(...(answer ? matrix(answer, pairs) : []));
  drawn = answer;
  const cells = [...byId('pairs').querySelectorAll('button')];
  const chosen = cells.find(({ title }) => title.startsWith(`${game.start.join()} to ${game.finish}:`));
  for (const cell of cells) cell.ariaCurrent = String(cell === chosen);
  readout.textContent = chosen?.title ?? 'Pick a cell for its number.';
  const subject = { ...subjectOf(game), start: undefined, finish: undefined };
  downloads('pairs', subject, [['start', 'finish', 'solutions'], ...pairs], answer);
}

/** @type {[keyof Level, string][]} */
const FIGURES = [
  ['positions', 'Positions'],
  ['positions_up_to_symmetry', 'Up to symmetry'],
  ['sequences', 'Sequences'],
  ['end_positions', 'End positions'],
  ['games_ended', 'Games ended'],
];

/**
 * The least of 1, 2, 5, 10, 20, … that is at least `value`.
 * @param {number} value
 */
function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/**
 * @param {number} most
 * @param {boolean} logarithmic
 */
function scaleTo(most, logarithmic) {
  const top = logarithmic ? Math.log10(most) : most;
  const step = roundStep(top / 5);
  const steps = Math.max(1, Math.ceil(top / step));
  const marks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  if (!logarithmic) return { ticks: marks, fraction: (/** @type {number} */ count) => count / (steps * step) };
  // The axis starts below 1, so that a count of 1 has a bar and a count of 0 has none.
  const floor = step / 3;
  return {
    ticks: marks.map((power) => 10 ** power),
    fraction: (/** @type {number} */ count) => (count === 0 ? 0 : (Math.log10(count) + floor) / (steps * step + floor)),
  };
}

/**
 * @param {string} title
 * @param {string} unit  What a level is one more of.
 * @param {string[]} counts
 */
function chart(title, unit, counts) {
  const { ticks, fraction } = scaleTo(Math.max(1, ...counts.map(Number)), input('log-scale').checked);
  const every = roundStep(counts.length / 10);
  const height = (/** @type {number} */ count) => `${100 * fraction(count)}%`;
  const grid = ticks.map((tick) => html('div', { class: 'tick', '--height': height(tick) }, html('span', {}, rounded(tick))));
  const columns = counts.map((count, level) => {
    const bar = html('div', { class: 'bar', '--height': count === '0' ? 0 : `max(1px, ${height(Number(count))})` });
    const label = level % every === 0 ? html('span', {}, String(level)) : '';
    return html('div', { class: 'column', title: `Level ${level}: ${grouped(count)}` }, bar, label);
  });
  const plot = html('div', { class: 'chart', role: 'img', 'aria-label': `${title} by level` }, ...grid, ...columns);
  return html('figure', {}, html('h3', {}, title), plot, html('p', { class: 'axis' }, `${unit} from the start`));
}

/** @param {Counts | undefined} counts */
export function drawLevels(counts) {
  const levels = counts?.results[0].levels ?? [];
  const unit = state.game.kind === 'frogs' ? 'Moves' : 'Jumps';
  const names = FIGURES.map(([name]) => name);
  const rows = levels.map((level, index) => [index, ...names.map((name) => level[name])]);
  downloads('levels', subjectOf(state.game), [['level', ...names], ...rows], counts);
  byId('levels-card').hidden = !counts && !byId('levels-card').style.minHeight;
  byId('levels').hidden = byId('level-digits').hidden = !counts;
  if (!counts) return;
  byId('levels').replaceChildren(
    chart('Positions', unit, levels.map((level) => level.positions)),
    chart('Games ended', unit, levels.map((level) => level.games_ended)),
  );
  const headings = [unit, ...FIGURES.map(([, heading]) => heading)];
  byId('level-digits').replaceChildren(table(headings, rows.map((row) => row.map(grouped))));
}
