// "New puzzle": a start that can be solved, on the present board and to the present finish.

import { byId, input, onClick, showBoard } from './dom.js';
import { Job } from './job.js';

/** @import {State} from './state.js' */

/** @param {State} state */
export function setUpPuzzles(state) {
  const pegs = input('puzzle-pegs');
  const job = new Job(byId('puzzle-job'));

  // A small board lowers the number only for as long as it is shown.
  let wanted = pegs.valueAsNumber;
  pegs.addEventListener('input', () => (wanted = pegs.valueAsNumber));

  state.onChange(() => {
    job.clear();
    pegs.max = String(state.game.holes.length - 1);
    if (!Number.isNaN(wanted)) pegs.valueAsNumber = Math.min(wanted, Number(pegs.max));
  });
  const make = async () => {
    if (!pegs.reportValidity()) return;
    const puzzle = state.fixedPuzzle;
    /** @type {{start: string[]} | undefined} */
    const made = await job.run('Making one', (ask) => ask('puzzle', { ...puzzle, pegs: pegs.valueAsNumber }));
    if (!made) return;
    await state.change({ ...puzzle, start: made.start.join() });
    showBoard();
  };
  onClick('new-puzzle', () => state.whenLoaded(make));
}
