import "./plan.css";
import {
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Point } from "../../../common/geometry";
import { isDrag, type Pixel } from "../../../common/pointer";
import { Menu } from "../../../controls";
import { useSlice } from "../../../studio/hooks";
import { Cursors } from "../../../together/Cursors";
import { type Board, useBoard, useSelected } from "../board";
import { menuFor } from "../menu";
import { extentOf, isPlaced } from "../pieces";
import { Backdrop, Grid, Walkers } from "./Backdrop";
import { aimAt, type Gesture, gestureAt, gripUnder, pan, toggleCorner } from "./gestures";
import { toPixels, transformOf, zoomed } from "./lens";
import { Grips, Sketch } from "./Marks";
import { Pieces } from "./Pieces";
import { pieceUnder } from "./snapping";

const WHEEL_PIXELS_TO_DOUBLE = 250;
const RIGHT_BUTTON = 2;

interface Press {
  from: Pixel;
  gesture: Gesture;
  isDragged: boolean;
}

/** The world from above, to draw on. */
export function Plan({ children }: { children: ReactNode }): ReactNode {
  const board = useBoard();
  const { company } = board.studio;
  const { tool, altered } = useSlice(board, (state) => state);
  const selected = useSelected();
  const surface = useRef<SVGSVGElement>(null);
  const press = useRef<Press | null>(null);
  /** A double click that ends a shape is not also one on that shape. */
  const toolsClicked = useRef([tool, tool]);
  const [menu, setMenu] = useState<{ x: number; y: number; at: Point } | null>(null);
  const { lens } = board;
  useLayoutEffect(() => (surface.current ? attach(board, surface.current) : undefined), [board]);
  const chief = selected.at(-1)?.pointer;
  useEffect(() => {
    const pieces = board.selected.filter((piece) => piece.pointer === chief && isPlaced(piece));
    if (pieces.length > 0) {
      board.keepInSight(extentOf(pieces));
    }
  }, [board, chief]);

  const start = (event: PointerEvent): void => {
    const point = board.metresAt(event);
    const openMenu = (): void => {
      const piece = pieceUnder(board, point);
      if (!piece || !selected.includes(piece)) {
        board.select(piece ? [piece] : []);
      }
      setMenu({ x: event.clientX, y: event.clientY, at: aimAt(board, point, event) });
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

  return (
    <div className="drawing">
      <svg
        ref={surface}
        role="application"
        aria-label="Plan"
        aria-describedby="plan-hint"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys of its own.
        tabIndex={0}
        data-tool={tool}
        onPointerDown={start}
        onPointerMove={move}
        onPointerUp={end}
        onPointerCancel={abandon}
        onPointerLeave={leave}
        onContextMenu={(event) => event.preventDefault()}
        onDoubleClick={(event) =>
          toolsClicked.current[0] === "select" && toggleCorner(board, board.metresAt(event))
        }
        onKeyDown={(event) => {
          if (event.key === "Escape" && press.current) {
            abandon();
          }
        }}
      >
        <g transform={transformOf(lens)}>
          <Backdrop />
          <Grid />
        </g>
        <Walkers />
        <Pieces />
        <Grips pieces={altered.length > 0 ? altered : selected} />
        <Sketch />
      </svg>
      <Cursors on="ground" toPixels={(at) => toPixels(lens, at)} />
      {children}
      {menu && (
        <Menu
          label="Selection"
          items={menuFor(board, menu.at)}
          anchor={menu}
          onClose={() => setMenu(null)}
        />
      )}
    </div>
  );
}

/** React's own wheel listener is passive, and so could not keep a pinch from zooming the page. */
function attach(board: Board, surface: SVGSVGElement): () => void {
  const measure = (): void => board.set({ frame: [surface.clientWidth, surface.clientHeight] });
  const observer = new ResizeObserver(measure);
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const factor = 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE);
    board.set({ focus: zoomed(board.lens, factor, board.metresAt(event)) });
  };
  board.surface = surface;
  measure();
  observer.observe(surface);
  surface.addEventListener("wheel", zoom, { passive: false });
  return () => {
    observer.disconnect();
    surface.removeEventListener("wheel", zoom);
    board.studio.company.point(null);
  };
}
