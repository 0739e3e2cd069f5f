// The bar above the views: a named board, its size, the vacancy and the finish, and any lines of a diagram that were left out.

import { ask } from './api.js';
import { byId, html, input, select } from './dom.js';
import { state } from './state.js';

/** @type {Record<string, string>} */
const SIZE_NAMES = { N: 'Holes a side', WxH: 'Columns x rows', 'M,N': 'Frogs, or a row' };

const [board, size, start, finish] = [select('board'), input('size'), select('start'), select('finish')];
/** @type {import('./types.js').NamedBoard[]} */
let boards = [];
let drawnPuzzle = state.puzzle;

export async function listBoards() {
  boards = (await ask('boards')).boards;
}

/** A jump leaves the bar alone, since the user may be typing in it or have a menu open. */
export function update() {
  if (state.puzzle !== drawnPuzzle) draw();
}

function draw() {
  const { game, puzzle } = state;
  drawnPuzzle = puzzle;
  const [boardName, parameters] = game.board.name.split(':');
  const named = boards.find(({ name }) => name === boardName.toLowerCase());
  const options = boards.map(({ name, description }) =>
    html('option', { value: name, title: description }, name[0].toUpperCase() + name.slice(1)),
  );
  board.replaceChildren(...options, ...(named ? [] : [new Option('Your own', '')]));
  board.value = named?.name ?? '';
  byId('size-field').hidden = !named?.parameters;
  byId('size-name').textContent = SIZE_NAMES[named?.parameters ?? ''] ?? 'Size';
  size.value = parameters ?? named?.usual_size ?? '';

  const holes = () => game.holes.map((hole) => new Option(hole.name));
  // Only a link or a new puzzle can name several vacancies.
  const given = game.start.length !== 1 && puzzle.start ? [new Option('Several', puzzle.start)] : [];
  start.replaceChildren(...(named ? [] : [new Option('As drawn', '')]), ...given, ...holes());
  start.value = given.length > 0 || (!named && !puzzle.start) ? (puzzle.start ?? '') : game.start[0];
  const back = game.start.length === 1 || puzzle.finish === 'start' ? [new Option('The vacancy', 'start')] : [];
  finish.replaceChildren(new Option('Any hole', 'any'), ...back, ...holes());
  finish.value = puzzle.finish === 'start' ? 'start' : game.finish;

  const leftOut = game.board.left_out ?? [];
  byId('left-out').textContent = leftOut.map(({ line, text }) => `Left out line ${line}: '${text}'`).join('\n');
}

board.addEventListener('change', () => board.value && state.change({ board: board.value }));
size.addEventListener('change', () => {
  const typed = size.value.replaceAll(' ', ''); // The engine's advice writes the board's name before it.
  state.change({ board: typed.includes(':') ? typed : `${board.value}:${typed}` });
});
start.addEventListener('change', () => state.choose(start.value || undefined));
finish.addEventListener('change', () => {
  const { value } = finish;
  state.whenLoaded(() => state.choose(state.puzzle.start, value));
});
state.addEventListener('refusal', draw); // The bar says what is shown, and not what was asked for.
