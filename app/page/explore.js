// The Explore view. The counts of every vacancy and of every pair do not depend on the start, so picking a start on
// their maps repeats only the figures of that one.

import { button, byId, input, tally } from './dom.js';
import { downloads, subjectOf } from './download.js';
import { HeatMap } from './heat.js';
import { Kept } from './kept.js';
import { levelCharts, levelRows, levelTable } from './levels.js';
import { MemoPanel } from './memos.js';
import { PairMatrix, pairRows } from './pairs.js';
import { goal, grouped, oneIn } from './words.js';

/** @import {State} from './state.js' */
/** @import {Counts, Pairs, Solution} from './types.js' */

// Counts of more positions than these take many seconds. The pairs have the least claim to start unasked.
const MOST_POSITIONS = 1e9;
const MOST_FOR_PAIRS = 2e7;

/** @param {Solution} solution */
function fewestMoves({ outcome, moves, moves_at_least: least, best_found: best }) {
  if (outcome === 'solved') return String(moves);
  if (outcome === 'impossible') return 'None';
  return best ? `${least} to ${best.moves}` : 'Not known';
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

export class Explore {
  #state;
  #memos;
  #startMap;
  #matrix;
  #showPlay;
  #holes = '';
  #finishMap = new HeatMap(byId('finishes'), 'Solutions for each finish');
  /** @type {Kept<Counts>} */
  #totals = new Kept('games-job', 'Counting', () => this.#drawStart());
  /** @type {Kept<Counts>} */
  #chance = new Kept('chance-job', 'Finding the chance', () => this.#goOn());
  /** @type {Kept<Solution>} */
  #fewest = new Kept('fewest-job', 'Finding the fewest moves', () => this.#goOn());
  /** @type {Kept<Counts>} */
  #starts = new Kept('starts-job', 'Counting', () => this.#drawStarts());
  /** @type {Kept<Pairs>} */
  #pairs = new Kept('pairs-job', 'Counting', () => this.#drawPairs());

  /**
   * @param {State} state
   * @param {() => void} showPlay
   */
  constructor(state, showPlay) {
    this.#state = state;
    this.#showPlay = showPlay;
    this.#matrix = new PairMatrix(byId('pairs'), (start, finish) => state.choose(start, finish));
    this.#memos = new MemoPanel(state);
    this.#startMap = new HeatMap(byId('starts'), 'Solutions for each vacancy', (start) => state.choose(start));
    input('log-scale').addEventListener('change', () => this.#drawLevels());
    state.onChange(() => {
      const holes = JSON.stringify(state.game.holes);
      holdHeights(holes === this.#holes);
      this.#holes = holes;
      this.#dropStale();
    });
    addEventListener('resize', () => holdHeights(false));
    byId('explore').addEventListener('toggle', () => holdHeights(false), { capture: true });
  }

  update() {
    this.#starts.begin();
    this.#pairs.begin();
    this.#drawStart();
    this.#drawStarts();
    this.#drawPairs();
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

  #releaseHeights() {
    const counts = this.#state.game.kind === 'pegs' ? [this.#totals, this.#starts, this.#pairs] : [this.#totals];
    if (counts.every((kept) => kept.answer || kept.stopped)) holdHeights(false);
  }

  #drawStart() {
    this.#releaseHeights();
    this.#goOn();
    this.#drawLevels();
    this.#drawFinishes();
  }

  /** The figures of the chosen start come one after another. */
  #goOn() {
    if (!byId('explore').hidden) this.#awaited?.begin();
    this.#drawTotals();
  }

  get #awaited() {
    return this.#totals.answer ? [this.#chance, this.#fewest].find((kept) => !kept.answer && !kept.stopped) : this.#totals;
  }

  /** @param {string[]} jumps */
  async #openInPlay(jumps) {
    await this.#state.change(this.#state.puzzle, jumps, 0);
    this.#showPlay();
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
    const missing = (/** @type {{stopped: boolean}} */ kept) => (kept.stopped || this.#totals.stopped ? 'Not counted' : '…');
    const shown = (/** @type {string | undefined} */ count) => (count ? grouped(count) : missing(this.#totals));
    byId('totals-title').textContent = `Every game from ${this.#from}`;
    byId('totals').replaceChildren(
      ...tally([
        ['Games', shown(result?.games)],
        [`Solutions ${goal(game)}`, shown(result?.solutions)],
        ['Random play wins', chance === undefined ? missing(this.#chance) : oneIn(chance)],
        ['Positions', shown(result?.positions)],
        ['Up to symmetry', shown(result?.positions_up_to_symmetry)],
        ['Fewest moves', fewest ? fewestMoves(fewest) : missing(this.#fewest)],
      ]),
    );
    const jumps = (fewest?.best_found ?? fewest)?.jumps;
    if (jumps?.length) {
      const open = button('Open in Play', () => this.#openInPlay(jumps), { class: 'quiet' });
      byId('totals').lastElementChild?.lastElementChild?.append(open);
    }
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
    const levels = counts?.results[0].levels;
    byId('levels-card').hidden = !levels && !byId('levels-card').style.minHeight;
    byId('levels').replaceChildren(...(levels ? levelCharts(levels, input('log-scale').checked) : []));
    byId('level-digits').replaceChildren(levels ? levelTable(levels) : '');
    downloads('levels', subjectOf(this.#state.game), levelRows(levels ?? []), counts);
  }

  /**
   * @param {string} heading
   * @param {Record<string, string> | undefined} byHole
   * @param {string} others  For the holes that it leaves out.
   */
  #holeRows(heading, byHole, others = '0') {
    return [[heading, 'solutions'], ...this.#state.game.holes.map(({ name }) => [name, byHole?.[name] ?? others])];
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
    this.#releaseHeights();
    const { game, puzzle } = this.#state;
    const counts = this.#starts.answer ?? this.#starts.partial;
    const byStart = counts?.solutions_by_start;
    const returns = puzzle.finish === 'start';
    const ending = returns ? 'with the last peg in that same hole' : goal(game);
    byId('starts-note').textContent = `One hole starts empty; solutions ${ending}.${byStart ? ' Pick a hole.' : ''}`;
    if (byStart) this.#startMap.show(game, byStart, game.start.length === 1 ? game.start : [], !this.#starts.answer);
    else this.#startMap.clear();
    const subject = { ...subjectOf(game), start: undefined, finish: returns ? 'start' : game.finish };
    downloads('starts', subject, this.#holeRows('start', byStart, ''), byStart && counts);
  }

  #drawPairs() {
    this.#releaseHeights();
    const { game } = this.#state;
    const answer = this.#pairs.answer ?? this.#pairs.partial;
    this.#matrix.show(game, answer?.pairs, answer?.unfinished?.flat() ?? []);
    downloads('pairs', { ...subjectOf(game), start: undefined, finish: undefined }, pairRows(answer?.pairs ?? {}), answer);
  }
}
