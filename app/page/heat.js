// A board as a heat map. Each hole shows a rounded count as well as a shade; the table below has every digit.

import { BoardView } from './board.js';
import { byId, html, table } from './dom.js';
import { state } from './state.js';
import { grouped, largestFirst, plural, rounded } from './words.js';

export class HeatMap {
  #place;
  #board;
  #table = html('div', { class: 'holes' });

  /**
   * @param {string} id  The place's.
   * @param {string} label
   * @param {(hole: string) => void} [onHole]
   */
  constructor(id, label, onHole) {
    this.#place = byId(id);
    this.#board = new BoardView(label, onHole);
    this.#board.element.classList.add('heat');
    this.#place.append(this.#board.frame, this.#table);
    this.pickable = onHole ? 'pickable' : '';
  }

  /**
   * @param {Record<string, string> | undefined} counts  A hole that is left out has none, unless the count is partial.
   * @param {string[]} selected
   */
  show(counts, selected, isPartial = false) {
    this.#place.hidden = !counts;
    if (!counts) return;
    const { holes, board } = state.game;
    const most = Math.max(1, ...Object.values(counts).map(Number));
    const uncounted = holes.map(({ name }) => name).filter((name) => isPartial && !(name in counts));
    this.#board.setHoles(holes, board.lattice);
    this.#board.mark((hole) => {
      const count = counts[hole] ?? '0';
      const isKnown = !uncounted.includes(hole);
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

    const holesWith = Map.groupBy(holes.map(({ name }) => name), (name) => counts[name] ?? '0');
    holesWith.delete('0');
    const rows = [...holesWith]
      .sort(([left], [right]) => largestFirst(left, right))
      .map(([count, names]) => [names.join(', '), grouped(count)]);
    if (uncounted.length > 0) rows.push([uncounted.join(', '), 'Not counted']);
    this.#table.replaceChildren(
      rows.length > 0 ? table(['Holes', 'Solutions for each'], rows) : html('p', {}, 'No hole has a solution.'),
    );
  }
}
