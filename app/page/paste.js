// The dialog for a pasted diagram. The engine reads it; its refusals name flags, so the fields do too.

import { byId, dialog, find, onClick } from './dom.js';
import { state } from './state.js';
import { sentence } from './words.js';

const diagram = find('diagram', HTMLTextAreaElement);
const options = find('paste-options', HTMLFormElement);
let wasUsed = false;

/**
 * Closes the dialog if the engine takes the puzzle, and else says why not.
 * @param {string} id  The dialog's.
 * @param {import('./types.js').Puzzle} puzzle
 */
export async function submit(id, puzzle) {
  const refusal = await state.load(puzzle);
  if (refusal) byId(`${id}-problem`).textContent = sentence(refusal.message);
  else dialog(id).close();
  return !refusal;
}

onClick('open-paste', () => {
  byId('paste-problem').textContent = '';
  dialog('paste').showModal();
});
dialog('paste').addEventListener('input', () => (byId('paste-problem').textContent = ''));
onClick('paste-cancel', () => dialog('paste').close());
diagram.addEventListener('input', () => {
  // The lattice and the symbols that one diagram needed could change the meaning of the next.
  if (wasUsed) options.reset();
  wasUsed = false;
});
onClick('paste-use', async () => {
  // A name or a game ID is often copied with the end of its line.
  const board = diagram.value.trim().includes('\n') ? diagram.value : diagram.value.trim();
  const given = [...new FormData(options)].filter(([, value]) => value !== '');
  wasUsed = await submit('paste', { board, ...Object.fromEntries(given) });
});
