// "New puzzle": a start that can be solved, on the present board and to the present finish.

import { byId, input, onClick } from './dom.js';
import { Job } from './job.js';

/** @import {State} from './state.js' */

/** @param {State} state */
export function setUpPuzzles(state) {
  const pegs = input('puzzle-pegs');
  const job = new Job(byId('puzzle-job'));

  state.onChange(() => {
    job.clear();
    pegs.max = String(state.game.holes.length - 1);
    if (pegs.validity.rangeOverflow) pegs.value = pegs.max;
  });
  onClick('new-puzzle', async () => {
    if (!pegs.reportValidity()) return;
    const puzzle = { ...state.puzzle, finish: state.game.finish === 'any' ? undefined : state.game.finish };
    /** @type {{start: string[]} | undefined} */
    const made = await job.run('Making one', (ask) => ask('puzzle', { ...puzzle, pegs: pegs.valueAsNumber }));
    if (made) state.change({ ...puzzle, start: made.start.join() });
  });
}
