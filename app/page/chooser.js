// Chooses the puzzle. The bar above the views has a named board, its size, the vacancy and the finish, and any lines of a
// diagram that were left out. Play has the starts that can be solved, on the present board and to the present finish:
// "New puzzle", and the vacancy that is offered under a start that cannot be won.

import { ask } from './api.js';
import { button, byId, html, input, note, onClick, select, showBoard } from './dom.js';
import { Job } from './job.js';
import { state } from './state.js';
import { goal } from './words.js';

/** @type {Record<string, string>} */
const SIZE_NAMES = { N: 'Holes a side', WxH: 'Columns x rows', 'M,N': 'Frogs, or a row' };

const [board, size, start, finish] = [select('board'), input('size'), select('start'), select('finish')];
/** @type {import('./types.js').NamedBoard[]} */
let boards = [];
const pegs = input('puzzle-pegs');
const job = new Job('puzzle-job');
const offerJob = new Job('offer');
/** A small board lowers the number only for as long as it is shown. */
let wantedPegs = pegs.valueAsNumber;

export async function listBoards() {
  boards = (await ask('boards')).boards;
}

export function update() {
  const { puzzle, game, view, before } = state;
  // A jump leaves the bar alone, since the user may be typing in it or have a menu open.
  if (puzzle !== before.puzzle) drawBar();
  job.clear();
  pegs.max = String(game.holes.length - 1);
  if (!Number.isNaN(wantedPegs)) pegs.valueAsNumber = Math.min(wantedPegs, Number(pegs.max));
  if (view !== 'play' || !game.ruled_out) offerJob.clear();
  else if (puzzle !== before.puzzle || view !== before.view) offerVacancy();
}

function drawBar() {
  const { game, puzzle } = state;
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

/** The puzzle with its finish named, so that another start would not move that. */
const withFixedFinish = () => ({ ...state.puzzle, finish: state.game.finish === 'any' ? undefined : state.game.finish });

async function offerVacancy() {
  const puzzle = withFixedFinish();
  const request = { ...puzzle, pegs: state.game.holes.length - 1 };
  /** @type {{start: string[]} | undefined} */
  const found = await offerJob.run('Looking for a vacancy that can be solved', (ask) => ask('puzzle', request));
  if (found) {
    const start = found.start.join();
    const accept = () => state.change({ ...puzzle, start });
    offerJob.place.append(button(`Start from ${start}, which can be solved`, accept, { class: 'primary' }));
  } else if (offerJob.refusal?.kind === 'input') {
    const text = `No single vacancy was found that can be solved ${goal(state.game)}. Try “New puzzle”, with fewer pegs.`;
    offerJob.place.replaceChildren(note(text));
  }
}

async function makePuzzle() {
  if (!pegs.reportValidity()) return;
  const puzzle = withFixedFinish();
  /** @type {{start: string[]} | undefined} */
  const made = await job.run('Making one', (ask) => ask('puzzle', { ...puzzle, pegs: pegs.valueAsNumber }));
  if (!made) return;
  await state.change({ ...puzzle, start: made.start.join() });
  showBoard();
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
state.addEventListener('refusal', drawBar); // The bar says what is shown, and not what was asked for.
pegs.addEventListener('input', () => (wantedPegs = pegs.valueAsNumber));
onClick('new-puzzle', () => state.whenLoaded(makePuzzle));
