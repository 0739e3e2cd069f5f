// The ways to take a game away: its link, its jumps and its picture. The last two have the whole line, with any
// jumps that lie ahead.

import { byId, enable, html, input, onClick } from './dom.js';
import { save, subjectOf } from './download.js';
import { Job } from './job.js';

/** @import {State} from './state.js' */

const MOST_CANVAS_PX = 16_000;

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

/**
 * @param {State} state
 * @param {string} id  The button's. Its field is shown if the browser withholds the clipboard.
 * @param {() => string} text
 */
function setUpCopying(state, id, text) {
  const label = byId(id).textContent;
  const field = input(`${id}-field`);
  state.onChange(() => {
    byId(id).textContent = label;
    field.hidden = true;
  });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      byId(id).textContent = 'Copied';
    } catch {
      Object.assign(field, { value: text(), hidden: false }).select();
    }
  };
  onClick(id, () => state.whenLoaded(copy));
}

/** @param {State} state */
export function setUpSharing(state) {
  const job = new Job(byId('picture-job'));
  /** @param {string} kind */
  const savePicture = async (kind) => {
    const { puzzle, game } = state;
    const drawn = await job.run('Drawing', (ask) => ask('game', { ...puzzle, jumps: game.jumps, picture: true }));
    if (drawn) save(subjectOf(game), `game.${kind}`, kind === 'png' ? await asPng(drawn.svg) : drawn.svg);
  };
  for (const kind of ['svg', 'png']) onClick(`save-${kind}`, () => state.whenLoaded(() => savePicture(kind)));
  setUpCopying(state, 'copy-link', () => location.href);
  setUpCopying(state, 'copy-jumps', () => state.game.jumps.join(' '));
  state.onChange(() => enable('copy-jumps', state.game.jumps.length > 0));
}
