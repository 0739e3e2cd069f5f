// The list of jumps, and the solver. A solution simply becomes the line ahead of the player, so one list serves
// for undo, redo and walking through a solution.

import { button, byId, enable, html, onClick, showBoard } from './dom.js';
import { Job } from './job.js';
import { plural } from './words.js';

/** @import {State} from './state.js' */
/** @import {Hints, Solution} from './types.js' */

const PLAY_MS = 650;
const HELP = 'Click a jump, or step with the ← and → keys. Numbers count moves: consecutive jumps by one peg share one.';

/** @param {{prose?: string, drawing?: string}} passage */
const paragraph = ({ prose, drawing }) => html(drawing ? 'pre' : 'p', { class: 'note' }, drawing ?? prose ?? '');

export class LinePanel {
  #state;
  #hints;
  #job = new Job(byId('solve-job'));
  #listed = '';
  /** The puzzle, the line and the place in it that the solver's note is about. */
  #asked = '';
  #timer = 0;
  /** Where playing through has got to; any other change stops it. */
  #expected = '';
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /**
   * @param {State} state
   * @param {() => Hints | undefined} hints  Those that are known for the present position.
   */
  constructor(state, hints) {
    this.#state = state;
    this.#hints = hints;
    onClick('solve', () => this.solve());
    onClick('autoplay', () => (this.#timer ? this.#pause() : this.#playThrough()));
    addEventListener('keydown', (event) => this.#onKey(event));
  }

  update() {
    const state = this.#state;
    const { game, played } = state;
    if (this.#situation !== this.#asked) {
      this.#job.clear();
      byId('solve-note').replaceChildren();
    }
    if (this.#place() !== this.#expected || played === game.jumps.length) this.#pause();
    const hadFocus = byId('line').contains(document.activeElement);
    if (game.jumps.join() !== this.#listed || this.#buttons.length === 0) this.#list();
    this.#buttons.forEach((each, index) => {
      each.ariaCurrent = String(index === played);
      each.tabIndex = index === played ? 0 : -1;
      each.classList.toggle('ahead', index > played);
    });
    const current = this.#buttons[played];
    if (hadFocus) current.focus({ preventScroll: true });
    byId('line').scrollTop = current.offsetTop - byId('line').clientHeight / 2;
    byId('line').hidden = game.jumps.length === 0;
    byId('line-help').textContent = game.jumps.length === 0 ? 'Your jumps will be listed here.' : HELP;
    byId('autoplay').hidden = played === game.jumps.length;
    enable('solve', state.now.state === 'playing' || (state.now.state === 'stuck' && played === 0));
  }

  leave() {
    this.#pause();
    this.#job.clear();
  }

  /** @param {number | undefined} lostAfter */
  markLoss(lostAfter) {
    this.#buttons.forEach((each, index) => each.classList.toggle('lost', index > 0 && index === lostAfter));
  }

  solve() {
    this.#state.whenLoaded(() => this.#state.now.state === 'solved' || this.#solve());
  }

  async #solve() {
    const state = this.#state;
    const { request, puzzle, played, game } = state;
    this.#pause();
    this.#asked = this.#situation;
    byId('solve-note').replaceChildren();
    /** @type {Solution | undefined} */
    const answer = await this.#job.run('Solving', async (ask) => this.#fromHints() ?? ask('solve', request));
    if (!answer) return;
    const { outcome, jumps, cause, passages = [] } = answer;
    const say = (/** @type {HTMLElement[]} */ ...parts) =>
      byId('solve-note').replaceChildren(html('div', { class: 'flow' }, ...parts));
    if (jumps) {
      const line = [...request.jumps, ...jumps];
      await state.change(puzzle, line, played);
      if (this.#situation !== JSON.stringify([puzzle, played, line])) return;
      this.#asked = this.#situation;
      say(html('p', {}, `A solution lies ahead: ${plural(jumps.length, game.kind === 'frogs' ? 'move' : 'jump')}.`));
    } else if (outcome === 'impossible') {
      say(html('p', { class: 'problem' }, 'There is no solution from here.'), ...passages.map(paragraph));
    } else {
      say(html('p', { class: 'problem' }, `The solver gave up: ${cause}. There may still be a solution.`));
    }
  }

  get #situation() {
    const { puzzle, played, game } = this.#state;
    return JSON.stringify([puzzle, played, game.jumps]);
  }

  /** For a start that has no solution, the solver is still asked, since it may say why. */
  #fromHints() {
    const hints = this.#hints();
    if (hints?.solution) return { outcome: 'solved', jumps: hints.solution };
    if (!hints || this.#state.played === 0) return undefined;
    return { outcome: 'impossible', passages: [{ prose: 'The hints have counted every way to go on.' }] };
  }

  #list() {
    const state = this.#state;
    this.#listed = state.game.jumps.join();
    this.#buttons = ['Start', ...state.game.jumps].map((jump, index) => {
      const each = button(jump, () => {
        state.goTo(index);
        showBoard();
      });
      // The style sheet draws the number, so a selection of the list holds only jumps.
      if (index > 0) each.dataset.move = String(state.game.positions[index].moves);
      return each;
    });
    byId('line').replaceChildren(...this.#buttons.map((each) => html('li', {}, each)));
  }

  /** @param {number} played */
  #place(played = this.#state.played) {
    return `${played} ${this.#state.game.jumps}`;
  }

  #playThrough() {
    const step = () => {
      if (this.#state.loading) return; // A step would cancel what the user has just chosen.
      this.#expected = this.#place(this.#state.played + 1);
      this.#state.goTo(this.#state.played + 1);
    };
    byId('autoplay').textContent = 'Pause';
    showBoard();
    this.#timer = setInterval(step, PLAY_MS);
    step();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    byId('autoplay').textContent = 'Play through';
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key } = event;
    if (byId('play').hidden || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (!(target instanceof Element) || target.closest('dialog, select, input:not([type=checkbox])')) return;
    const state = this.#state;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1 };
    if (target.closest('#line')) Object.assign(steps, { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity });
    if (!(key in steps)) return;
    event.preventDefault();
    state.whenLoaded(() => {
      const stop = Math.max(0, Math.min(state.played + steps[key], state.game.jumps.length));
      if (stop !== state.played) state.goTo(stop);
    });
  }
}
