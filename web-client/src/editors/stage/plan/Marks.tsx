// What is drawn over the pieces while they are worked on. All in pixels.
import type { ReactNode } from "react";
import {
  advance,
  areaOf,
  bearing,
  between,
  distance,
  type Point,
  type Region,
  type Ring,
  TURN,
} from "../../../common/geometry";
import { isSame } from "../../../editing/json";
import { useSlice } from "../../../studio/hooks";
import { useBoard, useLens } from "../board";
import { type Piece, skeletonOf } from "../pieces";
import { inMetres, regionOfWall, ringOf, sidesOf } from "../shapes";
import { gripsOf, isClosed } from "./corners";
import { boxOf } from "./drawing";
import { type Lens, toPixels, traceOf } from "./lens";

const LEAST_MEASURED_PIXELS = 24;
const GAP_PIXELS = 13;

function inPixels(lens: Lens, region: Region): Region {
  return region.map((ring) => ring.map((point) => toPixels(lens, point)));
}

/** Corners and sides to pull, and a knob to turn by. */
export function Grips({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  const lens = useLens();
  const grips = gripsOf(useBoard(), pieces);
  const [line] = pieces.length === 1 && grips.length > 0 ? skeletonOf(pieces[0]) : [];
  return (
    <>
      {line && <Lengths line={line} isClosed={isClosed(pieces[0])} />}
      {grips.map((grip) => {
        const place = `translate(${toPixels(lens, grip.at)})`;
        return grip.kind === "knob" ? (
          <g key="knob" className="knob" transform={place}>
            <circle r={7.5} />
            <path d="M3.2-1.6A3.6 3.6 0 1 0 3.3 1.5M3.8-4.2v3h-3" />
          </g>
        ) : (
          <rect
            key={`${grip.kind} ${grip.ring} ${grip.index}`}
            className={`grip ${grip.kind}`}
            transform={place}
          />
        );
      })}
    </>
  );
}

/** The shape that is being drawn, the marquee, and where the next point would go. */
export function Sketch(): ReactNode {
  const { tool, points, cursor, isBoxing, wallMetres, marquee } = useSlice(
    useBoard(),
    (state) => state,
  );
  const lens = useLens();
  if (tool === "select" || tool === "slide") {
    return marquee && <path className="marquee" d={traceOf(inPixels(lens, [ringOf(marquee)]))} />;
  }
  const reached = cursor && !isSame(cursor, points.at(-1)) ? [...points, cursor] : points;
  const line = isBoxing ? boxOf(reached) : reached;
  const isWall = tool === "wall" && line.length > 1;
  const wall = { spine: line, thickness: wallMetres, isClosed: false };
  const [x, y] = toPixels(lens, cursor ?? lens.centre);
  return (
    <>
      {line.length > 1 && (
        <path
          className="sketch"
          d={traceOf(inPixels(lens, isWall ? regionOfWall(wall) : [line]), isWall || isBoxing)}
        />
      )}
      <Lengths line={line} isClosed={isBoxing} />
      {points.map((point, index) => (
        <rect
          key={index}
          className="grip corner"
          transform={`translate(${toPixels(lens, point)})`}
        />
      ))}
      <path className="crosshair" d={`M${x - 8},${y}h16M${x},${y - 8}v16`} />
    </>
  );
}

/** Each is just outside its side, unless the plan ends there. */
function Lengths({ line, isClosed }: { line: Ring; isClosed: boolean }): ReactNode {
  const lens = useLens();
  const inward = areaOf(line) < 0 ? TURN / 4 : -TURN / 4;
  const placeOf = (a: Point, b: Point): Point => {
    const across = bearing(a, b) + inward;
    const gap = GAP_PIXELS * (1 + Math.abs(Math.cos(across)));
    const [outside, inside] = [-gap, gap].map((by) => advance(between(a, b, 1 / 2), across, by));
    return outside.every((at, axis) => at > gap && at < lens.frame[axis] - gap) ? outside : inside;
  };
  return sidesOf(line, isClosed).map(([a, b], index) => {
    const [x, y] = placeOf(toPixels(lens, a), toPixels(lens, b));
    return (
      distance(a, b) * lens.scale >= LEAST_MEASURED_PIXELS && (
        <text key={index} className="length" x={x} y={y}>
          {inMetres(distance(a, b))}
        </text>
      )
    );
  });
}
