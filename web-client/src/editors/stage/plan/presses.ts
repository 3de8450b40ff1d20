// Follows the pointer over the plan, from a press to its click or drop.
import { type DOMAttributes, type PointerEvent, useRef } from "react";
import type { Point } from "../../../common/geometry";
import { isDrag, type Pixel } from "../../../common/pointer";
import { useBoard, useSelected } from "../board";
import { aimAt, type Gesture, gestureAt, gripUnder, pan, toggleCorner } from "./gestures";
import { pieceUnder } from "./snapping";

const RIGHT_BUTTON = 2;

interface Press {
  from: Pixel;
  gesture: Gesture;
  isDragged: boolean;
}

/** On the page, and `at` on the ground. */
export interface MenuPlace {
  x: number;
  y: number;
  at: Point;
}

export function usePresses(onMenu: (place: MenuPlace) => void): DOMAttributes<SVGSVGElement> {
  const board = useBoard();
  const { company } = board.studio;
  const { tool } = board.get();
  const selected = useSelected();
  const press = useRef<Press | null>(null);
  /** A double click that ends a shape is not also one on that shape. */
  const toolsClicked = useRef([tool, tool]);

  const start = (event: PointerEvent): void => {
    const point = board.metresAt(event);
    const openMenu = (): void => {
      const piece = pieceUnder(board, point);
      if (!piece || !selected.includes(piece)) {
        board.select(piece ? [piece] : []);
      }
      onMenu({ x: event.clientX, y: event.clientY, at: aimAt(board, point, event) });
    };
    const click = event.button === RIGHT_BUTTON ? openMenu : undefined;
    const gesture =
      event.button === 0 ? gestureAt(board, point, event) : { ...pan(board, point), click };
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { from: event.nativeEvent, gesture, isDragged: false };
    toolsClicked.current = [toolsClicked.current[1], tool];
  };
  const move = (event: PointerEvent<SVGSVGElement>): void => {
    const point = board.metresAt(event);
    company.point({ on: "ground", at: point });
    board.set({ cursor: aimAt(board, point, event) });
    if (!press.current) {
      const under = gripUnder(board, point)?.kind ?? pieceUnder(board, point)?.kind;
      event.currentTarget.dataset.under = under ?? "";
    } else if (press.current.isDragged || isDrag(press.current.from, event)) {
      press.current.isDragged = true;
      press.current.gesture.drag?.(point, event);
    }
  };
  const end = (): void => {
    press.current?.gesture[press.current.isDragged ? "drop" : "click"]?.();
    press.current = null;
  };
  const abandon = (): void => {
    press.current = null;
    board.set({ altered: [], marquee: null, slidTo: null });
  };
  const leave = (): void => {
    company.point(null);
    board.set({ cursor: null });
  };

  return {
    onPointerDown: start,
    onPointerMove: move,
    onPointerUp: end,
    onPointerCancel: abandon,
    onPointerLeave: leave,
    onContextMenu: (event) => event.preventDefault(),
    onDoubleClick: (event) =>
      toolsClicked.current[0] === "select" && toggleCorner(board, board.metresAt(event)),
    onKeyDown: (event) => event.key === "Escape" && press.current && abandon(),
  };
}
