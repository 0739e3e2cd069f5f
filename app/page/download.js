// Buttons that save figures as files. The figures are the server's own strings, with every digit.

import { button, byId, html } from './dom.js';

/** @typedef {string | number | undefined} Cell */

/**
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Cell} cell */
const quoted = (cell) => (/[",\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell);

/** @param {import('./types.js').Game} game */
export function subjectOf({ board, start, finish }) {
  return { board: board.name, lattice: board.lattice, start: start.join(), finish };
}

/**
 * Fills a card's place for files.
 * @param {string} card
 * @param {Record<string, Cell>} subject  What the figures are of. It goes in the file's name, and ends each row.
 * @param {Cell[][]} rows  The headings come first.
 * @param {object | undefined} json  Without it, there is nothing to save yet.
 */
export function downloads(card, subject, rows, json) {
  const about = Object.entries(subject).filter(([, value]) => value !== undefined);
  const words = about.filter(([name]) => name !== 'lattice').map(([, value]) => String(value).slice(0, 24));
  const stem = ['pegs', ...words, card].join('-').replace(/[^\w]+/g, '-');
  const lines = rows.map((row, index) => [...row, ...about.map((entry) => entry[index === 0 ? 0 : 1])]);
  const texts = {
    csv: () => lines.map((line) => line.map(quoted).join(',')).join('\n'),
    json: () => JSON.stringify(json, null, 2),
  };
  const buttons = Object.entries(texts).map(([ending, text]) =>
    button(`↓ ${ending.toUpperCase()}`, () => save(`${stem}.${ending}`, `${text()}\n`), {
      class: 'quiet',
      'aria-label': `Download ${ending.toUpperCase()}`,
    }),
  );
  byId(`${card}-files`).replaceChildren(...(json ? buttons : []));
}
