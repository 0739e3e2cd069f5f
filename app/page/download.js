// Buttons that save figures as files. The figures are the server's own strings, with every digit.

import { button, html } from './dom.js';

/**
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string | number} cell */
const quoted = (cell) => (/[",\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell);

/**
 * @param {string} name  Of the file, without its ending.
 * @param {(string | number)[][]} rows  The headings come first.
 * @param {object} json
 */
export function downloads(name, rows, json) {
  const stem = `pegs-${name.replace(/[^\w]+/g, '-')}`;
  const texts = {
    csv: () => rows.map((row) => row.map(quoted).join(',')).join('\n'),
    json: () => JSON.stringify(json, null, 2),
  };
  return Object.entries(texts).map(([ending, text]) =>
    button(`↓ ${ending.toUpperCase()}`, () => save(`${stem}.${ending}`, `${text()}\n`), {
      class: 'quiet',
      'aria-label': `Download ${ending.toUpperCase()}`,
    }),
  );
}
