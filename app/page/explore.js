// The Explore view. It needs two counts: one of the chosen start in full, and one of the solutions from every
// vacancy. The second does not depend on the start, so picking a vacancy on its map repeats only the first.

import { byId, input, tally } from './dom.js';
import { downloads } from './download.js';
import { HeatMap } from './heat.js';
import { Job } from './job.js';
import { levelFigures, levelRows } from './levels.js';
import { MemoPanel } from './memos.js';
import { goal, grouped } from './words.js';

/** @import {State} from './state.js' */
/** @import {Counts} from './types.js' */

/** A count, asked for once and kept for as long as the request stays the same. */
class KeptCount {
  /** @type {Counts | undefined} */
  counts;
  #request = '';
  #asked = false;
  #job;
  #title;
  #onCounts;

  /**
   * @param {string} place
   * @param {string} title
   * @param {() => void} onCounts
   */
  constructor(place, title, onCounts) {
    this.#job = new Job(byId(place), () => this.#count());
    this.#title = title;
    this.#onCounts = onCounts;
  }

  /**
   * Says whether the request is a new one.
   * @param {object | undefined} request  Undefined if no count is wanted.
   */
  want(request) {
    const text = request ? JSON.stringify(request) : '';
    const changed = text !== this.#request;
    if (changed) {
      this.#job.clear();
      this.#request = text;
      this.#asked = false;
      this.counts = undefined;
    }
    if (request && !this.#asked) this.#count();
    return changed;
  }

  leave() {
    if (!this.#job.busy) return;
    this.#job.clear();
    this.#asked = false;
  }

  async #count() {
    this.#asked = true;
    const counts = await this.#job.run(this.#title, (ask) => ask('count', JSON.parse(this.#request)));
    if (!counts) return;
    this.counts = counts;
    this.#onCounts();
  }
}

export class Explore {
  #state;
  #memos;
  #startMap;
  #finishMap = new HeatMap(byId('finishes'), 'Solutions for each finish');
  #chosen = new KeptCount('totals-job', 'Counting', () => this.#drawChosen());
  #starts = new KeptCount('starts-job', 'Counting', () => this.#drawStarts());

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#memos = new MemoPanel(state);
    this.#startMap = new HeatMap(byId('starts'), 'Solutions for each vacancy', (start) =>
      state.change({ ...state.puzzle, start }),
    );
    input('log-scale').addEventListener('change', () => this.#drawChosen());
  }

  update() {
    const { puzzle, game } = this.#state;
    const everyStart = { ...puzzle, start: 'all', only: 'solutions' };
    if (this.#chosen.want(puzzle)) this.#memos.clear();
    this.#starts.want(game.kind === 'pegs' ? everyStart : undefined);
    this.#drawChosen();
    this.#drawStarts();
  }

  leave() {
    this.#chosen.leave();
    this.#starts.leave();
    this.#memos.leave();
  }

  /**
   * @param {string} kind
   * @param {Record<string, string>} byHole
   * @param {object} json
   */
  #holeFiles(kind, byHole, json) {
    const { board, holes } = this.#state.game;
    const rows = [[kind, 'solutions'], ...holes.map(({ name }) => [name, byHole[name] ?? '0'])];
    return downloads(`${board.name}-by-${kind}`, rows, json);
  }

  #drawChosen() {
    const { game } = this.#state;
    const { counts } = this.#chosen;
    const from = game.kind === 'pegs' && game.start.length === 1 ? `vacancy ${game.start[0]}` : 'this start';
    byId('totals-title').textContent = `Every game from ${from}`;
    byId('finishes-note').textContent = `Where the last peg ends, from ${from}.${counts ? '' : ' It needs the count above.'}`;
    byId('levels-card').hidden = !counts;
    for (const id of ['totals', 'totals-files', 'finishes-files']) byId(id).replaceChildren();
    this.#finishMap.clear();
    if (!counts) return;

    const [result] = counts.results;
    byId('totals').append(
      ...tally([
        ['Games', grouped(result.games)],
        [`Solutions ${goal(game)}`, grouped(result.solutions)],
        ['Positions', grouped(result.positions)],
        ['Up to symmetry', grouped(result.positions_up_to_symmetry)],
      ]),
    );
    byId('totals-files').append(...downloads(`${game.board.name}-levels`, levelRows(result.levels), counts));
    byId('levels').replaceChildren(levelFigures(result.levels, input('log-scale').checked));
    if (!result.solutions_by_finish) return;
    this.#finishMap.show(game, result.solutions_by_finish, game.finish.split(','));
    byId('finishes-files').append(...this.#holeFiles('finish', result.solutions_by_finish, counts));
  }

  #drawStarts() {
    const { game, puzzle } = this.#state;
    const { counts } = this.#starts;
    const ending = puzzle.finish === 'start' ? 'with the last peg in that same hole' : goal(game);
    byId('starts-note').textContent = `One hole starts empty; solutions ${ending}. Pick a hole.`;
    byId('starts-files').replaceChildren();
    if (!counts?.solutions_by_start) {
      this.#startMap.clear();
      return;
    }
    this.#startMap.show(game, counts.solutions_by_start, game.start.length === 1 ? game.start : []);
    byId('starts-files').append(...this.#holeFiles('start', counts.solutions_by_start, counts));
  }
}
