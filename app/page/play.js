// The Play view: the board under the player's hand, with its status line and its buttons.

import { BoardView } from './board.js';
import { byId, enable, input, onClick } from './dom.js';
import { allowDragging } from './drag.js';
import { HintPanel } from './hints.js';
import { LinePanel } from './line.js';
import { Offer } from './offer.js';
import { setUpPuzzles } from './puzzles.js';
import { setUpSharing } from './share.js';
import { lossInWords, plural, rounded } from './words.js';

/** @import {State} from './state.js' */

export class Play {
  #state;
  #board;
  /** @type {HintPanel} */
  #hints;
  #line;
  #offer;
  /** The hole of the selected piece. */
  #selected = '';
  #pickingVacancy = false;
  /** Whether the next jump was dragged, and so needs no flight. */
  #dropped = false;
  /** What the board last showed, to tell a single jump from any other change. */
  #shown = { puzzle: '', jumps: /** @type {string[]} */ ([]) };

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#board = new BoardView(byId('play-board'), 'The board', (hole) => state.whenLoaded(() => this.#press(hole)));
    this.#line = new LinePanel(state, () => this.#hints.known);
    this.#hints = new HintPanel(state, () => this.#draw(), () => this.#line.solve());
    this.#offer = new Offer(state);

    setUpPuzzles(state);
    setUpSharing(state);
    allowDragging(this.#board, {
      canMove: (hole) => hole !== '' && !this.#pickingVacancy && (state.loading || this.#jumpsFrom(hole).length > 0),
      pickUp: (hole) => state.whenLoaded(() => this.#select(this.#jumpsFrom(hole).length > 0 ? hole : '')),
      drop: (hole) => state.whenLoaded(() => this.#drop(hole)),
    });

    onClick('undo', () => state.whenLoaded(() => state.goTo(state.played - 1)));
    onClick('redo', () => state.whenLoaded(() => state.goTo(state.played + 1)));
    onClick('restart', () => state.whenLoaded(() => state.goTo(0)));
    onClick('pick-vacancy', () => {
      this.#pickingVacancy = !this.#pickingVacancy;
      this.#select('');
    });
    input('labels-on').addEventListener('change', () => this.#draw());
    byId('play').addEventListener('keydown', ({ key }) => {
      if (key !== 'Escape') return;
      this.#pickingVacancy = false;
      this.#select('');
    });
  }

  update() {
    const { game, now, played, puzzle, request } = this.#state;
    const before = this.#shown;
    this.#shown = { puzzle: JSON.stringify(puzzle), jumps: request.jumps };
    const step = before.puzzle === this.#shown.puzzle ? played - before.jumps.length : 0;
    let path;
    if (step === 1) path = request.jumps.at(-1)?.split('-');
    if (step === -1) path = before.jumps.at(-1)?.split('-').reverse();
    this.#board.setHoles(game.holes, game.board.lattice);
    this.#board.show(now.position, this.#dropped ? undefined : path);
    if (game.kind === 'frogs') this.#board.scrollTo(now.position.indexOf('_'));

    this.#dropped = false;
    this.#selected = '';
    this.#pickingVacancy = false;
    byId('pegs-left').textContent = String(now.pegs ?? '');
    byId('jumps-made').textContent = String(played);
    byId('moves-made').textContent = String(now.moves);
    enable('undo', played > 0);
    enable('restart', played > 0);
    enable('redo', played < game.jumps.length);
    this.#line.update();
    this.#hints.update();
    this.#offer.update();
    this.#draw();
  }

  leave() {
    this.#hints.leave();
    this.#line.leave();
    this.#offer.leave();
  }

  /** @param {string} hole */
  #jumpsFrom(hole) {
    return this.#state.now.legal.filter((jump) => jump.startsWith(`${hole}-`));
  }

