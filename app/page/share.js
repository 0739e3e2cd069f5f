// The ways to take a game away: its link, its jumps and its picture. The last two have the whole line, with any
// jumps that lie ahead.

import { byId, enable, html, input, onClick } from './dom.js';
import { save, subjectOf } from './download.js';
import { Job } from './job.js';
import { state } from './state.js';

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
