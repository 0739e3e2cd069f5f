// The Play view: the board under the player's hand, with its status line and its buttons.

import { BoardView } from './board.js';
import { byId, enable, input, onClick } from './dom.js';
import { state } from './state.js';
import { lossInWords, plural, rounded } from './words.js';

const LEAST_DRAG_PX = 6;

const board = new BoardView(byId('play-board'), 'The board', (hole) => state.whenLoaded(() => press(hole)));
/** The hole of the selected piece. */
let selected = '';
let pickingVacancy = false;
/** Whether the next jump was dragged, and so needs no flight. */
let dropped = false;
/** @type {{hole: string, x: number, y: number, lifted?: SVGElement} | undefined} Where a mouse or a finger went down. */
let held;

const jumpsFrom = (/** @type {string} */ hole) => state.now.legal.filter((jump) => jump.startsWith(`${hole}-`));

export function update() {
  const { game, now, played, puzzle, before } = state;
  byId('pegs-left').textContent = String(now.pegs ?? '');
  byId('jumps-made').textContent = String(played);
  byId('moves-made').textContent = String(now.moves);
  enable('undo', played > 0);
  enable('restart', played > 0);
  enable('redo', played < game.jumps.length);
  selected = '';
  pickingVacancy = false;
  draw(!dropped && puzzle === before.puzzle && Math.abs(played - (before.played ?? 0)) === 1);
  dropped = false;
  if (game.kind === 'frogs') board.scrollTo(now.position.indexOf('_'));
}

/** @param {string} hole  Unless its piece can jump, nothing is selected. */
function select(hole) {
  selected = jumpsFrom(hole).length > 0 ? hole : '';
  draw();
}

/** @param {string} hole */
function press(hole) {
  if (pickingVacancy) state.choose(hole);
  else if (state.now.legal.includes(`${selected}-${hole}`)) state.play(`${selected}-${hole}`);
  else select(hole === selected ? '' : hole);
}

/**
 * A piece that is put back where it stood stays selected, as after a click.
 * @param {string} hole
 */
function drop(hole) {
  dropped = state.now.legal.includes(`${selected}-${hole}`);
  if (dropped) state.play(`${selected}-${hole}`);
  else if (hole !== selected) select('');
}

function draw(flies = false) {
  board.element.classList.toggle('labelled', input('labels-on').checked);
  board.draw(state.game, state.now.position, markOf, flies);
  byId('pick-vacancy').ariaPressed = String(pickingVacancy);
  byId('status').className = pickingVacancy ? '' : state.now.state;
  byId('status').textContent = status();
}

/** @type {import('./board.js').MarkOf} */
function markOf(hole, _, contents) {
  const { game, now } = state;
  if (pickingVacancy) return { classes: 'pickable' };
  const finish = game.finish.split(',').includes(hole) ? 'finish' : '';
  const left = state.hints?.solutions_by_jump;
  const landing = `${selected}-${hole}`;
  if (now.legal.includes(landing)) {
    const words = `land here${left ? `, leaving ${plural(left[landing], 'solution')}` : ''}`;
    return { classes: `landing ${finish}`, words, badge: left && rounded(left[landing]) };
  }
  const jumps = jumpsFrom(hole);
  if (jumps.length === 0) return { classes: finish };
  if (hole === selected) return { classes: `movable selected ${finish}`, words: `${contents}, in hand` };
  const wins = left && jumps.some((jump) => left[jump] !== '0');
  const outlook = wins ? ' and still win' : ', but loses';
  return {
    classes: `movable ${finish}`,
    words: `${contents}, can jump${left ? outlook : ''}`,
    badge: left && (wins ? '✓' : '×'),
  };
}

function status() {
  const { game, now, played } = state;
  const frogs = game.kind === 'frogs';
  const moves = plural(now.moves, 'move');
  if (pickingVacancy) return 'Pick the hole that starts empty.';
  if (now.state === 'solved') {
    return `You won! ${frogs ? 'The frogs swapped sides in' : 'Solved in'} ${moves}.`;
  }
  if (now.state === 'stuck') {
    const advice = played > 0 ? 'Undo, or restart.' : 'Choose another start.';
    if (frogs) return `Stuck: no frog can move. ${advice}`;
    if (now.pegs === 1) return `Stuck: one peg is left, but not in ${game.finish}. ${advice}`;
    return `Stuck with ${plural(now.pegs ?? 0, 'peg')} and no jump. ${advice}`;
  }
  if (selected) return `Now pick a dashed ring for the ${frogs ? 'frog' : 'peg'} to land in.`;
  const where = game.finish === 'any' ? '' : `, in ${game.finish}`;
  if (game.ruled_out) return `This start cannot be won: no game leaves just one peg${where}. You can still play it.`;
  if (state.hints?.lost_after) return `${lossInWords(game, state.hints.lost_after)} Undo, or play on.`;
  if (state.hints?.solutions === '0') return 'No solution is left from here, but you can play on.';
  if (frogs) return 'Swap the sides. A frog steps forward, or hops one of the other kind. Pick a ringed frog.';
  return `Jump pegs over each other until one is left${where}. Pick a ringed peg.`;
}

/** @param {EventTarget | null} target */
const holeOf = (target) => (target instanceof Element && target.closest('.hole')?.getAttribute('data-hole')) || '';

/** @param {PointerEvent} event */
function grasp({ target, clientX, clientY, button }) {
  const hole = holeOf(target);
  const canMove = hole !== '' && !pickingVacancy && (state.loading || jumpsFrom(hole).length > 0);
  held = button === 0 && canMove ? { hole, x: clientX, y: clientY } : undefined;
}

/**
 * A press that hardly moves is left to be a click.
 * @param {PointerEvent} event
 */
function drag({ clientX, clientY, pointerId }) {
  if (!held) return;
  const { hole } = held;
  const [dx, dy] = [clientX - held.x, clientY - held.y];
  if (!held.lifted) {
    if (Math.hypot(dx, dy) < LEAST_DRAG_PX) return;
    held.lifted = board.lift(hole);
    board.element.setPointerCapture(pointerId);
    state.whenLoaded(() => select(hole));
  }
  const scale = board.element.getScreenCTM()?.a ?? 1;
  held.lifted.style.translate = `${dx / scale}px ${dy / scale}px`;
}

/** @param {PointerEvent} event */
function letGo({ type, clientX, clientY }) {
  if (held?.lifted) {
    held.lifted.style.translate = '';
    const hole = type === 'pointerup' ? holeOf(document.elementFromPoint(clientX, clientY)) : '';
    state.whenLoaded(() => drop(hole));
  }
  held = undefined;
}

board.element.addEventListener('pointerdown', grasp);
board.element.addEventListener('pointermove', drag);
board.element.addEventListener('touchmove', (event) => held && event.preventDefault(), { passive: false });
addEventListener('pointerup', letGo);
addEventListener('pointercancel', letGo);
onClick('undo', () => state.whenLoaded(() => state.goTo(state.played - 1)));
onClick('redo', () => state.whenLoaded(() => state.goTo(state.played + 1)));
onClick('restart', () => state.whenLoaded(() => state.goTo(0)));
onClick('pick-vacancy', () => {
  pickingVacancy = !pickingVacancy;
  select('');
});
byId('play').addEventListener('keydown', ({ key }) => {
  if (key !== 'Escape') return;
  pickingVacancy = false;
  select('');
});
input('labels-on').addEventListener('change', () => draw());
state.addEventListener('hints', () => draw());
