// Draws a board, for play, the searches, the heat maps and the editor. It knows where holes are and nothing
// of the rules: it is told each position, and whether one jump led to it.
//
// The layers, from the bottom: wood, sockets, a piece for every hole, and the holes' rings, names and badges.

import { svg } from './dom.js';

/** @import {Hole} from './types.js' */
/** @typedef {{holes: Hole[], board: {lattice: string}}} Layout */
/** @typedef {{classes?: string, badge?: string, words?: string, heat?: number}} Mark */
/** @typedef {(name: string, index: number, contents: string) => Mark} MarkOf */
/** @typedef {{name: string, x: number, y: number}} Point */

const PITCH = 100;
const MARGIN = 66;
const NAME_ROOM = 40; // Above a single row, for the frogs' names.
const JUMP_MS = 260;
const LEAST_PITCH_PX = 14;
const FINGER_PX = 46; // A single row scrolls rather than shrink below this.
const MOST_PITCH_PX = 96;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const CONTENTS = { x: 'peg', L: 'frog facing right', R: 'frog facing left' };

/**
 * @param {Point[]} points
 * @param {number} reach  Those that are nearer than this are joined.
 */
function linksPath(points, reach) {
  const near = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y) < reach;
  const links = points.flatMap((a, index) =>
    points.slice(index + 1).filter((b) => near(a, b)).map((b) => `M${a.x} ${a.y}L${b.x} ${b.y}`),
  );
  return links.join('');
}

/** @param {Point} point */
function makeHole({ name, x, y }) {
  const transform = `translate(${x} ${y})`;
  const piece = svg(
    'g',
    { class: 'piece' },
    svg('circle', { class: 'shadow', r: 33, cy: 4 }),
    svg('circle', { class: 'body', r: 33 }),
    svg('path', { class: 'shine', d: 'M-23 -10A25 25 0 0 1 -10 -23' }),
    svg('path', { class: 'arrow', d: 'M-5 -13L8 0L-5 13' }),
  );
  const title = svg('title');
  const badge = svg('g', { transform: 'translate(0 35)' });
  const element = svg(
    'g',
    { class: 'hole', 'data-hole': name, transform },
    title,
    svg('circle', { class: 'ring', r: 41 }),
    svg('rect', { class: 'focus', x: -48, y: -48, width: 96, height: 96, rx: 30 }),
    svg('path', { class: 'goal', d: 'M-44 -32v-12h12M44 -32v-12h-12M-44 32v12h12M44 32v12h-12' }),
    svg('text', { class: 'name' }, name),
    svg('g', { class: 'badge' }, badge),
  );
  return { name, x, y, element, title, badge, piece, pieceLayer: svg('g', { transform }, piece) };
}

/** @param {string} text */
function badgeParts(text) {
  const width = 14 + 11 * text.length;
  return [svg('rect', { x: -width / 2, y: -12, width, height: 24, rx: 12 }), svg('text', {}, text)];
}

export class BoardView {
  /** @type {ReturnType<typeof makeHole>[]} */
  #holes = [];
  #shape = '';
  #position = '';
  #frame;
  #onHole;

  /**
   * @param {HTMLElement} frame
   * @param {string} label
   * @param {(name: string, index: number) => void} [onHole]  Makes the holes buttons.
   */
  constructor(frame, label, onHole) {
    this.element = svg('svg', { class: 'board', role: onHole ? 'group' : 'img', 'aria-label': label });
    frame.append(this.element);
    this.#frame = frame;
    this.#onHole = onHole;
  }

