// The ways to take things away. A game has its link, its jumps and its picture; the last two have the whole line, with
// any jumps that lie ahead. Figures are saved as files, and are the server's own strings, with every digit.

import { button, byId, enable, html, input, onClick } from './dom.js';
import { Job } from './job.js';
import { state } from './state.js';

/** @typedef {string | number | undefined} Cell */
/** @typedef {Record<string, Cell>} Subject What a file is of. */

const MOST_CANVAS_PX = 16_000;

const job = new Job('picture-job');

export function update() {
  for (const what of ['link', 'jumps']) {
    byId(`copy-${what}`).textContent = `Copy ${what}`;
    byId(`copy-${what}-field`).hidden = true;
  }
  enable('copy-jumps', state.game.jumps.length > 0);
}

/**
 * @param {Subject} subject
 * @param {string} name  It ends the file's name.
 * @param {string | Blob} contents
 */
function save({ board, start, finish, workload }, name, contents) {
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

/**
 * @param {string} id  The button's. Its field is shown if the browser withholds the clipboard.
 * @param {string} text
 */
async function copy(id, text) {
  try {
    await navigator.clipboard.writeText(text);
    byId(id).textContent = 'Copied';
  } catch {
    Object.assign(input(`${id}-field`), { value: text, hidden: false }).select();
  }
}

/**
 * At twice the size, so that it prints well.
 * @param {string} svg
 */
async function asPng(svg) {
  const image = html('img', { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(2, MOST_CANVAS_PX / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {string} kind */
async function savePicture(kind) {
  const { puzzle, game } = state;
  const drawn = await job.run('Drawing', (ask) => ask('game', { ...puzzle, jumps: game.jumps, picture: true }));
  if (drawn) save(subjectOf(game), `game.${kind}`, kind === 'png' ? await asPng(drawn.svg) : drawn.svg);
}

for (const kind of ['svg', 'png']) onClick(`save-${kind}`, () => state.whenLoaded(() => savePicture(kind)));
onClick('copy-link', () => state.whenLoaded(() => copy('copy-link', location.href)));
onClick('copy-jumps', () => state.whenLoaded(() => copy('copy-jumps', state.game.jumps.join(' '))));
