import {
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  IcosahedronGeometry,
  Triangle,
  Vector3,
} from "three";
import {
  circle,
  edgesOf,
  type Point,
  type Point3,
  type Region,
  triangulate,
} from "../common/geometry";
import { Corners } from "./corners";

export type Paint = ColorRepresentation;

/** The piece of everything that is never cut away. */
export const FIXED = 0;

const SHEET_METRES = 0.002;
const DISC_SIDES = 20;
const NO_BAYS: readonly Point[] = [];
const BALLS = [0, 1].map((detail) => new IcosahedronGeometry(1, detail).attributes.position);

/**
 * Collects flat-shaded, coloured faces into one geometry, so that a street costs one draw call.
 * Coordinates are local to the last `place`: x ahead, y to the left, z up.
 */
export class Kit {
  /** What the next faces vanish with, when they hide the subject. */
  piece = FIXED;
  private glow = 0;
  private origin: Point = [0, 0];
  private ahead: Point = [1, 0];
  private readonly corners = new Corners();
  private readonly parsed = new Map<Paint, Color>();

  place(origin: Point = [0, 0], radians = 0): void {
    this.origin = origin;
    this.ahead = [Math.cos(radians), Math.sin(radians)];
  }

  toWorld([x, y]: Point | Point3): Point {
    const [cos, sin] = this.ahead;
    return [this.origin[0] + x * cos - y * sin, this.origin[1] + x * sin + y * cos];
  }

  /** What `build` adds lights up after dusk. */
  glowing(strength: number, build: () => void): void {
    this.glow = strength;
    build();
    this.glow = 0;
  }

  /** A convex face, seen from the side on which its corners run anticlockwise. */
  face(paint: Paint, corners: readonly Point3[], bays: readonly Point[] = NO_BAYS): void {
    const color = this.colorOf(paint);
    for (let index = 2; index < corners.length; index++) {
      this.addCorner(corners[0], color, bays[0]);
      this.addCorner(corners[index - 1], color, bays[index - 1]);
      this.addCorner(corners[index], color, bays[index]);
    }
  }

  /** Faces ahead, from the origin up. The shader paints it with so many columns and rows of windows. */
  wall(paint: Paint, width: number, height: number, [columns, rows]: Point): void {
    const bays = rectangle([columns / 2, rows / 2], columns, rows);
    this.face(paint, upright([0, 0, 0], width, height), bays);
  }

  /** A face that is seen from both sides. They lie apart, or a ray tracer would draw them black. */
  sheet(paint: Paint, corners: readonly Point3[]): void {
    const points = corners.map((corner) => new Vector3(...corner));
    const normal = Triangle.getNormal(points[0], points[1], points[2], new Vector3());
    const back = points.map((point) => point.addScaledVector(normal, -SHEET_METRES).toArray());
    this.face(paint, corners);
    this.face(paint, back.reverse());
  }

  /** An upright rectangle that faces ahead, given the middle of its lower edge. */
  panel(paint: Paint, at: Point3, width: number, height: number): void {
    this.face(paint, upright(at, width, height));
  }

  /** Joins two regions that have the same corners, at two heights. */
  band(paint: Paint, lower: Region, lowZ: number, upper: Region, highZ: number): void {
    const above = upper.flatMap(edgesOf);
    for (const [index, [a, b]] of lower.flatMap(edgesOf).entries()) {
      const [d, c] = above[index];
      this.face(paint, [
        [...a, lowZ],
        [...b, lowZ],
        [...c, highZ],
        [...d, highZ],
      ]);
    }
  }

  cap(paint: Paint, region: Region, z: number): void {
    for (const triangle of triangulate(region)) {
      this.face(paint, lift(triangle, z));
    }
  }

  prism(paint: Paint, region: Region, lowZ: number, highZ: number): void {
    this.band(paint, region, lowZ, region, highZ);
    this.cap(paint, region, highZ);
  }

  /** Given the middle of its underside. */
  box(paint: Paint, [x, y, z]: Point3, [depth, width, height]: Point3): void {
    const ring = rectangle([x, y], depth, width);
    this.band(paint, [ring], z, [ring], z + height);
    this.face(paint, lift(ring, z + height));
    if (z > 0) {
      this.face(paint, lift(ring, z).reverse());
    }
  }

