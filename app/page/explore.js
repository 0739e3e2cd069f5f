// The Explore view. The counts of every vacancy and of every pair do not depend on the start, so picking a start on
// their maps repeats only the figures of that one.

import { button, byId, input, tally } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { HeatMap } from './heat.js';
import { drawLevels } from './levels.js';
import * as memos from './memos.js';
import { drawPairs } from './pairs.js';
import { Query } from './query.js';
import { state } from './state.js';
import { goal, grouped, oneIn } from './words.js';

/** @import {Counts, Game, Pairs, Solution} from './types.js' */

// Counts of more positions than these take many seconds. The pairs have the least claim to start unasked.
const GAMES = { route: 'count', mostPositions: 1e9 };
const STARTS = { route: 'count', fields: { only: 'solutions' }, mostPositions: 1e9 };
const PAIRS = { route: 'pairs', mostPositions: 2e7 };
const CHANCE = { route: 'count', fields: { only: 'chance' } };
const FEWEST = { route: 'solve', fields: { find: 'shortest' } };

/** @type {Query<Counts>} */
const games = new Query('games-job', 'Counting', GAMES, onGames);
/** @type {Query<Counts>} */
const starts = new Query('starts-job', 'Counting', STARTS, onStarts);
/** @type {Query<Pairs>} */
const pairs = new Query('pairs-job', 'Counting', PAIRS, onPairs);
/** @type {Query<Counts>} */
const chance = new Query('chance-job', 'Finding the chance', CHANCE, continueTotals);
/** @type {Query<Solution>} */
const fewest = new Query('fewest-job', 'Finding the fewest moves', FEWEST, continueTotals);

const startMap = new HeatMap('starts', 'Solutions for each vacancy', (start) => state.choose(start));
const finishMap = new HeatMap('finishes', 'Solutions for each finish');
/** @type {Game | undefined} */
let lastGame;

export function update() {
  const { puzzle, game } = state;
  if (game !== lastGame) holdHeights(JSON.stringify(game.holes) === JSON.stringify(lastGame?.holes));
  lastGame = game;
  for (const query of [games, chance, fewest]) query.setPuzzle(puzzle);
  const everyStart = { ...puzzle, start: 'all', finish: puzzle.finish === 'any' ? undefined : puzzle.finish };
  starts.setPuzzle(game.kind === 'pegs' ? everyStart : undefined);
  pairs.setPuzzle(game.kind === 'pegs' ? { ...everyStart, finish: undefined } : undefined);
  memos.update();
  if (state.view !== 'explore') return;
  starts.begin();
  pairs.begin();
  onGames();
  onStarts();
  onPairs();
}

/**
 * A card that is emptied for a new count would pull up all that lies below it, so it keeps its height until the
 * counts are in.
 * @param {boolean} hold
 */
function holdHeights(hold) {
  const cards = [...byId('explore').querySelectorAll('.card')].filter((card) => card instanceof HTMLElement);
  const heights = cards.map((card) => card.getBoundingClientRect().height);
  cards.forEach((card, index) => (card.style.minHeight = hold && heights[index] > 0 ? `${heights[index]}px` : ''));
}

function releaseHeights() {
  if (!games.pending && !starts.pending && !pairs.pending) holdHeights(false);
}

function startInWords() {
  const { kind, start } = state.game;
  return kind === 'pegs' && start.length === 1 ? `vacancy ${start[0]}` : 'this start';
}

/** @param {Solution} solution */
function fewestMoves({ outcome, moves, moves_at_least: least, best_found: best }) {
  if (outcome === 'solved') return String(moves);
  if (outcome === 'impossible') return 'None';
  return best ? `${least} to ${best.moves}` : 'Not known';
}

/** The figures of the chosen start come one after another. */
function continueTotals() {
  const next = games.answer ? [chance, fewest].find((query) => query.pending) : games;
  if (state.view === 'explore') next?.begin();
  drawTotals();
}

/** Every figure keeps its room while it is awaited, so that the maps below stay where they are. */
function drawTotals() {
  const result = games.answer?.results[0];
  const figures = {
    games: result?.games,
    solutions: result?.solutions,
    positions: result?.positions,
    positions_up_to_symmetry: result?.positions_up_to_symmetry,
    chance: chance.answer?.results[0].chance,
    fewest_moves: fewest.answer?.moves,
  };
  const missing = (/** @type {{pending: boolean}} */ query) => ((result ? query : games).pending ? '…' : 'Not counted');
  const shown = (/** @type {string | undefined} */ count) => (count ? grouped(count) : missing(games));
  byId('totals-title').textContent = `Every game from ${startInWords()}`;
  byId('totals').replaceChildren(
    ...tally([
      ['Games', shown(figures.games)],
      [`Solutions ${goal(state.game)}`, shown(figures.solutions)],
      ['Random play wins', figures.chance === undefined ? missing(chance) : oneIn(figures.chance)],
      ['Positions', shown(figures.positions)],
      ['Up to symmetry', shown(figures.positions_up_to_symmetry)],
      ['Fewest moves', fewest.answer ? fewestMoves(fewest.answer) : missing(fewest)],
    ]),
  );
  const jumps = (fewest.answer?.best_found ?? fewest.answer)?.jumps;
  if (jumps?.length) {
    const open = button('Open in Play', () => state.openInPlay([], jumps), { class: 'quiet' });
    byId('totals').lastElementChild?.lastElementChild?.append(open);
  }
  const json = result && { ...games.answer, results: [{ ...result, ...figures }] };
  downloads('totals', subjectOf(state.game), [Object.keys(figures), Object.values(figures)], json);
}

function onGames() {
  releaseHeights();
  continueTotals();
  const { game } = state;
  const counts = games.answer;
  drawLevels(counts);
  const byFinish = counts?.results[0].solutions_by_finish;
  const need = counts ? '' : ' It needs the count above.';
  byId('finishes-note').textContent = `Where the last peg ends, from ${startInWords()}.${need}`;
  finishMap.show(byFinish, game.finish.split(','));
  const rows = game.holes.map(({ name }) => [name, byFinish?.[name] ?? '0']);
  downloads('finishes', { ...subjectOf(game), finish: undefined }, [['finish', 'solutions'], ...rows], byFinish && counts);
}

function onStarts() {
  releaseHeights();
  const { game, puzzle } = state;
  const counts = starts.answer ?? starts.partial;
  const byStart = counts?.solutions_by_start;
  const returns = puzzle.finish === 'start';
  const ending = returns ? 'with the last peg in that same hole' : goal(game);
  byId('starts-note').textContent = `One hole starts empty; solutions ${ending}.${byStart ? ' Pick a hole.' : ''}`;
  startMap.show(byStart, game.start.length === 1 ? game.start : [], !starts.answer);
  const subject = { ...subjectOf(game), start: undefined, finish: returns ? 'start' : game.finish };
  const rows = game.holes.map(({ name }) => [name, byStart?.[name] ?? '']);
  downloads('starts', subject, [['start', 'solutions'], ...rows], byStart && counts);
}

function onPairs() {
  releaseHeights();
  drawPairs(pairs.answer ?? pairs.partial);
}

input('log-scale').addEventListener('change', () => drawLevels(games.answer));
addEventListener('resize', () => holdHeights(false));
byId('explore').addEventListener('toggle', () => holdHeights(false), { capture: true });
