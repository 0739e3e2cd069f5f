// Numbers and sentences for people. Counts outgrow doubles, so they stay strings wherever all digits are shown.

/** @import {Game} from './types.js' */

export const grouped = (/** @type {string | number | bigint} */ count) => BigInt(count).toLocaleString('en');

/**
 * @param {string | number | bigint} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${grouped(count)} ${noun}${String(count) === '1' ? '' : 's'}`;

/** @type {(left: string, right: string) => number} For sorting counts. */
export const largestFirst = (left, right) => Number(BigInt(right) - BigInt(left));

/**
 * Short enough for a hole or an axis: "1,550", "30k", "4.1e16".
 * @param {string | number} count
 */
export function rounded(count) {
  const value = Number(count);
  if (value < 1e4) return value.toLocaleString('en');
  if (value >= 1e9) return value.toExponential(1).replace('.0', '').replace('+', '');
  return value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 }).replace('K', 'k');
}

/** @param {number} chance */
export function oneIn(chance) {
  if (chance === 0 || chance === 1) return chance === 0 ? 'Never' : 'Always';
  return `1 in ${(1 / chance).toLocaleString('en', chance > 0.1 ? { maximumFractionDigits: 2 } : { maximumSignificantDigits: 3 })}`;
}

/**
 * For an estimate: "12 billion".
 * @param {number} count
 */
export function inWords(count) {
  if (count >= 1e15) return rounded(count);
  return count.toLocaleString('en', { notation: 'compact', compactDisplay: 'long', maximumSignificantDigits: 2 });
}

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/**
 * The engine's messages are clauses.
 * @param {string} clause
 */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]\s*$/.test(clause) ? '' : '.');
}

/**
 * @param {Game} game
 * @param {number} lostAfter  So many jumps.
 */
export function lossInWords({ kind, jumps, positions }, lostAfter) {
  const [jump, move] = [jumps[lostAfter - 1], positions[lostAfter].moves];
  return `${kind === 'frogs' ? `Move ${move}, ${jump}` : `The jump ${jump}, in move ${move}`}, lost the game.`;
}

/**
 * Sources mix up the two kinds of solution, so every count says which it is.
 * @param {Game} game
 */
export function goal(game) {
  if (game.kind === 'frogs') return 'with the sides swapped';
  return game.finish === 'any' ? 'with the last peg anywhere' : `with the last peg in ${game.finish}`;
}
