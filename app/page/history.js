// Keeps the state in the browser's history. Work that is about to be replaced gets an entry of its own, so it is
// one Back away. An entry's own data has the jumps that were undone.
//
// The address holds the view, the puzzle and the jumps played, so a copy of it restores the position.
// They come after the #, which a browser never sends, so a long diagram meets no limit on a request's line.

import { ask, caught, Refusal } from './api.js';
import { same, state, VIEWS } from './state.js';

/** @import {Game, Puzzle} from './types.js' */

const OPTIONS = /** @type {const} */ (['lattice', 'peg', 'empty', 'off', 'start', 'finish']);

/** @type {{puzzle: Puzzle, game: Game} | undefined} What the present entry holds, if a record may replace it. */
let recorded;
/** What a damaged address was read as. It stays as it is, to be mended, until the user goes on. */
let salvaged = '';

function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {Puzzle} */
  const puzzle = { board: fields.get('board') ?? 'english' };
  for (const name of OPTIONS) puzzle[name] = fields.get(name) || undefined;
  const jumps = (fields.get('jumps') ?? '').split(',').filter(Boolean);
  return { view: VIEWS.find((view) => view === fields.get('view')) ?? 'play', puzzle, jumps };
}

/** @param {Puzzle & {jumps: string[]}} request */
function writeLink(request) {
  const fields = new URLSearchParams({ board: request.board });
  for (const name of OPTIONS) {
    if (request[name]) fields.set(name, request[name]);
  }
  if (request.jumps.length > 0) fields.set('jumps', request.jumps.join(','));
  if (state.view !== 'play') fields.set('view', state.view);
  return `#${fields.toString().replaceAll('%2C', ',').replaceAll('%3A', ':')}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string[]} jumps
 * @returns {Promise<Game | Refusal>}
 */
async function check(puzzle, jumps) {
  const game = await caught(ask('game', { ...puzzle, jumps }));
  if (game instanceof Refusal && game.kind === 'gone') throw game;
  return game;
}

/** As much of the present entry as is sound, and what is wrong with the rest. */
async function readEntry() {
  const { view, puzzle: whole, jumps } = readLink();
  const first = await check(whole, [...jumps, ...(history.state?.undone ?? [])]);
  if (!(first instanceof Refusal)) return { view, puzzle: whole, game: first, played: jumps.length, damage: '' };

  const noFinish = { ...whole, finish: undefined };
  for (const puzzle of [whole, noFinish, { ...noFinish, start: undefined }, { board: 'english' }]) {
    let game = await check(puzzle, []);
    if (game instanceof Refusal) continue;
    for (const jump of puzzle === whole || puzzle === noFinish ? jumps : []) {
      /** @type {Game | Refusal} */
      const longer = await check(puzzle, [...game.jumps, jump]);
      if (longer instanceof Refusal) break;
      game = longer;
    }
    const played = game.jumps.length;
    const kept = puzzle === whole ? ` The board is kept, with the jumps before jump ${played + 1}.` : '';
    return { view, puzzle, game, played, damage: `This link is broken: ${first.message.replace(/[.?]?$/, '.')}${kept}` };
  }
  throw first;
}

/** Sets the state from the present entry, and says what is wrong with that. Throws a Refusal if the server is gone. */
export async function restore() {
  const { hash } = location;
  recorded = undefined;
  const { view, puzzle, game, played, damage } = await readEntry();
  if (hash !== location.hash) return '';
  state.view = view;
  recorded = damage ? undefined : { puzzle, game };
  salvaged = damage && writeLink({ ...puzzle, jumps: game.jumps });
  state.take(puzzle, game, played);
  return damage;
}

/** Replaces the present entry if the state continues its line of jumps, and else adds one. */
export function record() {
  const { puzzle, request, game, played } = state;
  const link = writeLink(request);
  if (link === salvaged) return;
  const continues = recorded && same(puzzle, recorded.puzzle) && recorded.game.jumps.every((jump, at) => jump === game.jumps[at]);
  history[continues ? 'replaceState' : 'pushState']({ undone: game.jumps.slice(played) }, '', link);
  recorded = { puzzle, game };
  salvaged = '';
}