  /** Turns a profile of [radius, height] pairs about an upright axis. */
  lathe(paint: Paint, [x, y, z]: Point3, profile: readonly Point[], sides = 10): void {
    const rings = profile.map(([radius]) => [circle([x, y], radius, sides)]);
    for (let at = 1; at < profile.length; at++) {
      this.band(paint, rings[at - 1], z + profile[at - 1][1], rings[at], z + profile[at][1]);
    }
  }

  ball(paint: Paint, [x, y, z]: Point3, size: number | Point3, detail: 0 | 1 = 0): void {
    const [rx, ry, rz] = typeof size === "number" ? [size, size, size] : size;
    const unit = BALLS[detail];
    const corner = (at: number): Point3 => [
      x + unit.getX(at) * rx,
      y + unit.getY(at) * ry,
      z + unit.getZ(at) * rz,
    ];
    for (let at = 0; at < unit.count; at += 3) {
      this.face(paint, [corner(at), corner(at + 1), corner(at + 2)]);
    }
  }

  /** An upright disc that faces ahead, given its centre. */
  disc(paint: Paint, [x, y, z]: Point3, radius: number, thickness: number): void {
    const [front, back] = [x + thickness / 2, x - thickness / 2].map((depth) =>
      circle([y, z], radius, DISC_SIDES).map((point): Point3 => [depth, ...point]),
    );
    this.face(paint, front);
    this.face(paint, back.toReversed());
    for (let side = 0; side < DISC_SIDES; side++) {
      const next = (side + 1) % DISC_SIDES;
      this.face(paint, [back[side], back[next], front[next], front[side]]);
    }
  }

  /** A square rod between any two points. */
  rod(paint: Paint, from: Point3, to: Point3, thickness: number): void {
    const axis = new Vector3(...to).sub(new Vector3(...from)).normalize();
    const across = Math.abs(axis.z) > 0.99 ? new Vector3(1, 0, 0) : new Vector3(-axis.y, axis.x, 0);
    across.setLength(thickness * Math.SQRT1_2);
    const corner = (end: Point3, side: number): Point3 =>
      across
        .clone()
        .applyAxisAngle(axis, ((side + 0.5) * Math.PI) / 2)
        .add(new Vector3(...end))
        .toArray();
    for (let side = 0; side < 4; side++) {
      const corners = [corner(from, side), corner(from, side + 1), corner(to, side + 1)];
      this.face(paint, [...corners, corner(to, side)]);
    }
  }

  toGeometry(): BufferGeometry {
    return this.corners.toGeometry();
  }

  private addCorner(corner: Point3, color: Color, bay: Point | undefined): void {
    const at = this.toWorld(corner);
    this.corners.add(at[0], at[1], corner[2], color, [
      this.piece,
      this.glow,
      bay?.[0] ?? 0,
      bay?.[1] ?? 0,
    ]);
  }

  private colorOf(paint: Paint): Color {
    if (paint instanceof Color) {
      return paint;
    }
    const color = this.parsed.get(paint) ?? new Color(paint);
    this.parsed.set(paint, color);
    return color;
  }
}

export function rectangle([x, y]: Point, depth: number, width: number): Point[] {
  return [
    [x - depth / 2, y - width / 2],
    [x + depth / 2, y - width / 2],
    [x + depth / 2, y + width / 2],
    [x - depth / 2, y + width / 2],
  ];
}

function upright([x, y, z]: Point3, width: number, height: number): Point3[] {
  return [
    [x, y - width / 2, z],
    [x, y + width / 2, z],
    [x, y + width / 2, z + height],
    [x, y - width / 2, z + height],
  ];
}

function lift(ring: readonly Point[], z: number): Point3[] {
  return ring.map((point) => [...point, z]);
}

/** The middles of `count` equal parts of a length that is centred on zero. */
export function spread(count: number, length: number): number[] {
  return Array.from({ length: count }, (_, index) => ((index + 0.5) / count - 0.5) * length);
}
