// The Watch view: the plain search without a memo and with one, side by side. Both take one event a step, so
// the one with the memo is seen to pull ahead.

import { BoardView } from './board.js';
import { byId, enable, html, onClick, select, svg, tally } from './dom.js';
import { Job } from './job.js';
import { Search } from './search.js';
import { drawTree, legendItems } from './tree.js';
import { grouped, plural, withoutAdvice } from './words.js';

/** @import {State} from './state.js' */

// Above this many steps a second, a peg's flight would outlast its step.
const FASTEST_ANIMATED = 4;

/** @param {Search} search */
function caption({ end, last, nodes }) {
  if (end.outcome === 'solved') return `Solved, after entering ${plural(nodes, 'node')}.`;
  if (end.outcome === 'impossible') return `No solution: all ${plural(nodes, 'node')} failed.`;
  if (end.outcome) return `Stopped with no answer: ${withoutAdvice(end.reason ?? '')}.`;
  if (!last) return 'At the start. Press Play or Step.';
  if (last.event === 'try') return `Try ${last.jump}.`;
  if (last.event === 'take back') return `Take back ${last.jump}.`;
  return last.event === 'memo hit' ? `Memo hit: ${last.jump} is known to fail.` : 'Dead end: no jump is left.';
}

class Lane {
  /**
   * @param {string} memo
   * @param {string} title
   */
  constructor(memo, title) {
    const frame = html('div', { class: 'board-frame' });
    this.memo = memo;
    this.board = new BoardView(frame, `The position, ${title.toLowerCase()}`);
    this.figures = html('dl', { class: 'tally' });
    this.caption = html('p', { class: 'caption note' });
    this.tree = svg('svg', { class: 'tree', role: 'img', 'aria-label': `The search tree, ${title.toLowerCase()}` });
    const heading = html('div', { class: 'heading' }, html('h2', {}, title), this.caption);
    const top = html('div', { class: 'top' }, frame, this.figures);
    byId('lanes').append(html('div', { id: `lane-${memo}`, class: 'card lane' }, heading, top, this.tree));
  }

  /**
   * @param {Search} search
   * @param {boolean} slow
   */
  draw(search, slow) {
    const { last } = search;
    const ends = last?.jump?.split('-');
    const flight = last?.event === 'take back' ? ends?.reverse() : ends;
    this.board.show(search.present.position, slow ? flight : undefined);
    const marked = slow && last?.event === 'memo hit' ? ends : [];
    this.board.mark((hole) => ({ classes: ['selected', 'landing'][marked?.indexOf(hole) ?? -1] }));
    this.figures.replaceChildren(
      ...tally([
        ['Nodes entered', grouped(search.nodes)],
        ['Dead ends', grouped(search.deadEnds)],
        ['Memo hits', this.memo === 'none' ? '–' : grouped(search.memoHits)],
      ]),
    );
    this.caption.ariaLive = slow ? 'polite' : 'off';
    this.caption.textContent = caption(search);
    drawTree(this.tree, search.path);
  }
}

export class Watch {
  #state;
  #lanes = [new Lane('none', 'Without a memo'), new Lane('hash', 'With a memo')];
  /** @type {Search[]} One for each lane. */
  #searches = [];
  #job = new Job(byId('watch-job'));
  #request = '';
  /** @type {object | undefined} Stands for the run of #play that may go on. */
  #playing;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    byId('legend').append(...legendItems());
    onClick('watch-play', () => (this.#playing ? this.leave() : this.#play()));
    onClick('watch-step', () => {
      this.#pause();
      this.#advance(1, true);
    });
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
    this.#job.clear();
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

  async #skip() {
    this.#pause();
    const searches = this.#searches;
    await this.#job.run('Searching to the end', (ask) =>
      Promise.all(searches.map((search) => search.finish(ask).then(() => this.#draw(false)))),
    );
  }
}
