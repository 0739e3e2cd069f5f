// One of Watch's two searches: its board, its counters, its tree, and at the end its solution.

import { BoardView } from './board.js';
import { button, byId, html, tally } from './dom.js';
import { Job } from './job.js';
import { state } from './state.js';
import { TreeView } from './tree.js';
import { grouped, plural } from './words.js';

/** @import {Search} from './search.js' */

const pickJob = new Job('pick-job');

/** @param {Search} search */
function caption({ end, last, nodes }) {
  if (end.outcome === 'solved') return `Solved, after entering ${plural(nodes, 'node')}.`;
  if (end.outcome === 'impossible' && nodes === 0) return 'No solution: there is no jump to try.';
  if (end.outcome === 'impossible') return `No solution, after entering ${plural(nodes, 'node')}.`;
  if (end.outcome) return `Stopped with no answer: ${end.cause}.`;
  if (!last) return 'At the start. Press Play or Step.';
  if (last.event === 'try') return `Try ${last.jump}.`;
  if (last.event === 'take back') return `Take back ${last.jump}.`;
  return last.event === 'memo hit' ? `Memo hit: ${last.jump} is known to fail.` : 'Dead end: no jump is left.';
}

export class SearchPanel {
  #board;
  #tree;
  #onPick;
  #figures = html('dl', { class: 'tally' });
  #caption = html('p', { class: 'caption note' });
  #solution = html('div', { class: 'solution buttons' });
  /** @type {{search: Search, shown: number} | undefined} What was last drawn. A pick lasts until that changes. */
  #drawn;

  /**
   * @param {string} memo
   * @param {string} title
   * @param {() => unknown} onPick
   */
  constructor(memo, title, onPick) {
    this.memo = memo;
    this.#onPick = onPick;
    this.#board = new BoardView(`The position, ${title.toLowerCase()}`);
    this.#board.element.classList.add('labelled');
    this.#tree = new TreeView(`The search tree, ${title.toLowerCase()}`, (jumps, words) => this.#showPicked(jumps, words));
    const heading = html('div', { class: 'heading' }, html('h2', {}, title), this.#caption);
    const top = html('div', { class: 'top' }, this.#board.frame, this.#figures);
    const card = html('div', { id: `search-${memo}`, class: 'card search' }, heading, top, this.#tree.element, this.#solution);
    byId('searches').append(card);
  }

  /**
   * @param {Search} search
   * @param {boolean} slow
   */
  draw(search, slow) {
    if (search !== this.#drawn?.search) this.#board.setHoles(state.game.holes, state.game.board.lattice);
    if (search !== this.#drawn?.search || search.shown !== this.#drawn.shown) this.#tree.picked = undefined;
    this.#drawn = { search, shown: search.shown };
    this.#figures.replaceChildren(
      ...tally([
        ['Nodes entered', grouped(search.nodes)],
        ['Dead ends', grouped(search.deadEnds)],
        ['Memo hits', this.memo === 'none' ? '–' : grouped(search.memoHits)],
      ]),
    );
    this.#tree.draw(search.path);
    if (search.end.outcome !== 'solved') this.#solution.replaceChildren();
    else if (!this.#solution.hasChildNodes()) this.#listSolution(search);
    if (this.#tree.picked) return;

    const { last } = search;
    const ends = last?.jump?.split('-');
    const flight = last?.event === 'take back' ? ends?.reverse() : ends;
    this.#board.show(search.present.position, slow ? flight : undefined);
    const marked = slow && last?.event === 'memo hit' ? ends : [];
    this.#board.mark((hole) => ({ classes: ['selected', 'landing'][marked?.indexOf(hole) ?? -1] }));
    this.#caption.ariaLive = slow ? 'polite' : 'off';
    this.#caption.textContent = caption(search);
  }

  /** @param {Search} search */
  #listSolution({ jumps, request }) {
    this.#solution.append(
      ...jumps.map((jump, index) => button(jump, () => this.#tree.pick(jumps.slice(0, index + 1), 'Solution'), { class: 'quiet' })),
      button('Open in Play', () => state.openInPlay(request.jumps, jumps), { class: 'primary' }),
    );
  }

  /** @type {import('./tree.js').OnPick} */
  async #showPicked(jumps, words) {
    if (!this.#drawn) return;
    const { search } = this.#drawn;
    this.#onPick();
    const game = await pickJob.run('Looking', (ask) => ask('game', { ...state.puzzle, jumps: [...search.request.jumps, ...jumps] }));
    if (this.#tree.picked !== jumps) return;
    if (!game) {
      this.#tree.picked = undefined; // The ring would be on another position than the board's.
      this.draw(search, false);
      return;
    }
    this.#board.show(game.positions.at(-1).position);
    this.#board.mark(() => ({}));
    this.#caption.ariaLive = 'polite';
    this.#caption.textContent = jumps.length === 0 ? 'The start.' : `${words}: after jump ${jumps.length}, ${jumps.at(-1)}.`;
  }
}
