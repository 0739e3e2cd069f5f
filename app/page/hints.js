// The hints panel: how many solutions remain after each legal jump, and which jump lost the game.

import { Refusal } from './api.js';
import { button, byId, html, input } from './dom.js';
import { Job } from './job.js';
import { goal, grouped, lossInWords, plural } from './words.js';

/** @import {State} from './state.js' */
/** @import {Hints} from './types.js' */

export class HintPanel {
  /** @type {Hints | undefined} The hints for the present position. */
  known;
  #state;
  #onHints;
  #solve;
  #job = new Job(byId('hints-job'), () => this.update());
  #puzzle = '';
  #wasTooBig = false;
  /** Whether the keyboard was in the list, and should return to it with the next hints. */
  #hadFocus = false;

  /**
   * @param {State} state
   * @param {() => void} onHints
   * @param {() => void} solve
   */
  constructor(state, onHints, solve) {
    this.#state = state;
    this.#onHints = onHints;
    this.#solve = solve;
    input('hints-on').addEventListener('change', () => {
      this.update();
      onHints();
    });
  }

  async update() {
    const wanted = input('hints-on').checked;
    const puzzle = JSON.stringify(this.#state.puzzle);
    if (puzzle !== this.#puzzle) this.#wasTooBig = false;
    // Work on an earlier position is left to finish, since its table serves this position too. But in a game
    // that has been too big, the latest position has the best chance.
    if (!wanted || puzzle !== this.#puzzle || this.#wasTooBig) this.#job.clear();
    this.#puzzle = puzzle;
    this.known = undefined;
    this.#hadFocus ||= byId('hints').contains(document.activeElement);
    byId('hints-card').hidden = !wanted;
    // The old figures go at once, but their room stays, so that the cards below do not hop.
    byId('hints').style.visibility = 'hidden';
    if (!wanted || this.#job.busy) return;

    const { request } = this.#state;
    const slow = setTimeout(() => this.#job.busy && byId('hints').replaceChildren(), 250);
    /** @type {Hints | Refusal | undefined} */
    const answer = await this.#job.run('Counting', (ask) => ask('hints', request), (refusal) => refusal);
    clearTimeout(slow);
    if (answer === undefined) return;
    this.#wasTooBig = answer instanceof Refusal;
    if (JSON.stringify(request) !== JSON.stringify(this.#state.request)) {
      this.update();
      return;
    }
    this.#show(answer);
  }

  leave() {
    this.#job.clear();
  }

  /** @param {Hints | Refusal} answer  The hints, or the limit that they met. */
  #show(answer) {
    if (!(answer instanceof Refusal)) this.known = answer;
    const parts = answer instanceof Refusal ? this.#tooBig(answer) : this.#figures(answer);
    byId('hints').replaceChildren(html('div', { class: 'flow' }, ...parts));
    byId('hints').style.visibility = '';
    if (this.#hadFocus) byId('hints').querySelector('button')?.focus({ preventScroll: true });
    this.#hadFocus = false;
    this.#onHints();
  }

  /** @param {Refusal} refusal */
  #tooBig({ message, limit }) {
    return [
      html('p', {}, `This board is too big to count from here: ${message}.`),
      html('p', { class: 'note' }, 'Hints begin once fewer pegs are left. The solver needs no count.'),
      button('Find one solution', this.#solve),
      ...(limit === 'time' ? [button('Count again', () => this.update())] : []),
    ];
  }

  /** @param {Hints} hints */
  #figures({ solutions, solutions_by_jump: byJump, lost_after: lostAfter }) {
    const state = this.#state;
    const total = html(
      'p',
      {},
      html('span', { id: 'solutions-left', class: 'figure' }, grouped(solutions)),
      html('br'),
      html('span', { class: 'note' }, `from here, ${goal(state.game)}`),
    );
    if (solutions === '0') return [total, ...this.#loss(lostAfter)];

    const most = Math.max(...Object.values(byJump).map(Number));
    const choices = Object.entries(byJump)
      .sort(([, left], [, right]) => Number(BigInt(right) - BigInt(left)))
      .map(([jump, count]) => {
        const label = `${jump} leaves ${plural(count, 'solution')}`;
        // The second half of a double click would fall on the next position's hints.
        const choice = button(jump, ({ detail }) => detail > 1 || state.play(jump), { 'data-jump': jump, 'aria-label': label });
        choice.append(html('span', {}, grouped(count)));
        choice.style.setProperty('--fraction', `${(100 * Number(count)) / most}%`);
        return html('li', {}, choice);
      });
    if (choices.length === 0) return [total];
    return [
      total,
      html('ul', { class: 'choices', 'aria-label': 'Solutions after each jump' }, ...choices),
      html('p', { class: 'note' }, 'On the board, ✓ can still win and × loses.'),
    ];
  }

  /** @param {number | undefined} lostAfter */
  #loss(lostAfter) {
    const state = this.#state;
    const problem = (/** @type {string} */ text) => html('p', { class: 'problem' }, text);
    if (lostAfter === undefined) return [problem('The game is lost, at a point that is too big to count.')];
    if (lostAfter === 0) return [problem('This start has no solution.'), button('Why not?', this.#solve)];
    const jump = state.game.jumps[lostAfter - 1];
    return [
      problem(lossInWords(state.game, lostAfter)),
      button(`Go back to before ${jump}`, () => state.goTo(lostAfter - 1)),
    ];
  }
}
