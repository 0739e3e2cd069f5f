// The Explore view. The counts of every vacancy and of every pair do not depend on the start, so picking a start on
// their maps repeats only the figures of that one.

import { drawLevels, drawMap, drawPairs } from './charts.js';
import { button, byId, input, onClick, scrolling, select, tally } from './dom.js';
import { Job } from './job.js';
import { Query } from './query.js';
import { downloads, subjectOf } from './share.js';
import { state } from './state.js';
import { goal, grouped, oneIn } from './words.js';

/** @import {Counts, Pairs, Solution} from './types.js' */

const DEEPEST_CURVE = 11;

// Counts of more positions than these take many seconds. The pairs have the least claim to start unasked.
const GAMES = { title: 'Counting', route: 'count', mostPositions: 1e9 };
const STARTS = { title: 'Counting', route: 'count', fields: { only: 'solutions' }, mostPositions: 1e9 };
const PAIRS = { title: 'Counting', route: 'pairs', mostPositions: 2e7 };
const CHANCE = { title: 'Finding the chance', route: 'count', fields: { only: 'chance' } };
const FEWEST = { title: 'Finding the fewest moves', route: 'solve', fields: { find: 'shortest' } };

/** @type {Query<Counts>} */
const games = new Query('games-job', GAMES, onGames);
/** @type {Query<Counts>} */
const starts = new Query('starts-job', STARTS, onStarts);
/** @type {Query<Pairs>} */
const pairs = new Query('pairs-job', PAIRS, onPairs);
/** @type {Query<Counts>} */
const chance = new Query('chance-job', CHANCE, continueTotals);
/** @type {Query<Solution>} */
const fewest = new Query('fewest-job', FEWEST, continueTotals);
const comparison = new Job('memos-job');

export function update() {
  const { puzzle, game, before } = state;
  if (game !== before.game) holdHeights(JSON.stringify(game.holes) === JSON.stringify(before.game?.holes));
  for (const query of [games, chance, fewest]) query.setPuzzle(puzzle);
  const everyStart = { ...puzzle, start: 'all', finish: puzzle.finish === 'any' ? undefined : puzzle.finish };
  starts.setPuzzle(game.kind === 'pegs' ? everyStart : undefined);
  pairs.setPuzzle(game.kind === 'pegs' ? { ...everyStart, finish: undefined } : undefined);
  if (puzzle !== before.puzzle) clearComparison();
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
  const jumps = (fewest.answer?.best_found ?? fewest.answer)?.jumps;
  const open = jumps?.length ? button('Open in Play', () => state.openInPlay([], jumps), { class: 'quiet' }) : '';
  byId('totals-title').textContent = `Every game from ${startInWords()}`;
  byId('totals').replaceChildren(
    ...tally([
      ['Games', shown(figures.games)],
      [`Solutions ${goal(state.game)}`, shown(figures.solutions)],
      ['Random play wins', figures.chance === undefined ? missing(chance) : oneIn(figures.chance)],
      ['Positions', shown(figures.positions)],
      ['Up to symmetry', shown(figures.positions_up_to_symmetry)],
      ['Fewest moves', fewest.answer ? fewestMoves(fewest.answer) : missing(fewest), open],
    ]),
  );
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
  drawMap('finishes', byFinish, game.finish.split(','));
  const rows = game.holes.map(({ name }) => [name, byFinish?.[name] ?? '0']);
  downloads('finishes', { ...subjectOf(game), finish: undefined }, [['finish', 'solutions'], ...rows], byFinish && counts);
}

function onStarts() {
  releaseHeights();
  const { game, puzzle } = state;
  const counts = starts.answer;
  const byStart = counts?.solutions_by_start;
  const returns = puzzle.finish === 'start';
  const ending = returns ? 'with the last peg in that same hole' : goal(game);
  byId('starts-note').textContent = `One hole starts empty; solutions ${ending}.${byStart ? ' Pick a hole.' : ''}`;
  drawMap('starts', byStart, game.start.length === 1 ? game.start : [], counts?.unfinished !== undefined);
  const subject = { ...subjectOf(game), start: undefined, finish: returns ? 'start' : game.finish };
  const rows = game.holes.map(({ name }) => [name, byStart?.[name] ?? '']);
  downloads('starts', subject, [['start', 'solutions'], ...rows], byStart && counts);
}

function onPairs() {
  releaseHeights();
  drawPairs(pairs.answer);
}

function clearComparison() {
  comparison.clear();
  byId('memos').replaceChildren();
  byId('memos-files').replaceChildren();
}

/**
 * The program has escaped the user's text. The report's styles lie outside its main part, and the page has its own.
 * @param {string} report
 */
function mainPart(report) {
  const markup = report.slice(report.indexOf('<main>'), report.indexOf('</main>'));
  const main = new DOMParser().parseFromString(markup, 'text/html').body.children[0];
  for (const wide of main.querySelectorAll('.wide')) wide.replaceWith(scrolling(wide.children[0]));
  return [...main.children];
}

/**
 * The memo comparison, as the program's own report draws it. It keeps the cores busy for some seconds, so it
 * runs only when asked. It goes on while another view is shown.
 */
async function compareMemos() {
  clearComparison();
  const { puzzle, game } = state;
  const depth = Math.max(1, Math.min(DEEPEST_CURVE, (game.positions[0].pegs ?? Infinity) - 2));
  const request = { ...puzzle, workload: select('workload').value, depth, report: true };
  /** @type {{html: string, rows: string[][]} | undefined} */
  const answer = await comparison.run('Comparing', (ask) => ask('profile', request));
  if (!answer) return;
  const { html: report, rows, ...profile } = answer;
  byId('memos').append(...mainPart(report));
  downloads('memos', { ...subjectOf(game), workload: rows[1][0] }, rows, profile, { html: () => report });
}

onClick('compare', compareMemos);
input('log-scale').addEventListener('change', () => drawLevels(games.answer));
addEventListener('resize', () => holdHeights(false));
byId('explore').addEventListener('toggle', () => holdHeights(false), { capture: true });
