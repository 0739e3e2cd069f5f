// The two dialogs for a board of the user's own.
//
// A pasted diagram is read by the engine. Its refusals name flags, so the fields do too.
//
// A drawing is made by clicking. It starts from the present position, and is kept until it is used, even through a
// reload. Every change can be undone. The engine gets it as a game ID, the one form of diagram that can never be ambiguous.

import { BoardView } from './board.js';
import { byId, enable, find, onClick, select } from './dom.js';
import { state } from './state.js';

const LEAST_SIDE = 9;
const MOST_SIDE = 20;

/** @type {Record<string, {next: string, symbol: string, classes: string, words: string}>} */
const PLACES = {
  O: { next: 'P', symbol: '.', classes: 'pickable absent', words: 'nothing' },
  P: { next: 'H', symbol: 'x', classes: 'pickable', words: 'peg' },
  H: { next: 'O', symbol: '.', classes: 'pickable', words: 'empty hole' },
};

const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);

const diagram = find('diagram', HTMLTextAreaElement);
const options = find('paste-options', HTMLFormElement);
let wasUsed = false;

onClick('open-paste', () => dialog('paste').showModal());
for (const type of ['input', 'close']) dialog('paste').addEventListener(type, () => (byId('paste-problem').textContent = ''));
diagram.addEventListener('input', () => {
  // The lattice and the symbols that one diagram needed could change the meaning of the next.
  if (wasUsed) options.reset();
  wasUsed = false;
});
onClick('paste-use', async () => {
  // A name or a game ID is often copied with the end of its line.
  const board = diagram.value.trim().includes('\n') ? diagram.value : diagram.value.trim();
  const given = [...new FormData(options)].filter(([, value]) => value !== '');
  wasUsed = await state.change({ board, ...Object.fromEntries(given) });
  if (wasUsed) dialog('paste').close();
});

const lattice = select('draw-lattice');
/** @type {string[]} A game ID's letter for each place of the square canvas. */
let places = [];
let side = 0;
/** @type {string[]} Each version of the drawing, up to the present one. */
const versions = [];

// Triangular rows lean left, so their columns are shifted to keep the canvas upright.
const shift = (/** @type {number} */ row) => (lattice.value === 'triangular' ? Math.floor(row / 2) : 0);
const cells = () =>
  places.map((_, index) => {
    const row = Math.floor(index / side);
    return { name: `row ${row + 1}, place ${(index % side) + 1}`, row, column: (index % side) + shift(row) };
  });

const board = new BoardView(byId('draw-board'), 'The drawing', (_, index) => {
  places[index] = PLACES[places[index]].next;
  draw(true);
});

/** @param {boolean} byHand  Only such a drawing is worth keeping. */
function draw(byHand) {
  const version = `${lattice.value} ${places.join('')}`;
  if (byHand) localStorage.setItem('drawing', version);
  else localStorage.removeItem('drawing');
  if (versions.at(-1) !== version) versions.push(version);
  enable('draw-undo', versions.length > 1);
  byId('draw-problem').textContent = '';
  const layout = { holes: cells(), board: { lattice: lattice.value === 'triangular' ? 'triangular' : 'square' } };
  board.draw(layout, places.map((place) => PLACES[place].symbol).join(''), (_, index) => PLACES[places[index]]);
}

/** @param {string} version */
function restore(version) {
  const [name, letters] = version.split(' ');
  lattice.value = name;
  places = [...letters];
  side = Math.sqrt(places.length);
  draw(true);
}

function takePosition() {
  const { game, now } = state;
  lattice.value = game.board.lattice;
  const rows = game.holes[game.holes.length - 1].row + 1;
  const across = game.holes.map((hole) => hole.column - shift(hole.row));
  const columns = Math.max(...across) - Math.min(...across) + 1;
  const fits = game.kind === 'pegs' && Math.max(rows, columns) + 2 <= MOST_SIDE;
  side = fits ? Math.max(LEAST_SIDE, rows + 2, columns + 2) : LEAST_SIDE;
  places = Array(side * side).fill('O');
  // An odd number of rows above a triangular board would change which rows are shifted.
  const spare = Math.floor((side - rows) / 2);
  const top = lattice.value === 'triangular' ? spare - (spare % 2) : spare;
  const left = Math.floor((side - columns) / 2) - Math.min(...across);
  game.holes.forEach((hole, index) => {
    if (fits) places[(top + hole.row) * side + left + across[index]] = now.position[index] === 'x' ? 'P' : 'H';
  });
  draw(false);
}

function gameId() {
  const width = side + shift(side - 1);
  const letters = Array(width * side).fill('O');
  cells().forEach((cell, index) => (letters[cell.row * width + cell.column] = places[index]));
  return `${width}x${side}:${letters.join('')}`;
}

lattice.addEventListener('change', () => draw(true));
onClick('open-draw', () => {
  const unused = localStorage.getItem('drawing');
  if (unused) restore(unused);
  else takePosition();
  dialog('draw').showModal();
});
onClick('draw-clear', () => {
  places.fill('O');
  draw(false);
});
onClick('draw-undo', () => {
  versions.pop();
  restore(versions[versions.length - 1]);
});
onClick('draw-replace', takePosition);
onClick('draw-use', async () => {
  if (!(await state.change({ board: gameId(), lattice: lattice.value }))) return;
  localStorage.removeItem('drawing');
  dialog('draw').close();
});
