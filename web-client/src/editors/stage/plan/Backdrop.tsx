// What the plan shows but does not let be moved.
import { memo, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Area } from "walkon-client";
import { type Bounds, boundsOf, clip, overlap, snap } from "../../../common/geometry";
import { groupBy } from "../../../common/lists";
import type { World } from "../../../connection/world";
import type { LookEntry, TracingEntry, WorldFile } from "../../../editing/format";
import { lookOf } from "../../../editing/looks";
import { entryOf } from "../../../set/looks";
import { usePart, useShownWorld } from "../../../studio/hooks";
import { useBoard, useBoardState, useLens } from "../board";
import { familyOf, layoutOf, ringsOf } from "../pieces";
import { ringOf } from "../shapes";
import { surfaceColor, tinted } from "../tints";
import { TRACING } from "../tracing";
import { sightOf, stepOf, toPixels, traceOf } from "./lens";

const GRID_PIXELS = 10;
const HEAVY_GRID_PIXELS = 45;
const LEAST_PIXELS = 3;
/** What is drawn of a large world changes only when the view has moved this far. */
const SLACK_PIXELS = 200;
const WALKERS_EVERY_MS = 200;
const MOST_WALKERS = 2000;

/** The ground, its floor plan, and whatever layouts and chance have put there. In metres. */
export const Backdrop = memo(function Backdrop(): ReactNode {
  const board = useBoard();
  const lens = useLens();
  const look = lookOf(usePart<LookEntry>(["ground", "look"]));
  const world = useShownWorld();
  const generated = useMemo(
    () => generatedIn(world, board.studio.draft.get().document as WorldFile),
    [world, board],
  );
  const { left, right, bottom, top } = clip(
    snap(sightOf(lens), stepOf(lens, SLACK_PIXELS)),
    board.bounds,
  );
  const least = stepOf(lens, LEAST_PIXELS) / 2;
  const layers = useMemo(() => {
    const seen = generated.filter(
      ({ bounds }) => overlap(bounds, { left, right, bottom, top }) && sizeOf(bounds) >= least,
    );
    return [...groupBy(seen, ({ color }) => color)].map(([color, shapes]) => (
      <path
        key={color ?? ""}
        className={color ? "ground" : "generated"}
        style={tinted(color)}
        d={shapes.map(({ trace }) => trace).join("")}
      />
    ));
  }, [generated, left, right, bottom, top, least]);
  return (
    <>
      <path
        className="ground whole"
        style={tinted(surfaceColor(look))}
        d={traceOf([ringOf(board.bounds)])}
      />
      <Tracing />
      {layers}
    </>
  );
});

function sizeOf({ left, right, bottom, top }: Bounds): number {
  return Math.max(right - left, top - bottom);
}

/** The zones, obstacles and footprints that have no place of their own in the file. */
function generatedIn({ scene }: World, file: WorldFile) {
  const isCopy = ({ name }: Area): boolean => layoutOf(name, file.layouts) !== undefined;
  const isSpread = (name: string): boolean => {
    const entry = entryOf(file.objects ?? {}, name);
    return !entry?.at && (entry ?? entryOf(file.objects ?? {}, familyOf(name))) !== undefined;
  };
  const shapeOf = (area: Area, color?: string) => ({
    color,
    bounds: boundsOf(area.polygon),
    trace: traceOf(ringsOf(area)),
  });
  return [
    ...scene.zones
      .filter((zone) => zone.look && isCopy(zone))
      .map((zone) => shapeOf(zone, surfaceColor(zone.look))),
    ...scene.ground.obstacles
      .filter((obstacle) => isCopy(obstacle) || (obstacle.object && isSpread(obstacle.object)))
      .map((obstacle) => shapeOf(obstacle)),
  ];
}

function Tracing(): ReactNode {
  const tracing = usePart<TracingEntry>(TRACING);
  const slidTo = useBoardState("slidTo");
  const opacity = useBoardState("tracingOpacity");
  if (!tracing) {
    return null;
  }
  const [[x, y], [width, height]] = [slidTo ?? tracing.at, tracing.size];
  return (
    <image
      href={tracing.image}
      {...{ width, height, opacity }}
      preserveAspectRatio="none"
      transform={`translate(${x} ${y + height}) scale(1 -1)`}
    />
  );
}

/** In metres. */
export const Grid = memo(function Grid(): ReactNode {
  const lens = useLens();
  const { left, right, bottom, top } = clip(sightOf(lens), useBoard().bounds);
  return [GRID_PIXELS, HEAVY_GRID_PIXELS].map((pixels) => {
    const step = stepOf(lens, pixels);
    const marks = (from: number, to: number): number[] =>
      Array.from(
        { length: Math.floor(to / step) - Math.ceil(from / step) + 1 },
        (_, at) => (Math.ceil(from / step) + at) * step,
      );
    const lines = [
      ...marks(left, right).map((x) => `M${x},${bottom}V${top}`),
      ...marks(bottom, top).map((y) => `M${left},${y}H${right}`),
    ];
    return <path key={pixels} className="grid" d={lines.join("")} />;
  });
});

/** A dot for everybody whom the 3D view has, where they are now. */
export const Walkers = memo(function Walkers(): ReactNode {
  const { view } = useBoard().studio;
  const lens = useLens();
  const dots = useRef<SVGPathElement>(null);
  useEffect(() => {
    const draw = (): void => {
      const poses = view.get().vantage?.poses();
      const ids = [...(poses?.ids.subarray(0, Math.min(poses.count, MOST_WALKERS)) ?? [])];
      const places = ids.map((id) => toPixels(lens, poses?.at(id) ?? [0, 0]));
      const trace = places.map(([x, y]) => `M${x.toFixed(1)},${y.toFixed(1)}h0`).join("");
      if (dots.current?.getAttribute("d") !== trace) {
        dots.current?.setAttribute("d", trace);
      }
    };
    draw();
    const timer = setInterval(draw, WALKERS_EVERY_MS);
    return () => clearInterval(timer);
  }, [view, lens]);
  return <path ref={dots} className="walkers" strokeWidth={Math.max(lens.scale * 0.35, 2)} />;
});
