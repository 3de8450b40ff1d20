import "./tracks.css";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
} from "react";
import { flushSync } from "react-dom";
import { Button } from "../controls";
import type { ReelState } from "../reel/reel";
import { tickAt } from "../reel/scale";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { useTickSeconds } from "../studio/playhead";
import { FoldedLanes, Lanes } from "./Lanes";
import { Graduations, Needle } from "./Ruler";
import { useZoomAlong, type Zoom, ZoomContext } from "./zoom";

const ZOOM_STEP = 2;
const DRAG_PIXELS = 4;

/** The ruler, and under it every lane, or when folded, the beats alone. */
export function Tracks({ isOpen }: { isOpen: boolean }): ReactNode {
  const { reel } = useTools();
  const frame = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLDivElement>(null);
  const zoom = useZoomAlong(ruler);
  const tickSeconds = useTickSeconds();
  const advice = useSlice(reel, adviceFor);
  const scrubbing = useScrubbing((clientX) => {
    const pixel = clientX - (ruler.current?.getBoundingClientRect().left ?? 0);
    return tickAt(zoom.scale, Math.min(Math.max(pixel, 0), zoom.scale.width));
  });

  useLayoutEffect(() => {
    // React's own wheel listeners are passive, and could not stop the page from zooming.
    const element = frame.current;
    // At once, or the next turn would start from the same scale.
    const turn = (event: WheelEvent): unknown =>
      flushSync(() => zoom.turn(event)) && event.preventDefault();
    element?.addEventListener("wheel", turn, { passive: false });
    return () => element?.removeEventListener("wheel", turn);
  });

  const press = (event: KeyboardEvent): void => {
    const ticks = event.shiftKey ? 1 / tickSeconds : 1;
    const keys: Record<string, (() => void) | undefined> = {
      arrowleft: () => reel.seek(reel.tick - ticks),
      arrowright: () => reel.get().mode !== "live" && reel.seek(reel.tick + ticks),
      arrowup: () => reel.skip(-1),
      arrowdown: () => reel.skip(1),
      i: () => reel.markRange("from"),
      o: () => reel.markRange("to"),
      x: () => reel.set({ range: null }),
      "+": () => zoom.zoomBy(ZOOM_STEP),
      "=": () => zoom.zoomBy(ZOOM_STEP),
      "-": () => zoom.zoomBy(1 / ZOOM_STEP),
      "\\": zoom.showAll,
    };
    const run = keys[event.key.toLowerCase()];
    if (run && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      run();
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys bubble up from the playhead.
    <div className="tracks" ref={frame} onKeyDown={press}>
      {isOpen && <ZoomButtons zoom={zoom} />}
      <ZoomContext value={zoom}>
        <div className="ruler" ref={ruler} {...scrubbing}>
          <Graduations />
        </div>
        <div className="lanes" tabIndex={-1} {...scrubbing}>
          {isOpen ? <Lanes /> : <FoldedLanes />}
        </div>
        <Needle />
        {isOpen && advice && <p className="bare">{advice}</p>}
      </ZoomContext>
      {zoom.isZoomed && <Navigator zoom={zoom} />}
    </div>
  );
}

/** For lanes that are empty. */
function adviceFor({ mode, marks, hasPast }: ReelState): string | undefined {
  if (marks.length > 0 || mode === "take") {
    return undefined;
  }
  return hasPast
    ? "Drag here to look back. Stories, commands and edits are marked as they happen."
    : "This world is too large for its past to be kept. Start the daemon with a larger --history.";
}

type Handlers = Record<`onPointer${"Down" | "Move" | "Up"}`, (event: PointerEvent) => void>;

/** A press seeks at once, except on a span, where it is a click until it moves. */
function useScrubbing(tickUnder: (clientX: number) => number): Handlers {
  const { reel } = useTools();
  const pressedAt = useRef<number | null>(null);
  const isPastTheEnd = (tick: number): boolean =>
    reel.isOnLiveBranch && tick > reel.playhead.get().last;
  const scrub = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    const tick = tickUnder(clientX);
    currentTarget.setPointerCapture(pointerId);
    if (reel.get().mode !== "live" || !isPastTheEnd(tick)) {
      reel.seek(tick);
    }
  };
  return {
    onPointerDown: (event) => {
      const { target, currentTarget, button, clientX } = event;
      const isOnScrollbar = event.nativeEvent.offsetX > currentTarget.clientWidth;
      if (button !== 0 || isOnScrollbar || (target as Element).matches(".lane-name")) {
        return;
      }
      // Or the press would take the focus from the playhead again.
      event.preventDefault();
      currentTarget.parentElement?.querySelector<HTMLElement>(".needle")?.focus();
      pressedAt.current = clientX;
      if (!(target as Element).matches(".span")) {
        scrub(event);
      }
    },
    onPointerMove: (event) => {
      const { currentTarget, pointerId, clientX, buttons } = event;
      const from = buttons === 1 ? pressedAt.current : null;
      const hasMoved = from !== null && Math.abs(clientX - from) > DRAG_PIXELS;
      if (hasMoved || currentTarget.hasPointerCapture(pointerId)) {
        scrub(event);
      }
    },
    onPointerUp: ({ currentTarget, pointerId, clientX }) => {
      pressedAt.current = null;
      if (currentTarget.hasPointerCapture(pointerId) && isPastTheEnd(tickUnder(clientX))) {
        reel.goLive();
      }
    },
  };
}

function ZoomButtons({ zoom }: { zoom: Zoom }): ReactNode {
  const { zoomBy, showAll, isZoomed } = zoom;
  return (
    <div className="zoom">
      <Button
        icon="minus"
        hint="Show more time"
        disabled={!isZoomed}
        onClick={() => zoomBy(1 / ZOOM_STEP)}
      />
      <Button icon="plus" hint="Show less time" onClick={() => zoomBy(ZOOM_STEP)} />
      <Button icon="home" hint="Show the whole run" disabled={!isZoomed} onClick={showAll} />
    </div>
  );
}

/** Shows which part of the run is in sight, and moves it. */
function Navigator({ zoom: { scale, whole, showFrom } }: { zoom: Zoom }): ReactNode {
  const ticks = scale.to - scale.from;
  return (
    <input
      type="range"
      className="navigator"
      aria-label="Part of the run in sight"
      style={{ "--thumb": `${(scale.width * ticks) / (whole.to - whole.from)}px` } as object}
      min={whole.from}
      max={whole.to - ticks}
      step="any"
      value={scale.from}
      onKeyDown={(event) => event.stopPropagation()}
      onChange={(event) => showFrom(event.target.valueAsNumber)}
    />
  );
}
