// The Explore view. The counts of every vacancy and of every pair do not depend on the start, so picking a start on
// their maps repeats only the figures of that one.

import { byId, html, input, tally } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { HeatMap } from './heat.js';
import { Kept } from './kept.js';
import { levelCharts, levelRows, levelTable } from './levels.js';
import { MemoPanel } from './memos.js';
import { pairMatrix, pairRows } from './pairs.js';
import { goal, grouped, oneIn } from './words.js';

/** @import {State} from './state.js' */
/** @import {Counts, Pairs, Solution} from './types.js' */

// Counts of more positions than these take many seconds. The pairs have the least claim to start unasked.
const MOST_POSITIONS = 2e9;
const MOST_FOR_PAIRS = 2e7;

/** @param {Solution} solution */
function fewestMoves({ outcome, moves, moves_at_least: least, best_found: best }) {
  if (outcome === 'solved') return String(moves);
  if (outcome === 'impossible') return 'None';
  return best ? `${least} to ${best.moves}` : 'Not known';
}

export class Explore {
  #state;
  #memos;
  #startMap;
  #finishMap = new HeatMap(byId('finishes'), 'Solutions for each finish');
  /** @type {Kept<Counts>} */
  #totals = new Kept('totals-job', 'Counting', () => this.#goOn());
  /** @type {Kept<Counts>} */
  #chance = new Kept('totals-job', 'Finding the chance', () => this.#goOn());
  /** @type {Kept<Solution>} */
  #fewest = new Kept('totals-job', 'Finding the fewest moves', () => this.#goOn());
  /** @type {Kept<Counts>} */
  #starts = new Kept('starts-job', 'Counting', () => this.#drawStarts());
  /** @type {Kept<Pairs>} */
  #pairs = new Kept('pairs-job', 'Counting', () => this.#drawPairs());

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#memos = new MemoPanel(state);
    this.#startMap = new HeatMap(byId('starts'), 'Solutions for each vacancy', (start) => state.choose(start));
    input('log-scale').addEventListener('change', () => this.#drawLevels());
    state.onChange(() => this.#dropStale());
  }

  update() {
    this.#starts.begin();
    this.#pairs.begin();
    this.#goOn();
    this.#drawLevels();
    this.#drawFinishes();
    this.#drawStarts();
    this.#drawPairs();
  }

  leave() {
    this.#memos.leave();
  }

  #dropStale() {
    const { puzzle, game } = this.#state;
    const ofPegs = (/** @type {import('./kept.js').Question} */ question) => (game.kind === 'pegs' ? question : undefined);
    if (this.#totals.keepOnlyFor({ route: 'count', puzzle, mostPositions: MOST_POSITIONS })) this.#memos.clear();
    this.#chance.keepOnlyFor({ route: 'count', puzzle, fields: { only: 'chance' } });
    this.#fewest.keepOnlyFor({ route: 'solve', puzzle, fields: { find: 'shortest' } });
    const every = { ...puzzle, start: 'all', finish: puzzle.finish === 'any' ? undefined : puzzle.finish };
    this.#starts.keepOnlyFor(
      ofPegs({ route: 'count', puzzle: every, fields: { only: 'solutions' }, mostPositions: MOST_POSITIONS }),
    );
    this.#pairs.keepOnlyFor(ofPegs({ route: 'pairs', puzzle: { ...every, finish: undefined }, mostPositions: MOST_FOR_PAIRS }));
  }

  /** The figures of the chosen start come one after another. */
  #goOn() {
    const isNew = this.#totals.answer && byId('levels-card').hidden;
    if (!byId('explore').hidden) [this.#totals, this.#chance, this.#fewest].find((kept) => !kept.answer)?.begin();
    this.#drawTotals();
    if (!isNew) return;
    this.#drawLevels();
    this.#drawFinishes();
  }

