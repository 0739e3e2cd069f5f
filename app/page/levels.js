// The counts by level: two bar charts, and a table with every digit.

import { byId, html, input, svg, table } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { state } from './state.js';
import { grouped, rounded } from './words.js';

/** @import {Counts, Level} from './types.js' */

const PLOT = { left: 62, top: 10, width: 420, height: 190 };

/** @type {[keyof Level, string][]} */
const FIGURES = [
  ['positions', 'Positions'],
  ['positions_up_to_symmetry', 'Up to symmetry'],
  ['sequences', 'Sequences'],
  ['end_positions', 'End positions'],
  ['games_ended', 'Games ended'],
];

/**
 * The least of 1, 2, 5, 10, 20, … that is at least `value`.
 * @param {number} value
 */
function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/**
 * @param {number} most
 * @param {boolean} logarithmic
 */
function scaleTo(most, logarithmic) {
  const top = logarithmic ? Math.log10(most) : most;
  const step = roundStep(top / 5);
  const steps = Math.max(1, Math.ceil(top / step));
  const marks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  if (!logarithmic) return { ticks: marks, fraction: (/** @type {number} */ count) => count / (steps * step) };
  // The axis starts below 1, so that a count of 1 has a bar and a count of 0 has none.
  const floor = step / 3;
  return {
    ticks: marks.map((power) => 10 ** power),
    fraction: (/** @type {number} */ count) => (count === 0 ? 0 : (Math.log10(count) + floor) / (steps * step + floor)),
  };
}

/**
 * @param {string} title
 * @param {string} unit  What a level is one more of.
 * @param {string[]} counts
 */
function chart(title, unit, counts) {
  const { left, top, width, height } = PLOT;
  const { ticks, fraction } = scaleTo(Math.max(1, ...counts.map(Number)), input('log-scale').checked);
  const y = (/** @type {number} */ count) => top + height * (1 - fraction(count));
  const pitch = width / counts.length;
  const every = roundStep(counts.length / 10);

  const grid = ticks.flatMap((tick) => [
    svg('line', { x1: left, x2: left + width, y1: y(tick), y2: y(tick) }),
    svg('text', { x: left - 6, y: y(tick) + 4, 'text-anchor': 'end' }, rounded(tick)),
  ]);
  const bars = counts.map((count, level) => {
    const x = left + pitch * level;
    const tall = count === '0' ? 0 : Math.max(1, height * fraction(Number(count)));
    const label = svg('text', { x: x + pitch / 2, y: top + height + 17, 'text-anchor': 'middle' }, String(level));
    return svg(
      'g',
      {},
      svg('title', {}, `Level ${level}: ${grouped(count)}`),
      svg('rect', { class: 'column', x, y: top, width: pitch, height }),
      svg('rect', { class: 'bar', x: x + 0.1 * pitch, y: top + height - tall, width: 0.8 * pitch, height: tall }),
      level % every === 0 ? label : '',
    );
  });
  const axis = svg('text', { x: left + width / 2, y: top + height + 36, 'text-anchor': 'middle' }, `${unit} from the start`);
  const box = `0 0 ${left + width + 6} ${top + height + 42}`;
  const figure = svg('svg', { class: 'chart', viewBox: box, role: 'img', 'aria-label': `${title} by level` });
  figure.append(...grid, ...bars, axis);
  return html('figure', {}, html('h3', {}, title), figure);
}

/** @param {Counts | undefined} counts */
export function drawLevels(counts) {
  const levels = counts?.results[0].levels ?? [];
  const unit = state.game.kind === 'frogs' ? 'Moves' : 'Jumps';
  const names = FIGURES.map(([name]) => name);
  const rows = levels.map((level, index) => [index, ...names.map((name) => level[name])]);
  downloads('levels', subjectOf(state.game), [['level', ...names], ...rows], counts);
  byId('levels-card').hidden = !counts && !byId('levels-card').style.minHeight;
  byId('levels').hidden = byId('level-digits').hidden = !counts;
  if (!counts) return;
  byId('levels').replaceChildren(
    chart('Positions', unit, levels.map((level) => level.positions)),
    chart('Games ended', unit, levels.map((level) => level.games_ended)),
  );
  const headings = [unit, ...FIGURES.map(([, heading]) => heading)];
  byId('level-digits').replaceChildren(table(headings, rows.map((row) => row.map(grouped))));
}
