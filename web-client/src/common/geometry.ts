// Plane geometry in world coordinates: metres, x east, y north, z up.
import { MathUtils, ShapeUtils, Vector2, Vector3 } from "three";
import type { Point, Point3, Ring } from "walkon-client";

export type { Point, Point3, Ring };

/** An outline, then its holes. The inside lies to the left of every edge. */
export type Region = readonly Ring[];

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export const TURN = 2 * Math.PI;
export const NOWHERE: Bounds = { left: 0, right: 0, bottom: 0, top: 0 };
const MAX_MITRE = 2.5;

/** Where a world point lies in three's space, whose y is up. */
export function toStage([x, y, z]: Point3, into = new Vector3()): Vector3 {
  return into.set(x, z, -y);
}

export function fromStage(point: Vector3): Point3 {
  return [point.x, -point.z, point.y];
}

export function distance(a: Point | Point3, b: Point | Point3): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

export function bearing(from: Point | Point3, to: Point | Point3): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function advance(from: Point | Point3, radians: number, metres: number): Point {
  return [from[0] + Math.cos(radians) * metres, from[1] + Math.sin(radians) * metres];
}

export function between(a: Point | Point3, b: Point | Point3, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** The shortest turn from one direction to another, in radians. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export function circle(centre: Point, radius: number, sides: number): Ring {
  return Array.from({ length: sides }, (_, side) => advance(centre, (side / sides) * TURN, radius));
}

export function edgesOf(ring: Ring): [Point, Point][] {
  return ring.map((point, index) => [point, ring[(index + 1) % ring.length]]);
}

function toVectors(ring: Ring): Vector2[] {
  return ring.map((point) => new Vector2(...point));
}

/** Positive when the ring runs anticlockwise. */
export function areaOf(ring: Ring): number {
  return ShapeUtils.area(toVectors(ring));
}

export function regionOf(shape: { polygon: Ring; holes?: readonly Ring[] }): Region {
  return [shape.polygon, ...(shape.holes ?? [])].map((ring, index) =>
    areaOf(ring) > 0 === (index === 0) ? ring : ring.toReversed(),
  );
}

export function triangulate(region: Region): Ring[] {
  const rings = region.map(toVectors);
  const triangles = ShapeUtils.triangulateShape(rings[0], rings.slice(1));
  const corners = rings.flat();
  return triangles.map((triangle) => triangle.map((at): Point => [corners[at].x, corners[at].y]));
}

export function boundsOf(points: readonly (Point | Point3)[]): Bounds {
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds;
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

export function isSameBounds(a: Bounds, b: Bounds): boolean {
  return a.left === b.left && a.right === b.right && a.bottom === b.bottom && a.top === b.top;
}

/** Where they do not meet, it is the nearest part of the edge of `limits`. */
export function clip({ left, right, bottom, top }: Bounds, limits: Bounds): Bounds {
  const clampX = (x: number): number => MathUtils.clamp(x, limits.left, limits.right);
  const clampY = (y: number): number => MathUtils.clamp(y, limits.bottom, limits.top);
  return { left: clampX(left), right: clampX(right), bottom: clampY(bottom), top: clampY(top) };
}

/** Grows to the lines of a grid. */
export function snap({ left, right, bottom, top }: Bounds, cell: number): Bounds {
  const down = (metres: number): number => Math.floor(metres / cell) * cell;
  const up = (metres: number): number => Math.ceil(metres / cell) * cell;
  return { left: down(left), right: up(right), bottom: down(bottom), top: up(top) };
}

export function squareAround([x, y]: Point | Point3, reach: number): Bounds {
  return { left: x - reach, right: x + reach, bottom: y - reach, top: y + reach };
}

export function cornersOf({ left, right, bottom, top }: Bounds): [Point, Point] {
  return [
    [left, bottom],
    [right, top],
  ];
}

export function centreOf(points: readonly (Point | Point3)[]): Point {
  const { left, right, bottom, top } = boundsOf(points);
  return [(left + right) / 2, (bottom + top) / 2];
}

export function contains(region: Region, [x, y]: Point): boolean {
  let inside = false;
  for (const [a, b] of region.flatMap(edgesOf)) {
    if (a[1] > y !== b[1] > y && x < between(a, b, (y - a[1]) / (b[1] - a[1]))[0]) {
      inside = !inside;
    }
  }
  return inside;
}

/** A point well inside, even where the middle of the region is not. */
export function heartOf(region: Region): Point {
  const centre = centreOf(region[0]);
  if (contains(region, centre)) {
    return centre;
  }
  const [largest] = triangulate(region).sort((a, b) => areaOf(b) - areaOf(a));
  return largest ? between(between(largest[0], largest[1], 1 / 2), largest[2], 1 / 3) : centre;
}

function side(a: Point, b: Point, point: Point): number {
  return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

export function crossesEdge(region: Region, from: Point, to: Point): boolean {
  return region.some((ring) =>
    edgesOf(ring).some(
      ([a, b]) =>
        side(a, b, from) * side(a, b, to) < 0 && side(from, to, a) * side(from, to, b) < 0,
    ),
  );
}

/** Moves every edge inwards (outwards if negative), keeping the number of corners. */
export function inset(region: Region, metres: number): Region {
  return region.map((ring) =>
    edgesOf(ring).map(([point, next], index) => {
      const arriving = bearing(ring[(index + ring.length - 1) % ring.length], point);
      const halfTurn = turnBetween(arriving, bearing(point, next)) / 2;
      const mitre = Math.min(1 / Math.cos(halfTurn), MAX_MITRE);
      return advance(point, arriving + halfTurn + TURN / 4, metres * mitre);
    }),
  );
}

/** The deepest inset, up to a limit, at which no edge has flipped or run into another. */
export function deepestInset(region: Region, limit: number): number {
  const edges = region.flatMap(edgesOf);
  for (let metres = limit; metres > 0.05; metres *= 0.9) {
    const inner = inset(region, metres);
    const isSound = inner.flatMap(edgesOf).every(([a, b], index) => {
      const keepsDirection = Math.cos(bearing(a, b) - bearing(...edges[index])) > 0;
      return keepsDirection && contains(region, a) && !crossesEdge(inner, a, b);
    });
    if (isSound) {
      return metres;
    }
  }
  return 0;
}
