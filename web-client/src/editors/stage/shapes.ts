// The geometry of drawing: walls from their middle lines, and what makes an outline unsound.
import { MathUtils } from "three";
import {
  advance,
  areaOf,
  type Bounds,
  bearing,
  between,
  crossesEdge,
  distance,
  edgesOf,
  inset,
  type Point,
  type Region,
  type Ring,
  TURN,
} from "../../common/geometry";
import { rounded, tidy } from "../../editing/rounding";

export const WALL_METRES = { least: 0.05, usual: 0.3, most: 3 };
const FIT_METRES = 0.02;
const LEAST_SQUARE_METRES = 0.01;

export interface Wall {
  spine: Ring;
  thickness: number;
  isClosed: boolean;
}

export function plus([x, y]: Point, [dx, dy]: Point): Point {
  return [x + dx, y + dy];
}

export function minus([x, y]: Point, [dx, dy]: Point): Point {
  return [x - dx, y - dy];
}

export function turned(point: Point, pivot: Point, degrees: number): Point {
  const radians = bearing(pivot, point) + MathUtils.degToRad(degrees);
  return advance(pivot, radians, distance(pivot, point));
}

export function ringOf({ left, right, bottom, top }: Bounds): Ring {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

export function sidesOf(line: Ring, isClosed: boolean): [Point, Point][] {
  return isClosed ? edgesOf(line) : edgesOf(line).slice(0, -1);
}

export function nearestOn([a, b]: readonly [Point, Point], point: Point): Point {
  const along = distance(a, point) * Math.cos(bearing(a, point) - bearing(a, b));
  return between(a, b, MathUtils.clamp(along / distance(a, b) || 0, 0, 1));
}

export function areaWithin([outline = [], ...holes]: Region): number {
  const inHoles = holes.reduce((sum, hole) => sum + Math.abs(areaOf(hole)), 0);
  return Math.abs(areaOf(outline)) - inHoles;
}

/** Up its right side and back down its left; or, for a closed wall, an outline and a hole. */
export function regionOfWall({ spine, thickness, isClosed }: Wall): Region {
  const [right, left] = [-thickness / 2, thickness / 2].map((metres) =>
    (isClosed ? inset([spine], metres)[0] : beside(spine, metres)).map((point) => tidy(point, 3)),
  );
  if (isClosed) {
    return areaOf(spine) > 0 ? [right, left] : [left, right];
  }
  return [[...right, ...left.toReversed()]];
}

function beside(line: Ring, metres: number): Ring {
  const square = (end: Point, from: Point, to: Point): Point =>
    advance(end, bearing(from, to) + TURN / 4, metres);
  const last = line.length - 1;
  return inset([line], metres)[0]
    .with(0, square(line[0], line[0], line[1]))
    .with(last, square(line[last], line[last - 1], line[last]));
}

/** The wall that a region is the outline of, if any. So the file needs to hold only the polygon. */
export function wallOf(region: Region): Wall | undefined {
  const [outline, hole] = region;
  const half = outline.length / 2;
  const one = hole ? outline : outline.slice(0, half);
  const other = hole ?? outline.slice(half).toReversed();
  if (region.length > 2 || one.length !== other.length || one.length < 2) {
    return undefined;
  }
  const spine = one.map((point, at) => tidy(between(point, other[at], 1 / 2)));
  const slant = bearing(one[0], other[0]) - bearing(spine[0], spine[1]);
  const thickness = rounded(Math.abs(distance(one[0], other[0]) * Math.sin(slant)));
  const wall = { spine, thickness, isClosed: hole !== undefined };
  const corners = region.flat();
  const fits = regionOfWall(wall)
    .flat()
    .every((corner, at) => distance(corner, corners[at]) < FIT_METRES);
  return fits && thickness <= WALL_METRES.most ? wall : undefined;
}

export function flawOf(region: Region): string | undefined {
  if (region.flatMap(edgesOf).some((side) => crossesEdge(region, ...side))) {
    return "The sides of a shape cannot cross each other.";
  }
  return areaWithin(region) < LEAST_SQUARE_METRES ? "That shape covers no ground." : undefined;
}

export function inMetres(metres: number): string {
  return `${rounded(metres)} m`;
}
