import {
  createContext,
  type RefObject,
  useContext,
  useEffect,
  useLayoutEffect,
  useState,
} from "react";
import type { Range } from "../reel/range";
import { roomFor, type Scale, tickAt, within, zoomed } from "../reel/scale";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";

const WHEEL_PIXELS_PER_DOUBLING = 240;
const PIXELS_PER_LINE = 16;
/** Of the width: where a playhead that has run out of sight comes back. */
const LEAD_IN = 0.1;
const SPARE = 0.04;

export interface Zoom {
  scale: Scale;
  whole: Range;
  isZoomed: boolean;
  /** About the playhead. */
  zoomBy(factor: number): void;
  showFrom(tick: number): void;
  /** With a little to spare at both ends. */
  show(range: Range): void;
  showAll(): void;
  /** Returns whether the turn of the wheel was for zooming or panning. */
  turn(event: WheelEvent): boolean;
}

export const ZoomContext = createContext<Zoom | null>(null);

/** For whatever is drawn along the ruler. */
export function useZoom(): Zoom {
  return useContext(ZoomContext) as Zoom;
}

/** How much of the run is in sight along a ruler. It keeps a moving playhead in sight. */
export function useZoomAlong(ruler: RefObject<HTMLElement | null>): Zoom {
  const { reel } = useTools();
  const first = useSlice(reel, (state) => state.first);
  const isGrowing = useSlice(reel, ({ mode }) => mode !== "take");
  const end = useSlice(reel.playhead, ({ last }) =>
    isGrowing ? first + roomFor(last - first) : Math.max(last, first + 1),
  );
  const [wanted, setWanted] = useState<Range | null>(null);
  const width = useWidth(ruler);
  const whole = { from: first, to: end };
  const part = wanted && within(whole, wanted.from, wanted.to - wanted.from);
  const scale = { ...(part ?? whole), width };
  const { from, to } = scale;
  const showFrom = (tick: number): void => setWanted(within(whole, tick, to - from));

  useEffect(() => {
    let seen = reel.tick;
    return reel.playhead.subscribe(() => {
      const { tick } = reel;
      const isInSight = (each: number): boolean => each >= from && each <= to;
      // Whoever has panned away from a running playhead is left in peace.
      const isFollowed = isInSight(seen) || !(reel.get().isPlaying || reel.get().mode === "live");
      if (part && tick !== seen && isFollowed && !isInSight(tick)) {
        showFrom(tick - (to - from) * (tick > to ? LEAD_IN : 1 - LEAD_IN));
      }
      seen = tick;
    });
  });

  const turn = (event: WheelEvent): boolean => {
    const box = ruler.current?.getBoundingClientRect() ?? new DOMRect();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.shiftKey || Math.abs(across) > Math.abs(down)) {
      showFrom(tickAt(scale, across || down));
    } else if (event.ctrlKey || event.metaKey || event.altKey || event.clientY <= box.bottom) {
      const pivot = tickAt(scale, event.clientX - box.left);
      setWanted(zoomed(whole, scale, 2 ** (-down / WHEEL_PIXELS_PER_DOUBLING), pivot));
    } else {
      return false;
    }
    return true;
  };
  return {
    ...{ scale, whole, showFrom, turn },
    isZoomed: part !== null,
    zoomBy: (factor) =>
      setWanted(zoomed(whole, scale, factor, Math.min(Math.max(reel.tick, from), to))),
    show: ({ from, to }) => {
      const spare = (to - from) * SPARE;
      setWanted(within(whole, from - spare, to - from + 2 * spare));
    },
    showAll: () => setWanted(null),
  };
}

function useWidth(ref: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(1);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width || 1));
    if (ref.current) {
      observer.observe(ref.current);
    }
    return () => observer.disconnect();
  }, [ref]);
  return width;
}