  get #from() {
    const { kind, start } = this.#state.game;
    return kind === 'pegs' && start.length === 1 ? `vacancy ${start[0]}` : 'this start';
  }

  /** Every figure keeps its room while it is awaited, so that the maps below stay where they are. */
  #drawTotals() {
    const { game } = this.#state;
    const result = this.#totals.answer?.results[0];
    const chance = this.#chance.answer?.results[0].chance;
    const fewest = this.#fewest.answer;
    const shown = (/** @type {string | undefined} */ count) => (count ? grouped(count) : '…');
    byId('totals-title').textContent = `Every game from ${this.#from}`;
    byId('totals').replaceChildren(
      ...tally([
        ['Games', shown(result?.games)],
        [`Solutions ${goal(game)}`, shown(result?.solutions)],
        ['Random play wins', chance === undefined ? '…' : oneIn(chance)],
        ['Positions', shown(result?.positions)],
        ['Up to symmetry', shown(result?.positions_up_to_symmetry)],
        ['Fewest moves', fewest ? fewestMoves(fewest) : '…'],
      ]),
    );
    const figures = {
      games: result?.games,
      solutions: result?.solutions,
      positions: result?.positions,
      positions_up_to_symmetry: result?.positions_up_to_symmetry,
      chance,
      fewest_moves: fewest?.moves,
    };
    const json = result && { ...this.#totals.answer, results: [{ ...result, ...figures }] };
    downloads('totals', subjectOf(game), [Object.keys(figures), Object.values(figures)], json);
  }

  #drawLevels() {
    const counts = this.#totals.answer;
    byId('levels-card').hidden = !counts;
    if (!counts) return;
    const [{ levels }] = counts.results;
    byId('levels').replaceChildren(...levelCharts(levels, input('log-scale').checked));
    byId('level-digits').replaceChildren(levelTable(levels));
    downloads('levels', subjectOf(this.#state.game), levelRows(levels), counts);
  }

  /**
   * @param {string} heading
   * @param {Record<string, string> | undefined} byHole
   */
  #holeRows(heading, byHole) {
    return [[heading, 'solutions'], ...this.#state.game.holes.map(({ name }) => [name, byHole?.[name] ?? '0'])];
  }

  #drawFinishes() {
    const { game } = this.#state;
    const counts = this.#totals.answer;
    const byFinish = counts?.results[0].solutions_by_finish;
    byId('finishes-note').textContent = `Where the last peg ends, from ${this.#from}.${counts ? '' : ' It needs the count above.'}`;
    if (byFinish) this.#finishMap.show(game, byFinish, game.finish.split(','));
    else this.#finishMap.clear();
    downloads('finishes', { ...subjectOf(game), finish: undefined }, this.#holeRows('finish', byFinish), byFinish && counts);
  }

  #drawStarts() {
    const { game, puzzle } = this.#state;
    const counts = this.#starts.answer;
    const byStart = counts?.solutions_by_start;
    const returns = puzzle.finish === 'start';
    const ending = returns ? 'with the last peg in that same hole' : goal(game);
    byId('starts-note').textContent = `One hole starts empty; solutions ${ending}.${byStart ? ' Pick a hole.' : ''}`;
    if (byStart) this.#startMap.show(game, byStart, game.start.length === 1 ? game.start : []);
    else this.#startMap.clear();
    const subject = { ...subjectOf(game), start: undefined, finish: returns ? 'start' : game.finish };
    downloads('starts', subject, this.#holeRows('start', byStart), counts);
  }

  #drawPairs() {
    const state = this.#state;
    const answer = this.#pairs.answer;
    const pairs = answer?.pairs ?? {};
    const matrix = () =>
      Object.keys(pairs).length === 0
        ? html('p', {}, 'No pair has a solution.')
        : pairMatrix(state.game, pairs, (start, finish) => state.choose(start, finish));
    const hadFocus = byId('pairs').contains(document.activeElement);
    byId('pairs').replaceChildren(...(answer ? [matrix()] : []));
    const chosen = byId('pairs').querySelector('[aria-current=true]');
    if (hadFocus && chosen instanceof HTMLElement) chosen.focus({ preventScroll: true });
    downloads('pairs', { ...subjectOf(state.game), start: undefined, finish: undefined }, pairRows(pairs), answer);
  }
}