  /**
   * @param {Layout} layout
   * @param {string} position  One symbol a hole.
   * @param {MarkOf} markOf
   * @param {boolean} flies  Whether to show the one jump, forward or back, that leads here from the last position.
   */
  draw({ holes, board }, position, markOf, flies = false) {
    this.#setHoles(holes, board.lattice);
    this.#holes.forEach(({ name, element, badge, title, piece }, index) => {
      const symbol = position[index];
      const contents = CONTENTS[symbol] ?? 'empty';
      const mark = markOf(name, index, contents);
      piece.setAttribute('class', symbol in CONTENTS ? `piece on ${symbol}` : 'piece');
      element.setAttribute('class', `hole ${symbol in CONTENTS ? 'filled' : ''} ${mark.classes ?? ''}`);
      element.style.setProperty('--heat', `${mark.heat ?? 0}%`);
      title.textContent = `${name}: ${mark.words ?? contents}`;
      badge.replaceChildren(...(mark.badge ? badgeParts(mark.badge) : []));
    });
    if (position === this.#position) return;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    if (flies && !matchMedia('(prefers-reduced-motion: reduce)').matches) this.#animate(this.#position, position);
    this.#position = position;
  }

  /**
   * Gives a hole's piece, and puts it above the others, which it is about to pass.
   * @param {string} name
   */
  lift(name) {
    const [{ piece, pieceLayer }] = this.#holes.filter((hole) => hole.name === name);
    this.#holes[0].element.before(pieceLayer);
    return piece;
  }

  /**
   * If the board is wider than its frame, brings a hole to the middle.
   * @param {number} index
   */
  scrollTo(index) {
    const [hole, frame] = [this.#holes[index].element.getBoundingClientRect(), this.#frame.getBoundingClientRect()];
    this.#frame.scrollBy((hole.left + hole.right) / 2 - (frame.left + frame.right) / 2, 0);
  }

  /**
   * Keeps the drawing, and the focus in it, if the holes are the same.
   * @param {Hole[]} holes
   * @param {string} lattice
   */
  #setHoles(holes, lattice) {
    const shape = JSON.stringify([holes, lattice]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#position = '';
    const [lean, rise] = lattice === 'triangular' ? [0.5, 0.87] : [0, 1];
    const points = holes.map(({ name, row, column }) => ({
      name,
      x: PITCH * (column - lean * row),
      y: Math.round(PITCH * rise * row),
    }));
    const left = Math.min(...points.map((point) => point.x)) - MARGIN;
    const width = Math.max(...points.map((point) => point.x)) + MARGIN - left;
    const isRow = holes[holes.length - 1].row === 0;
    const top = -MARGIN - (isRow ? NAME_ROOM : 0);
    const height = points[points.length - 1].y + MARGIN - top;
    this.element.setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
    const leastPitch = this.#onHole && isRow ? FINGER_PX : LEAST_PITCH_PX;
    this.element.style.minWidth = `${(width / PITCH) * leastPitch}px`;
    this.element.style.maxWidth = `${(width / PITCH) * MOST_PITCH_PX}px`;

    const hadFocus = this.element.contains(document.activeElement);
    this.#holes = points.map(makeHole);
    this.element.replaceChildren(
      // A thick stroke between all neighbouring holes makes one rounded slab of any shape.
      svg('path', { class: 'wood', d: points.map(({ x, y }) => `M${x} ${y}h0`).join('') + linksPath(points, 1.05 * PITCH) }),
      // Where the holes alone do not show which way a peg may jump: a line to each of the eight neighbours.
      lattice === 'diagonal' ? svg('path', { class: 'grooves', d: linksPath(points, 1.5 * PITCH) }) : '',
      ...points.map(({ x, y }) => svg('circle', { class: 'socket', cx: x, cy: y, r: 21 })),
      ...this.#holes.map((hole) => hole.pieceLayer),
      ...this.#holes.map((hole) => hole.element),
    );
    if (this.#onHole) this.#holes.forEach((_, index) => this.#makeButton(index));
    if (hadFocus) this.#holes[0].element.focus({ preventScroll: true });
  }

  /**
   * A jump changes holes in a line, so its ends are the first and the last of them. A peg that it takes lies between.
   * @param {string} before
   * @param {string} after
   */
  #animate(before, after) {
    const changed = [...this.#holes.keys()].filter((index) => before[index] !== after[index]);
    if (changed.length > 3 || before === '') return;
    if (after[changed[0]] in CONTENTS) changed.reverse();
    const [from, to] = [this.#holes[changed[0]], this.#holes[changed[changed.length - 1]]];
    const [dx, dy] = [from.x - to.x, from.y - to.y];
    const flight = [
      `translate(${dx}px, ${dy}px) scale(1)`,
      `translate(${dx / 2}px, ${dy / 2 - 18}px) scale(1.2)`,
      'translate(0, 0) scale(1)',
    ];
    this.lift(to.name).animate({ transform: flight }, { duration: JUMP_MS, easing: 'ease-in-out' });
    if (changed.length < 3) return;
    const direction = before[changed[1]] in CONTENTS ? 'normal' : 'reverse';
    this.#holes[changed[1]].piece.animate({ opacity: [1, 1, 0], scale: ['1', '1', '0.5'] }, { duration: 1.3 * JUMP_MS, direction });
  }

  /**
   * The board is one stop for the Tab key, and the arrow keys move within it.
   * @param {number} index
   */
  #makeButton(index) {
    const { name, element } = this.#holes[index];
    const press = () => this.#onHole?.(name, index);
    element.role = 'button';
    element.tabIndex = index === 0 ? 0 : -1;
    element.addEventListener('click', press);
    element.addEventListener('focus', () => {
      for (const hole of this.#holes) hole.element.tabIndex = hole.element === element ? 0 : -1;
    });
    element.addEventListener('keydown', (event) => {
      if (event.key in ARROWS) this.#holes[this.#nearest(index, ARROWS[event.key])].element.focus();
      else if (event.key === 'Enter' || event.key === ' ') press();
      else return;
      event.preventDefault();
    });
  }

  /**
   * The nearest hole in a direction, straying as little as it can.
   * @param {number} from
   * @param {[number, number]} direction
   */
  #nearest(from, [dx, dy]) {
    const costs = this.#holes.map((point) => {
      const [x, y] = [point.x - this.#holes[from].x, point.y - this.#holes[from].y];
      const ahead = x * dx + y * dy;
      return ahead > 0 ? ahead + 1.1 * Math.abs(x * dy - y * dx) : Infinity;
    });
    const least = Math.min(...costs);
    return least === Infinity ? from : costs.indexOf(least);
  }
}
