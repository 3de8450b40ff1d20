// What the pointer does in the 3D view while the Stage tab is open, beyond selecting one object.
import { isDrag } from "../../common/pointer";
import type { Vantage } from "../../studio/view";
import type { Board } from "./board";
import { isPlaced, type Piece, shifted } from "./pieces";
import { snapped } from "./plan/snapping";
import { minus } from "./shapes";

/** A click selects an obstacle, Shift adds, and a selected object is dragged. Returns how to stop. */
export function reachIntoView(board: Board, vantage: Vantage): () => void {
  const { view, session } = board.studio;
  let press:
    | { from: PointerEvent; piece?: Piece; isTaken: boolean; isDragged: boolean }
    | undefined;

  const start = (from: PointerEvent): void => {
    const isFree = view.get().aim === null && session.get().played === null;
    if (!isFree || from.button !== 0 || from.target !== vantage.canvas) {
      return;
    }
    const pointer = vantage.pointerAt(from);
    const piece = board.get().pieces.find((each) => each.pointer === pointer);
    const isHeld = piece?.at !== undefined && board.selected.includes(piece);
    press = { from, piece, isTaken: isHeld || (from.shiftKey && !!piece), isDragged: false };
    if (press.isTaken) {
      // Neither the camera nor the view's own selecting hears of it.
      from.stopPropagation();
    }
  };
  const move = (event: PointerEvent): void => {
    if (!press) {
      return;
    }
    press.isDragged ||= isDrag(press.from, event);
    const at = press.isTaken && press.isDragged && !press.from.shiftKey && press.piece?.at;
    const landing = at && vantage.hover(event);
    const by = landing && minus(snapped(board, landing, event), at);
    if (at) {
      const moved = by ? board.selected.filter(isPlaced).map((each) => shifted(each, by)) : [];
      board.set({ altered: moved });
    }
  };
  const end = (): void => {
    const { piece, from, isDragged, isTaken } = press ?? {};
    press = undefined;
    if (isDragged && isTaken) {
      void board.commit();
      vantage.hover(null);
    } else if (from && !isDragged && (piece || view.get().selected === null)) {
      from.shiftKey && piece ? board.toggle(piece) : board.select(piece ? [piece] : []);
    }
  };

  const stopper = new AbortController();
  const { signal } = stopper;
  document.addEventListener("pointerdown", start, { signal, capture: true });
  document.addEventListener("pointermove", move, { signal });
  document.addEventListener("pointerup", end, { signal });
  return () => stopper.abort();
}