  /** @param {string} hole */
  #press(hole) {
    if (this.#pickingVacancy) this.#state.choose(hole);
    else if (!this.#land(hole)) this.#select(hole !== this.#selected && this.#jumpsFrom(hole).length > 0 ? hole : '');
  }

  /**
   * A piece that is put back where it stood stays selected, as after a click.
   * @param {string} hole
   */
  #drop(hole) {
    if (hole === this.#selected) return;
    this.#dropped = this.#land(hole);
    if (!this.#dropped) this.#select('');
  }

  /** @param {string} hole */
  #select(hole) {
    this.#selected = hole;
    this.#draw();
  }

  /**
   * False if the selected piece cannot jump there.
   * @param {string} hole
   */
  #land(hole) {
    const jump = `${this.#selected}-${hole}`;
    const legal = this.#state.now.legal.includes(jump);
    if (legal) this.#state.play(jump);
    return legal;
  }

  #draw() {
    const { now } = this.#state;
    this.#board.element.classList.toggle('labelled', input('labels-on').checked);
    this.#board.mark((hole, index) => this.#mark(hole, this.#board.contents(index)));
    this.#line.markLoss(this.#hints.known?.lost_after);
    byId('pick-vacancy').ariaPressed = String(this.#pickingVacancy);
    byId('status').className = this.#pickingVacancy ? '' : now.state;
    byId('status').textContent = this.#status();
  }

  /**
   * @param {string} hole
   * @param {string} contents
   * @returns {import('./board.js').Mark}
   */
  #mark(hole, contents) {
    const { game, now } = this.#state;
    if (this.#pickingVacancy) return { classes: 'pickable' };
    const finish = game.finish.split(',').includes(hole) ? 'finish' : '';
    const left = this.#hints.known?.solutions_by_jump;
    const landing = `${this.#selected}-${hole}`;
    if (now.legal.includes(landing)) {
      const words = `land here${left ? `, leaving ${plural(left[landing], 'solution')}` : ''}`;
      return { classes: `landing ${finish}`, words, badge: left && rounded(left[landing]) };
    }
    const jumps = this.#jumpsFrom(hole);
    if (jumps.length === 0) return { classes: finish };
    if (hole === this.#selected) return { classes: `movable selected ${finish}`, words: `${contents}, in hand` };
    const wins = left && jumps.some((jump) => left[jump] !== '0');
    const outlook = wins ? ' and still win' : ', but loses';
    return {
      classes: `movable ${finish}`,
      words: `${contents}, can jump${left ? outlook : ''}`,
      badge: left && (wins ? '✓' : '×'),
    };
  }

  #status() {
    const { game, now, played } = this.#state;
    const frogs = game.kind === 'frogs';
    const moves = plural(now.moves, 'move');
    if (this.#pickingVacancy) return 'Pick the hole that starts empty.';
    if (now.state === 'solved') {
      return `You won! ${frogs ? 'The frogs swapped sides in' : 'Solved in'} ${moves}.`;
    }
    if (now.state === 'stuck') {
      const advice = played > 0 ? 'Undo, or restart.' : 'Choose another start.';
      if (frogs) return `Stuck: no frog can move. ${advice}`;
      if (now.pegs === 1) return `Stuck: one peg is left, but not in ${game.finish}. ${advice}`;
      return `Stuck with ${plural(now.pegs ?? 0, 'peg')} and no jump. ${advice}`;
    }
    if (this.#selected) return `Now pick a dashed ring for the ${frogs ? 'frog' : 'peg'} to land in.`;
    const where = game.finish === 'any' ? '' : `, in ${game.finish}`;
    if (game.ruled_out) return `This start cannot be won: no game leaves just one peg${where}. You can still play it.`;
    const lostAfter = this.#hints.known?.lost_after;
    if (lostAfter) return `${lossInWords(game, lostAfter)} Undo, or play on.`;
    if (this.#hints.known?.solutions === '0') return 'No solution is left from here, but you can play on.';
    if (frogs) return 'Swap the sides. A frog steps forward, or hops one of the other kind. Pick a ringed frog.';
    return `Jump pegs over each other until one is left${where}. Pick a ringed peg.`;
  }
}
