// Lets a mouse or a finger drag a piece. A press that hardly moves is left to be a click.

/** @import {BoardView} from './board.js' */

const LEAST_DRAG_PX = 6;

/** @param {EventTarget | null} target */
const holeOf = (target) => (target instanceof Element && target.closest('.hole')?.getAttribute('data-hole')) || '';

/**
 * @param {BoardView} board
 * @param {{canMove(hole: string): boolean, pickUp(hole: string): void, drop(hole: string): void}} hand
 */
export function allowDragging(board, hand) {
  const { element } = board;
  /** @type {{hole: string, x: number, y: number, lifted?: SVGElement} | undefined} */
  let held;

  element.addEventListener('pointerdown', ({ target, clientX, clientY, button }) => {
    const hole = holeOf(target);
    held = button === 0 && hand.canMove(hole) ? { hole, x: clientX, y: clientY } : undefined;
  });
  element.addEventListener('touchmove', (event) => held && event.preventDefault(), { passive: false });
  element.addEventListener('pointermove', ({ clientX, clientY, pointerId }) => {
    if (!held) return;
    const [dx, dy] = [clientX - held.x, clientY - held.y];
    if (!held.lifted && Math.hypot(dx, dy) < LEAST_DRAG_PX) return;
    if (!held.lifted) {
      held.lifted = board.lift(held.hole);
      element.setPointerCapture(pointerId);
      hand.pickUp(held.hole);
    }
    const scale = element.getScreenCTM()?.a ?? 1;
    held.lifted.style.translate = `${dx / scale}px ${dy / scale}px`;
  });

  /** @param {PointerEvent} event */
  const letGo = ({ type, clientX, clientY }) => {
    if (held?.lifted) {
      held.lifted.style.translate = '';
      hand.drop(type === 'pointerup' ? holeOf(document.elementFromPoint(clientX, clientY)) : '');
    }
    held = undefined;
  };
  addEventListener('pointerup', letGo);
  addEventListener('pointercancel', letGo);
}
