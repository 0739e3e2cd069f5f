// The address holds the view, the puzzle and the jumps played, so a copy of it restores the position.
// They come after the #, which a browser never sends, so a long diagram meets no limit on a request's line.

/** @import {Puzzle} from './types.js' */

const OPTIONS = /** @type {const} */ (['lattice', 'peg', 'empty', 'off', 'start', 'finish']);

/** @param {string} hash */
export function readLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {Puzzle} */
  const puzzle = { board: fields.get('board') ?? 'english' };
  for (const name of OPTIONS) puzzle[name] = fields.get(name) || undefined;
  const jumps = (fields.get('jumps') ?? '').split(',').filter(Boolean);
  return { view: fields.get('view') ?? 'play', puzzle, jumps };
}

/**
 * @param {string} view
 * @param {Puzzle & {jumps: string[]}} request
 */
export function writeLink(view, request) {
  const fields = new URLSearchParams({ board: request.board });
  for (const name of OPTIONS) {
    if (request[name]) fields.set(name, request[name]);
  }
  if (request.jumps.length > 0) fields.set('jumps', request.jumps.join(','));
  if (view !== 'play') fields.set('view', view);
  return `#${fields.toString().replaceAll('%2C', ',').replaceAll('%3A', ':')}`;
}
