// The list of jumps, and the solver. A solution simply becomes the line ahead of the player, so one list serves
// for undo, redo and walking through a solution.

import { button, byId, enable, html, onClick, problem, showBoard } from './dom.js';
import { Job } from './job.js';
import { same, state } from './state.js';
import { plural } from './words.js';

/** @import {Solution} from './types.js' */

const PLAY_MS = 650;
const HELP = 'Click a jump, or step with the ← and → keys. Numbers count moves: consecutive jumps by one peg share one.';

const list = byId('line');
const verdict = byId('solve-note');
const job = new Job('solve-job');
let timer = 0;

export function update() {
  const { game, played, now, view, before } = state;
  if (now !== before.now) verdict.replaceChildren();
  if (now !== before.now || view !== 'play') job.clear();
  pause();
  const hadFocus = list.contains(document.activeElement);
  if (game !== before.game) list.replaceChildren(...['Start', ...game.jumps].map(item));
  const present = markJumps();
  if (hadFocus) present.focus({ preventScroll: true });
  list.scrollTop = present.offsetTop - list.clientHeight / 2;
  list.hidden = game.jumps.length === 0;
  byId('line-help').textContent = game.jumps.length === 0 ? 'Your jumps will be listed here.' : HELP;
  byId('autoplay').hidden = played === game.jumps.length;
  enable('solve', now.state === 'playing' || (now.state === 'stuck' && played === 0));
}

/** Marks the present jump, those ahead and the one that lost, and gives the present one's button. */
function markJumps() {
  const buttons = list.querySelectorAll('button');
  buttons.forEach((each, index) => {
    each.ariaCurrent = String(index === state.played);
    each.tabIndex = index === state.played ? 0 : -1;
    each.classList.toggle('ahead', index > state.played);
    each.classList.toggle('lost', index > 0 && index === state.hints?.lost_after);
  });
  return buttons[state.played];
}

/**
 * @param {string} jump
 * @param {number} played  The number of jumps up to it and with it.
 */
function item(jump, played) {
  const each = button(jump, () => {
    state.goTo(played);
    showBoard();
  });
  // The style sheet draws the number, so a selection of the list holds only jumps.
  if (played > 0) each.dataset.move = String(state.game.positions[played].moves);
  return html('li', {}, each);
}

export const solve = () => state.whenLoaded(runSolver);

async function runSolver() {
  const { request, puzzle, played, game, now } = state;
  if (now.state === 'solved') return;
  pause();
  verdict.replaceChildren();
  /** @type {Solution | undefined} */
  const answer = await job.run('Solving', async (ask) => solutionFromHints() ?? ask('solve', request));
  if (!answer) return;
  const { outcome, jumps, cause, passages = [] } = answer;
  if (jumps) {
    const line = [...request.jumps, ...jumps];
    await state.change(puzzle, line, played);
    if (!same(state.request, request) || state.game.jumps.join() !== line.join()) return;
    verdict.replaceChildren(html('p', {}, `A solution lies ahead: ${plural(jumps.length, game.kind === 'frogs' ? 'move' : 'jump')}.`));
  } else if (outcome === 'impossible') {
    const proof = passages.map(({ prose, drawing }) => html(drawing ? 'pre' : 'p', { class: 'note' }, drawing ?? prose ?? ''));
    verdict.replaceChildren(problem('There is no solution from here.'), ...proof);
  } else {
    verdict.replaceChildren(problem(`The solver gave up: ${cause}. There may still be a solution.`));
  }
}

/** For a start that has no solution, the solver is still asked, since it may say why. */
function solutionFromHints() {
  const { hints, played } = state;
  if (hints?.solution) return { outcome: 'solved', jumps: hints.solution };
  if (!hints || played === 0) return undefined;
  return { outcome: 'impossible', passages: [{ prose: 'The hints have counted every way to go on.' }] };
}

/** Every change pauses this, so it starts again after each step of its own. */
function playThrough() {
  if (!state.loading) state.goTo(state.played + 1); // A step would cancel what the user has just chosen.
  if (state.played === state.game.jumps.length) return;
  byId('autoplay').textContent = 'Pause';
  timer = setTimeout(playThrough, PLAY_MS);
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  byId('autoplay').textContent = 'Play through';
}

state.addEventListener('hints', markJumps);
onClick('solve', solve);
onClick('autoplay', () => {
  if (timer) return pause();
  showBoard();
  playThrough();
});
addEventListener('keydown', (event) => {
  const { target, key } = event;
  if (byId('play').hidden || event.defaultPrevented || event.altKey || event.metaKey) return;
  if (!(target instanceof Element) || target.closest('dialog, select, input:not([type=checkbox])')) return;
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1 };
  if (list.contains(target)) Object.assign(steps, { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity });
  if (!(key in steps)) return;
  event.preventDefault();
  state.whenLoaded(() => {
    const stop = Math.max(0, Math.min(state.played + steps[key], state.game.jumps.length));
    if (stop !== state.played) state.goTo(stop);
  });
});
