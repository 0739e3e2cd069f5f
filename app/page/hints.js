// The hints panel: how many solutions remain after each legal jump, and which jump lost the game.

import { button, byId, html, input, note, problem } from './dom.js';
import { Job } from './job.js';
import { solve } from './line.js';
import { state } from './state.js';
import { goal, grouped, largestFirst, lossInWords, plural } from './words.js';

const panel = byId('hints');
const job = new Job('hints-job', update);
let wasTooBig = false;
/** Whether the keyboard was in the list, and should return to it with the next hints. */
let hadFocus = false;

export async function update() {
  const { puzzle, request, now, before } = state;
  const wanted = input('hints-on').checked && state.view === 'play';
  if (puzzle !== before.puzzle) wasTooBig = false;
  // Work on an earlier position is left to finish, since its table serves this position too. But in a game
  // that has been too big, the latest position has the best chance.
  if (!wanted || puzzle !== before.puzzle || wasTooBig) job.clear();
  state.hints = undefined;
  hadFocus ||= panel.contains(document.activeElement);
  byId('hints-card').hidden = !wanted;
  // The old figures go at once, but their room stays, so that the cards below do not hop.
  panel.style.visibility = 'hidden';
  if (!wanted || job.busy) return;

  const hints = await job.run('Counting', (ask) => ask('hints', request));
  const limit = job.refusal?.kind === 'limit' ? job.refusal : undefined;
  if (!hints && !limit) return;
  job.clear();
  wasTooBig = !hints;
  if (now !== state.now) {
    update();
    return;
  }
  state.hints = hints;
  panel.replaceChildren(...(limit ? tooBig(limit) : figures(hints)));
  panel.style.visibility = '';
  if (hadFocus) panel.querySelector('button')?.focus({ preventScroll: true });
  hadFocus = false;
  state.dispatchEvent(new Event('hints'));
}

/** @param {import('./api.js').Refusal} refusal */
function tooBig({ message, limit }) {
  return [
    html('p', {}, `This board is too big to count from here: ${message}.`),
    note('Hints begin once fewer pegs are left. The solver needs no count.'),
    button('Find one solution', solve),
    ...(limit === 'time' ? [button('Count again', update)] : []),
  ];
}

/** @param {import('./types.js').Hints} hints */
function figures({ solutions, solutions_by_jump: byJump, lost_after: lostAfter }) {
  const figure = html('p', { id: 'solutions-left', class: 'figure' }, grouped(solutions));
  const total = html('div', {}, figure, note(`from here, ${goal(state.game)}`));
  if (solutions === '0') return [total, ...loss(lostAfter)];

  const most = Math.max(...Object.values(byJump).map(Number));
  const choices = Object.entries(byJump)
    .sort(([, left], [, right]) => largestFirst(left, right))
    .map(([jump, count]) => {
      const label = `${jump} leaves ${plural(count, 'solution')}`;
      const attributes = { 'data-jump': jump, 'aria-label': label, '--fraction': `${(100 * Number(count)) / most}%` };
      // The second half of a double click would fall on the next position's hints.
      const choice = button(jump, ({ detail }) => detail > 1 || state.play(jump), attributes);
      choice.append(html('span', {}, grouped(count)));
      return html('li', {}, choice);
    });
  if (choices.length === 0) return [total];
  const list = html('ul', { class: 'choices', 'aria-label': 'Solutions after each jump' }, ...choices);
  return [total, list, note('On the board, ✓ can still win and × loses.')];
}

/** @param {number | undefined} lostAfter */
function loss(lostAfter) {
  if (lostAfter === undefined) return [problem('The game is lost, at a point that is too big to count.')];
  if (lostAfter === 0) return [problem('This start has no solution.'), button('Why not?', solve)];
  const back = button(`Go back to before ${state.game.jumps[lostAfter - 1]}`, () => state.goTo(lostAfter - 1));
  return [problem(lossInWords(state.game, lostAfter)), back];
}

input('hints-on').addEventListener('change', () => {
  input('labels-on').checked ||= input('hints-on').checked; // Hints name holes.
  update();
  state.dispatchEvent(new Event('hints'));
});
