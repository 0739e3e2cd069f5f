// The Watch view: the plain search without a memo and with one, side by side. Both take one event a step, so
// the one with the memo is seen to pull ahead.

import { byId, enable, onClick, select } from './dom.js';
import { Job } from './job.js';
import { Lane } from './lane.js';
import { Search } from './search.js';
import { legendItems } from './tree.js';

/** @import {State} from './state.js' */

// Above this many steps a second, a peg's flight would outlast its step.
const FASTEST_ANIMATED = 4;

export class Watch {
  #state;
  #lanes;
  /** @type {Search[]} One for each lane. */
  #searches = [];
  #job = new Job(byId('watch-job'));
  #pickJob = new Job(byId('pick-job'));
  #request = '';
  /** @type {object | undefined} Stands for the run of #play that may go on. */
  #playing;
  /** @type {(() => Promise<unknown>)[]} The running step, and those that were asked for while it waits. */
  #steps = [];

  /**
   * @param {State} state
   * @param {() => void} showPlay
   */
  constructor(state, showPlay) {
    this.#state = state;
    /** @type {import('./lane.js').LaneActions} */
    const actions = {
      positionAfter: async (jumps) => {
        if (this.#playing) this.leave();
        const request = { ...state.puzzle, jumps: [...this.#wanted().jumps, ...jumps] };
        return (await this.#pickJob.run('Looking', (ask) => ask('game', request)))?.positions.at(-1).position;
      },
      openInPlay: async (jumps) => {
        const before = this.#wanted().jumps;
        await state.change(state.puzzle, [...before, ...jumps], before.length);
        showPlay();
      },
    };
    this.#lanes = [new Lane('none', 'Without a memo', actions), new Lane('hash', 'With a memo', actions)];
    byId('legend').append(...legendItems());
    onClick('watch-play', () => (this.#playing ? this.leave() : this.#play()));
    onClick('watch-step', () => this.#inTurn(() => this.#advance(1, true)));
    onClick('watch-back', () => this.#inTurn(() => this.#stepBack()));
    onClick('watch-skip', () => this.#skip());
    onClick('watch-reset', () => this.#reset());
    for (const id of ['order', 'from']) select(id).addEventListener('change', () => this.update());
    addEventListener('resize', () => byId('watch').hidden || this.#draw(false));
  }

  update() {
    byId('from-field').hidden = this.#state.played === 0;
    if (JSON.stringify(this.#wanted()) === this.#request) this.#draw(false);
    else this.#reset();
  }

  leave() {
    this.#pause();
    this.#job.clear();
    this.#steps.length = 0;
    this.#steps = [];
  }

  /** @param {() => Promise<unknown>} step */
  async #inTurn(step) {
    if (this.#steps.length === 0) this.leave();
    const steps = this.#steps;
    if (steps.push(step) > 1) return;
    for (; steps.length > 0; steps.shift()) await steps[0]();
  }

  get #over() {
    return this.#searches.every((search) => search.end.outcome);
  }

  #wanted() {
    const { request, game } = this.#state;
    const order = game.kind === 'frogs' ? 'reading' : select('order').value;
    return { ...request, jumps: select('from').value === 'here' ? request.jumps : [], order };
  }

  #reset() {
    this.leave();
    const { game } = this.#state;
    const request = this.#wanted();
    this.#request = JSON.stringify(request);
    const start = game.positions[request.jumps.length];
    this.#searches = this.#lanes.map(({ memo }) => new Search({ ...request, memo }, start));
    for (const { board } of this.#lanes) board.setHoles(game.holes, game.board.lattice);
    this.#draw(false);
  }

  /** @param {boolean} slow */
  #draw(slow) {
    this.#searches.forEach((search, index) => this.#lanes[index].draw(search, slow));
    for (const id of ['watch-play', 'watch-step', 'watch-skip']) enable(id, !this.#over);
    enable('watch-back', this.#searches.some((search) => search.shown > 0));
  }

  /**
   * False if the events could not be had.
   * @param {number} events
   * @param {boolean} slow
   */
  async #advance(events, slow) {
    const searches = this.#searches;
    if (searches.some((search) => search.ready === 0)) {
      const refill = this.#job.run('Searching', (ask) => Promise.all(searches.map((search) => search.refill(ask))));
      if (!(await refill)) return false;
    }
    const together = Math.min(events, ...searches.map((search) => search.ready));
    for (const search of searches) search.advance(together);
    this.#draw(slow);
    return true;
  }

  async #play() {
    this.leave();
    const playing = (this.#playing = {});
    byId('watch-play').textContent = 'Pause';
    let owed = 1;
    let then = performance.now();
    while (this.#playing === playing && !this.#over) {
      const speed = Number(select('speed').value);
      const events = Math.floor(owed);
      if (events > 0 && !(await this.#advance(events, speed <= FASTEST_ANIMATED))) break;
      const now = await new Promise(requestAnimationFrame);
      // Time spent in a hidden tab, or waiting for the server, is not made up.
      owed += (speed * Math.max(0, Math.min(now - then, 100))) / 1000 - events;
      then = now;
    }
    if (this.#playing === playing) this.#pause();
  }

  #pause() {
    this.#playing = undefined;
    byId('watch-play').textContent = 'Play';
  }

  /** A search that ended earlier waits until the other is back there too. */
  async #stepBack() {
    const latest = Math.max(...this.#searches.map((search) => search.shown));
    const ahead = this.#searches.filter((search) => search.shown === latest && latest > 0);
    await this.#job.run('Going back', (ask) => Promise.all(ahead.map((search) => search.stepBack(ask))));
    this.#draw(false);
  }

  async #skip() {
    this.leave();
    const searches = this.#searches;
    await this.#job.run('Searching to the end', (ask) =>
      Promise.all(searches.map((search) => search.finish(ask).then(() => this.#draw(false)))),
    );
  }
}
