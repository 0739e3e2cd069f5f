// Buttons that save figures as files. The figures are the server's own strings, with every digit.

import { button, byId, html } from './dom.js';

/** @typedef {string | number | undefined} Cell */
/** @typedef {Record<string, Cell>} Subject What a file is of. */

/**
 * @param {Subject} subject
 * @param {string} name  It ends the file's name.
 * @param {string | Blob} contents
 */
export function save({ board, start, finish, workload }, name, contents) {
  const words = [board, start, finish, workload].flatMap((word) => (word === undefined ? [] : String(word).slice(0, 24)));
  const href = URL.createObjectURL(new Blob([contents]));
  html('a', { href, download: `${['pegs', ...words].join('-').replace(/[^\w]+/g, '-')}-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Cell} cell */
const quoted = (cell) => (/[",\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell);

/**
 * A name does not say which board was pasted or drawn, so those and frogs also get an ID that Pegs can read.
 * @param {import('./types.js').Game} game
 * @returns {Subject}
 */
export function subjectOf({ board, start, finish, id, kind }) {
  const isNamed = kind === 'pegs' && board.name !== 'diagram';
  return { board: board.name, lattice: board.lattice, start: start.join(), finish, id: isNamed ? undefined : id };
}

/**
 * Fills a card's place for files.
 * @param {string} card
 * @param {Subject} subject  It goes in the file's name, ends each row, and is `about` in the JSON.
 * @param {Cell[][]} rows  The headings come first.
 * @param {object | undefined} json  Without it, there is nothing to save yet.
 * @param {Record<string, () => string>} more  Other files, by their endings.
 */
export function downloads(card, subject, rows, json, more = {}) {
  const about = Object.entries(subject).filter(([name, value]) => value !== undefined && !rows[0].includes(name));
  const lines = rows.map((row, index) => [...row, ...about.map((entry) => entry[index === 0 ? 0 : 1])]);
  const texts = {
    csv: () => lines.map((line) => line.map(quoted).join(',')).join('\n'),
    json: () => JSON.stringify({ ...json, about: subject }, null, 2),
    ...more,
  };
  const buttons = Object.entries(texts).map(([ending, text]) =>
    button(`↓ ${ending.toUpperCase()}`, () => save(subject, `${card}.${ending}`, `${text()}\n`), {
      class: 'quiet',
      'aria-label': `Download ${ending.toUpperCase()}`,
    }),
  );
  byId(`${card}-files`).replaceChildren(...(json ? buttons : []));
}
