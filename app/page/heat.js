// A board as a heat map. Each hole shows a rounded count as well as a shade; the table below has every digit.

import { BoardView } from './board.js';
import { html, table } from './dom.js';
import { grouped, plural, rounded } from './words.js';

/** @import {Game} from './types.js' */

export class HeatMap {
  #place;
  #board;
  #frame = html('div', { class: 'board-frame' });
  #table = html('div', { class: 'holes' });
  #whole = html('div', { class: 'flow' }, this.#frame, this.#table);

  /**
   * @param {HTMLElement} place
   * @param {string} label
   * @param {(hole: string) => void} [onHole]
   */
  constructor(place, label, onHole) {
    this.#place = place;
    this.#board = new BoardView(this.#frame, label, onHole);
    this.#board.element.classList.add('heat');
    this.pickable = onHole ? 'pickable' : '';
  }

  clear() {
    this.#place.replaceChildren();
  }

  /**
   * @param {Game} game
   * @param {Record<string, string>} counts  A hole that is left out has none, unless the count is partial.
   * @param {string[]} selected
   */
  show(game, counts, selected, isPartial = false) {
    const most = Math.max(1, ...Object.values(counts).map(Number));
    this.#board.setHoles(game.holes, game.board.lattice);
    this.#board.mark((hole) => {
      const count = counts[hole] ?? '0';
      const isKnown = !isPartial || hole in counts;
      // The scale skips the middle shades, on which neither dark nor light figures can be read.
      const fraction = Math.sqrt(Number(count) / most);
      const strong = fraction > 0.5;
      const classes = [this.pickable, count === '0' && 'zero', strong && 'strong', selected.includes(hole) && 'selected'];
      return {
        classes: classes.filter(Boolean).join(' '),
        heat: 70 * fraction + (strong ? 30 : 0),
        badge: isKnown ? rounded(count) : '?',
        words: isKnown ? plural(count, 'solution') : 'not counted',
      };
    });

    /** @type {Map<string, string[]>} */
    const holesWith = new Map();
    for (const { name } of game.holes) {
      if ((counts[name] ?? '0') !== '0') holesWith.set(counts[name], [...(holesWith.get(counts[name]) ?? []), name]);
    }
    const rows = [...holesWith]
      .sort(([left], [right]) => Number(BigInt(right) - BigInt(left)))
      .map(([count, holes]) => [holes.join(', '), grouped(count)]);
    const uncounted = game.holes.map(({ name }) => name).filter((name) => isPartial && !(name in counts));
    if (uncounted.length > 0) rows.push([uncounted.join(', '), 'Not counted']);
    this.#table.replaceChildren(
      rows.length > 0 ? table(['Holes', 'Solutions for each'], rows) : html('p', {}, 'No hole has a solution.'),
    );
    if (!this.#whole.isConnected) this.#place.append(this.#whole);
  }
}
