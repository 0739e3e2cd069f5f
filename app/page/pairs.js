// Every vacancy against every last hole, as a heat map. A cell chooses its pair.

import { button, byId, html, table } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { state } from './state.js';
import { grouped, plural, rounded } from './words.js';

/** @import {Pairs} from './types.js' */

const readout = html('p', { class: 'readout', role: 'status' });
/** @type {Map<string, HTMLElement>} By "START to FINISH". */
const cells = new Map();
/** @type {Pairs | undefined} */
let drawn;

/**
 * @param {string[][]} pairs  The vacancy, the last hole and the solutions of each.
 * @param {string[]} uncounted  The vacancies that a limit stopped.
 */
function matrix(pairs, uncounted) {
  if (pairs.length === 0) return [html('p', {}, uncounted.length > 0 ? '' : 'No pair has a solution.')];
  const counts = pairs.map(([, , solutions]) => Number(solutions));
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  for (const [start, finish, solutions] of pairs) {
    const title = `${start} to ${finish}: ${plural(solutions, 'solution')}`;
    const pick = button('', () => state.choose(start, finish), { title, 'aria-label': title });
    const fraction = Math.log(Number(solutions) / least) / (Math.log(most / least) || 1);
    pick.style.setProperty('--heat', `${25 + 75 * fraction}%`);
    cells.set(`${start} to ${finish}`, pick);
  }
  const names = state.game.holes.map(({ name }) => name);
  const rows = names.map((start) => {
    const blank = uncounted.includes(start) ? '?' : '';
    const row = names.map((finish) => html('td', {}, cells.get(`${start} to ${finish}`) ?? blank));
    return [html('th', { scope: 'row' }, start), ...row];
  });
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
  if (answer !== drawn) {
    cells.clear();
    byId('pairs').replaceChildren(...(answer ? matrix(pairs, answer.unfinished?.flat() ?? []) : []));
  }
  drawn = answer;
  const chosen = cells.get(`${game.start.join()} to ${game.finish}`);
  for (const cell of cells.values()) cell.ariaCurrent = String(cell === chosen);
  readout.textContent = chosen?.title ?? 'Pick a cell for its number.';
  const subject = { ...subjectOf(game), start: undefined, finish: undefined };
  downloads('pairs', subject, [['start', 'finish', 'solutions'], ...pairs], answer);
}
