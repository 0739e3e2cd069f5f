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
  /** @type {{hole: string, x: number, y: number, lifted: boolean} | undefined} */
  let held;

  element.addEventListener('pointerdown', ({ target, clientX, clientY, button }) => {
    const hole = holeOf(target);
    held = button === 0 && hand.canMove(hole) ? { hole, x: clientX, y: clientY, lifted: false } : undefined;
  });
  element.addEventListener('touchmove', (event) => held && event.preventDefault(), { passive: false });
  element.addEventListener('pointermove', ({ clientX, clientY, pointerId }) => {
    if (!held) return;
    const [dx, dy] = [clientX - held.x, clientY - held.y];
    if (!held.lifted && Math.hypot(dx, dy) < LEAST_DRAG_PX) return;
    const piece = board.pieceIn(held.hole);
    if (!held.lifted) {
      held.lifted = true;
      element.setPointerCapture(pointerId);
      if (piece.parentElement) element.querySelector('.hole')?.before(piece.parentElement); // Above the others.
      hand.pickUp(held.hole);
    }
    const scale = element.getScreenCTM()?.a ?? 1;
    piece.style.translate = `${dx / scale}px ${dy / scale}px`;
  });

  /** @param {PointerEvent} event */
  const letGo = ({ type, clientX, clientY }) => {
    if (held?.lifted) {
      board.pieceIn(held.hole).style.translate = '';
      hand.drop(type === 'pointerup' ? holeOf(document.elementFromPoint(clientX, clientY)) : '');
    }
    held = undefined;
  };
  addEventListener('pointerup', letGo);
  addEventListener('pointercancel', letGo);
}
