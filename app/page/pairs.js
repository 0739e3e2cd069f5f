// Every vacancy against every last hole, as a heat map. A cell chooses its pair.

import { button, html, scrolling, table } from './dom.js';
import { grouped, plural, rounded } from './words.js';

/** @import {Game, Pairs} from './types.js' */

/** @param {Pairs['pairs']} pairs */
export function pairRows(pairs) {
  const rows = Object.entries(pairs).flatMap(([start, byFinish]) =>
    Object.entries(byFinish).map(([finish, { solutions }]) => [start, finish, solutions]),
  );
  return [['start', 'finish', 'solutions'], ...rows];
}

export class PairMatrix {
  #place;
  #choose;
  #readout = html('p', { class: 'readout', role: 'status' });
  /** @type {Pairs['pairs'] | undefined} */
  #pairs;
  /** @type {Map<string, HTMLElement>} By "START to FINISH". */
  #cells = new Map();

  /**
   * @param {HTMLElement} place
   * @param {(start: string, finish: string) => void} choose
   */
  constructor(place, choose) {
    this.#place = place;
    this.#choose = choose;
  }

  /**
   * It is drawn again only for other pairs, so a pick keeps its focus and its scrolling.
   * @param {Game} game
   * @param {Pairs['pairs'] | undefined} pairs
   * @param {string[]} uncounted  The vacancies that a limit stopped.
   */
  show(game, pairs, uncounted) {
    if (pairs !== this.#pairs) {
      this.#cells.clear();
      this.#place.replaceChildren(...(pairs ? [this.#draw(game, pairs, uncounted)] : []));
    }
    this.#pairs = pairs;
    const chosen = this.#cells.get(`${game.start.join()} to ${game.finish}`);
    for (const cell of this.#cells.values()) cell.ariaCurrent = String(cell === chosen);
    this.#readout.textContent = chosen?.title ?? 'Pick a cell for its number.';
  }

  /**
   * @param {Game} game
   * @param {Pairs['pairs']} pairs
   * @param {string[]} uncounted
   */
  #draw(game, pairs, uncounted) {
    const listed = pairRows(pairs).slice(1);
    if (listed.length === 0) return html('p', {}, uncounted.length > 0 ? '' : 'No pair has a solution.');
    const counts = listed.map(([, , solutions]) => Number(solutions));
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    for (const [start, finish, solutions] of listed) {
      const title = `${start} to ${finish}: ${plural(solutions, 'solution')}`;
      const pick = button('', () => this.#choose(start, finish), { title, 'aria-label': title });
      const fraction = Math.log(Number(solutions) / least) / (Math.log(most / least) || 1);
      pick.style.setProperty('--heat', `${25 + 75 * fraction}%`);
      this.#cells.set(`${start} to ${finish}`, pick);
    }
    const names = game.holes.map(({ name }) => name);
    const head = html('tr', {}, html('td'), ...names.map((name) => html('th', { scope: 'col' }, name)));
    const rows = names.map((start) => {
      const blank = uncounted.includes(start) ? '?' : '';
      const cells = names.map((finish) => html('td', {}, this.#cells.get(`${start} to ${finish}`) ?? blank));
      return html('tr', {}, html('th', { scope: 'row' }, start), ...cells);
    });
    const scale = html('p', { class: 'scale note' }, rounded(least), html('span'), `${rounded(most)}, on a logarithmic scale`);
    const digits = table(['Vacancy', 'Last hole', 'Solutions'], listed.map(([start, finish, count]) => [start, finish, grouped(count)]));
    return html(
      'div',
      { class: 'flow' },
      this.#readout,
      scrolling(html('table', { class: 'matrix' }, head, ...rows)),
      scale,
      html('details', {}, html('summary', {}, 'Every pair'), digits),
    );
  }
}
