// The Watch view: the plain search without a memo and with one, side by side. Both take one event a step, so
// the one with the memo is seen to pull ahead.

import { byId, enable, onClick, select } from './dom.js';
import { Job } from './job.js';
import { SearchPanel } from './panel.js';
import { Search } from './search.js';
import { same, state } from './state.js';

// Above this many steps a second, a peg's flight would outlast its step.
const FASTEST_ANIMATED = 4;
const TITLES = { none: 'Without a memo', hash: 'With a memo' };

const job = new Job('watch-job');
/** @type {SearchPanel[]} */
let panels = [];
let searchedRequest = {};
/** @type {object | undefined} Stands for the run of `play` that may go on. */
let playing;
/** @type {(() => Promise<unknown>)[]} The running step, and those that were asked for while it waits. */
let steps = [];

const searches = () => panels.map(({ search }) => search);
const isOver = () => searches().every((search) => search.end.outcome);

function wantedRequest() {
  const { request, game } = state;
  const order = game.kind === 'frogs' ? 'reading' : select('order').value;
  return { ...request, jumps: select('from').value === 'here' ? request.jumps : [], order };
}

export function update() {
  byId('from-field').hidden = state.played === 0;
  if (state.view !== 'watch') stop();
  else if (same(wantedRequest(), searchedRequest)) draw(false);
  else reset();
}

function reset() {
  stop();
  const request = wantedRequest();
  searchedRequest = request;
  const start = state.game.positions[request.jumps.length];
  panels = Object.entries(TITLES).map(([memo, title]) => new SearchPanel(new Search({ ...request, memo }, start), title));
  byId('searches').replaceChildren(...panels.map(({ card }) => card));
  draw(false);
}

/** @param {boolean} slow */
function draw(slow) {
  for (const panel of panels) panel.draw(slow);
  for (const id of ['watch-play', 'watch-step', 'watch-skip']) enable(id, !isOver());
  enable('watch-back', searches().some((search) => search.shown > 0));
}

function pause() {
  playing = undefined;
  byId('watch-play').textContent = 'Play';
}

function stop() {
  pause();
  job.clear();
  steps.length = 0;
  steps = [];
}

/** @param {() => Promise<unknown>} step */
async function inTurn(step) {
  if (steps.length === 0) stop();
  const queue = steps;
  if (queue.push(step) > 1) return;
  for (; queue.length > 0; queue.shift()) await queue[0]();
}

/**
 * False if the events could not be had.
 * @param {number} events
 * @param {boolean} slow
 */
async function advance(events, slow) {
  if (searches().some((search) => search.ready === 0)) {
    const refill = job.run('Searching', (ask) => Promise.all(searches().map((search) => search.refill(ask))));
    if (!(await refill)) return false;
  }
  const together = Math.min(events, ...searches().map((search) => search.ready));
  for (const search of searches()) search.advance(together);
  draw(slow);
  return true;
}

async function play() {
  stop();
  const run = (playing = {});
  byId('watch-play').textContent = 'Pause';
  let owed = 1;
  let then = performance.now();
  while (playing === run && !isOver()) {
    const speed = Number(select('speed').value);
    const events = Math.floor(owed);
    if (events > 0 && !(await advance(events, speed <= FASTEST_ANIMATED))) break;
    const now = await new Promise(requestAnimationFrame);
    // Time spent in a hidden tab, or waiting for the server, is not made up.
    owed += (speed * Math.max(0, Math.min(now - then, 100))) / 1000 - events;
    then = now;
  }
  if (playing === run) pause();
}

/** A search that ended earlier waits until the other is back there too. */
async function stepBack() {
  const latest = Math.max(...searches().map((search) => search.shown));
  const ahead = searches().filter((search) => search.shown === latest && latest > 0);
  await job.run('Going back', (ask) => Promise.all(ahead.map((search) => search.stepBack(ask))));
  draw(false);
}

function skip() {
  stop();
  job.run('Searching to the end', (ask) => Promise.all(searches().map((search) => search.finish(ask).then(() => draw(false)))));
}

byId('searches').addEventListener('pick', () => playing && stop());
onClick('watch-play', () => (playing ? stop() : play()));
onClick('watch-step', () => inTurn(() => advance(1, true)));
onClick('watch-back', () => inTurn(stepBack));
onClick('watch-skip', skip);
onClick('watch-reset', reset);
for (const id of ['order', 'from']) select(id).addEventListener('change', update);
addEventListener('resize', () => state.view === 'watch' && draw(false));
