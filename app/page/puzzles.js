// Starts that can be solved, on the present board and to the present finish: "New puzzle", and the vacancy that is
// offered under a start that cannot be won.

import { button, input, note, onClick, showBoard } from './dom.js';
import { Job } from './job.js';
import { state } from './state.js';
import { goal } from './words.js';

const pegs = input('puzzle-pegs');
const job = new Job('puzzle-job');
const offerJob = new Job('offer');
/** A small board lowers the number only for as long as it is shown. */
let wantedPegs = pegs.valueAsNumber;
/** @type {import('./types.js').Puzzle | undefined} */
let offeredFor;

/** The puzzle with its finish named, so that another start would not move that. */
const withFixedFinish = () => ({ ...state.puzzle, finish: state.game.finish === 'any' ? undefined : state.game.finish });

export function update() {
  job.clear();
  pegs.max = String(state.game.holes.length - 1);
  if (!Number.isNaN(wantedPegs)) pegs.valueAsNumber = Math.min(wantedPegs, Number(pegs.max));

  const needsOffer = state.view === 'play' && state.game.ruled_out;
  if (!needsOffer) offerJob.clear();
  else if (state.puzzle !== offeredFor) offerVacancy();
  offeredFor = needsOffer ? state.puzzle : undefined;
}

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

pegs.addEventListener('input', () => (wantedPegs = pegs.valueAsNumber));
onClick('new-puzzle', () => state.whenLoaded(makePuzzle));
