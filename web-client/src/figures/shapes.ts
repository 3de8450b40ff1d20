/** Modelling tools: rounded shapes in the rest pose, painted and bound to bones. */
import {
  BoxGeometry,
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  SphereGeometry,
  Vector3,
} from "three";
import { jointIndex } from "./rig";

/** The colours that differ from person to person. */
export const DYES = [
  "top",
  "bottom",
  "seat",
  "forearm",
  "shin",
  "skin",
  "hair",
  "shoes",
  "hat",
  "accent",
] as const;
export type Dye = (typeof DYES)[number];

/** A dye, a dye times a shade, or a colour that is the same on everyone. */
export type Paint = Dye | readonly [Dye, number] | `#${string}`;

/** For a point at rest: two bones and the weight of the second. */
export type Binding = (point: Vector3) => readonly [number, number, number];

export type Triple = readonly [number, number, number];

/** A level ellipse: its height, half its width, half its depth, and how far forward its centre lies. */
export type Ring = readonly [y: number, halfWidth: number, halfDepth: number, z?: number];

export const SIDES = [
  { suffix: "l", sign: 1 },
  { suffix: "r", sign: -1 },
] as const;

/** A smooth skin over rings listed from the bottom up. Less than 360 degrees leaves a panel facing forward. */
export function loft(rings: readonly Ring[], sides: number, arcDegrees = 360): BufferGeometry {
  const columns = arcDegrees < 360 ? sides + 1 : sides;
  const positions: number[] = [];
  const triangles: number[] = [];
  rings.forEach(([y, halfWidth, halfDepth, z = 0], row) => {
    for (let column = 0; column < columns; column++) {
      const angle = (column / sides - 0.5) * arcDegrees * MathUtils.DEG2RAD;
      positions.push(halfWidth * Math.sin(angle), y, z + halfDepth * Math.cos(angle));
      if (row > 0 && column < sides) {
        const here = row * columns + column;
        const next = row * columns + ((column + 1) % columns);
        // A ring of no size closes an end, and needs only half of the triangles.
        triangles.push(...(rings[row - 1][1] > 0 ? [here - columns, next - columns, next] : []));
        triangles.push(...(halfWidth > 0 ? [here - columns, next, here] : []));
      }
    }
  });
  const geometry = new BufferGeometry().setIndex(triangles);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function ellipsoid(radii: Triple, centre: Triple, sides = 8): BufferGeometry {
  return new SphereGeometry(1, sides, Math.ceil(sides * 0.6)).scale(...radii).translate(...centre);
}

export function box(size: Triple, centre: Triple): BufferGeometry {
  return new BoxGeometry(...size).translate(...centre);
}

/** A flat convex patch, its corners counter-clockwise as seen from outside. */
export function patch(corners: readonly Triple[]): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(
    corners.slice(2).flatMap((_, at) => [0, at + 1, at + 2]),
  );
  geometry.setAttribute("position", new Float32BufferAttribute(corners.flat(), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** A patch given for the left side, on the side that `sign` names. */
export function sidePatch(corners: readonly Triple[], sign: number): BufferGeometry {
  return patch(sign > 0 ? corners : corners.map(([x, y, z]): Triple => [-x, y, z]).reverse());
}

/** Binds by height. Stops go upwards; between two of them the weight passes from one joint to the other. */
export function byHeight(...stops: readonly (readonly [joint: string, y: number])[]): Binding {
  return ({ y }) => {
    const above = stops.findIndex((stop) => stop[1] > y);
    const [lower, from] = stops[above < 0 ? stops.length - 1 : Math.max(above - 1, 0)];
    const [upper, to] = stops[above < 0 ? stops.length - 1 : above];
    return [jointIndex(lower), jointIndex(upper), MathUtils.inverseLerp(from, to, y)];
  };
}

export function rigid(bone: number): Binding {
  return () => [bone, bone, 0];
}

function readPaint(paint: Paint): { dye: number; color: Color } {
  const [name, shade] = typeof paint === "string" ? [paint, 1] : paint;
  const names: readonly string[] = DYES;
  const dye = names.indexOf(name);
  return { dye, color: dye < 0 ? new Color(name) : new Color(shade, shade, shade) };
}

/** Gives a shape the attributes that the skinning shader reads. */
export function finish(shape: BufferGeometry, paint: Paint, binding: Binding): BufferGeometry {
  const { dye, color } = readPaint(paint);
  const positions = shape.getAttribute("position");
  const colors: number[] = [];
  const bindings: number[] = [];
  for (let vertex = 0; vertex < positions.count; vertex++) {
    colors.push(color.r, color.g, color.b);
    bindings.push(...binding(new Vector3().fromBufferAttribute(positions, vertex)), dye);
  }
  shape.deleteAttribute("uv");
  shape.setAttribute("color", new Float32BufferAttribute(colors, 3));
  shape.setAttribute("binding", new Float32BufferAttribute(bindings, 4));
  return shape;
}
