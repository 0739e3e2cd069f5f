// The memos' times against the depth of the count, as lines on a logarithmic scale.

import { html, svg } from './dom.js';
import { duration } from './words.js';

/** @import {Experiment} from './types.js' */

const PLOT = { left: 70, top: 10, width: 400, height: 190 };

/** @param {Experiment[]} experiments  One for each depth, each with the same memos. */
export function curves(experiments) {
  const { left, top, width, height } = PLOT;
  const powerOf = (/** @type {number} */ depth, /** @type {number} */ memo) => {
    const seconds = experiments[depth].strategies[memo].search_seconds?.median;
    return seconds ? [Math.log10(seconds)] : [];
  };
  const memos = experiments[0].strategies.map(({ label }) => label);
  const powers = experiments.flatMap((_, depth) => memos.flatMap((_, memo) => powerOf(depth, memo)));
  const low = Math.floor(Math.min(...powers, -1));
  const high = Math.ceil(Math.max(...powers, low + 1));
  const x = (/** @type {number} */ depth) => left + (width * depth) / Math.max(1, experiments.length - 1);
  const y = (/** @type {number} */ power) => top + (height * (high - power)) / (high - low);

  const grid = Array.from({ length: high - low + 1 }, (_, index) => low + index).flatMap((power) => [
    svg('line', { x1: left, x2: left + width, y1: y(power), y2: y(power) }),
    svg('text', { x: left - 6, y: y(power) + 4, 'text-anchor': 'end' }, duration(10 ** power)),
  ]);
  const below = (/** @type {number} */ at, /** @type {number} */ drop, /** @type {string} */ text) =>
    svg('text', { x: at, y: top + height + drop, 'text-anchor': 'middle' }, text);
  const depths = experiments.map(({ depth }, index) => below(x(index), 17, String(depth)));
  const lines = memos.map((_, memo) => {
    const points = experiments.flatMap((_, depth) => powerOf(depth, memo).map((power) => `${x(depth)},${y(power)}`));
    return svg('polyline', { class: `curve curve-${memo}`, points: points.join(' ') });
  });
  const keys = memos.map((label, memo) => {
    const sample = svg('polyline', { class: `curve curve-${memo}`, points: '0,9 30,9' });
    return html('li', {}, svg('svg', { width: 30, height: 18, 'aria-hidden': 'true' }, sample), label);
  });
  const box = `0 0 ${left + width + 12} ${top + height + 42}`;
  const chart = svg('svg', { class: 'chart', viewBox: box, role: 'img', 'aria-label': 'Search time by depth' });
  chart.append(...grid, ...depths, below(left + width / 2, 36, 'Jumps counted'), ...lines);
  return html('figure', { class: 'curves' }, chart, html('ul', { class: 'legend' }, ...keys));
}
