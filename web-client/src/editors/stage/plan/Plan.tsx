import "./plan.css";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Menu } from "../../../controls";
import { useSlice } from "../../../studio/hooks";
import { Cursors } from "../../../together/Cursors";
import { type Board, useBoard, useSelected } from "../board";
import { menuFor } from "../menu";
import { extentOf, isPlaced } from "../pieces";
import { Backdrop, Grid, Walkers } from "./Backdrop";
import { toPixels, transformOf, zoomed } from "./lens";
import { Grips, Sketch } from "./Marks";
import { Pieces } from "./Pieces";
import { type MenuPlace, usePresses } from "./presses";

const WHEEL_PIXELS_TO_DOUBLE = 250;

/** The world from above, to draw on. */
export function Plan({ children }: { children: ReactNode }): ReactNode {
  const board = useBoard();
  const { tool, altered } = useSlice(board, (state) => state);
  const selected = useSelected();
  const surface = useRef<SVGSVGElement>(null);
  const [menu, setMenu] = useState<MenuPlace | null>(null);
  const presses = usePresses(setMenu);
  const { lens } = board;
  useLayoutEffect(() => (surface.current ? attach(board, surface.current) : undefined), [board]);
  const chief = selected.at(-1)?.pointer;
  useEffect(() => {
    const pieces = board.selected.filter((piece) => piece.pointer === chief && isPlaced(piece));
    if (pieces.length > 0) {
      board.keepInSight(extentOf(pieces));
    }
  }, [board, chief]);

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
        {...presses}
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
