// Every vacancy against every last hole, as a heat map. A cell chooses its pair.

import { button, html } from './dom.js';
import { plural } from './words.js';

/** @import {Game, Pairs} from './types.js' */

/** @param {Pairs['pairs']} pairs */
export function pairRows(pairs) {
  const rows = Object.entries(pairs).flatMap(([start, byFinish]) =>
    Object.entries(byFinish).map(([finish, { solutions }]) => [start, finish, solutions]),
  );
  return [['start', 'finish', 'solutions'], ...rows];
}

/**
 * @param {Game} game
 * @param {Pairs['pairs']} pairs  There must be one.
 * @param {(start: string, finish: string) => void} choose
 */
export function pairMatrix(game, pairs, choose) {
  const digits = pairRows(pairs).slice(1).map(([, , solutions]) => Math.log10(Number(solutions)));
  const [least, most] = [Math.min(...digits), Math.max(...digits)];
  const names = game.holes.map(({ name }) => name);
  /** @type {(start: string, finish: string) => HTMLElement} */
  const cell = (start, finish) => {
    const solutions = pairs[start]?.[finish]?.solutions;
    if (!solutions) return html('td');
    const title = `${start} to ${finish}: ${plural(solutions, 'solution')}`;
    const chosen = String(start === game.start.join() && finish === game.finish);
    const pick = button('', () => choose(start, finish), { title, 'aria-label': title, 'aria-current': chosen });
    pick.style.setProperty('--heat', `${25 + (75 * (Math.log10(Number(solutions)) - least)) / (most - least || 1)}%`);
    return html('td', {}, pick);
  };
  const head = html('tr', {}, html('td'), ...names.map((name) => html('th', { scope: 'col' }, name)));
  const rows = names.map((start) =>
    html('tr', {}, html('th', { scope: 'row' }, start), ...names.map((finish) => cell(start, finish))),
  );
  return html('div', { class: 'scroll' }, html('table', { class: 'matrix' }, head, ...rows));
}
