import { MathUtils } from "three";
import {
  type Bounds,
  between,
  boundsOf,
  contains,
  crossesEdge,
  overlap,
  type Point3,
  type Region,
} from "../common/geometry";

/** A rough upright prism around a part of the set: what cameras avoid and clicks hit. */
export interface Solid {
  region: Region;
  bounds: Bounds;
  lowZ: number;
  highZ: number;
  kind: "building" | "canopy" | "fixture";
  /** The faces that vanish when it hides the subject. */
  piece: number;
  /** The thing that it belongs to, if any. */
  object?: number;
}

export function blocks(solid: Solid, from: Point3, to: Point3): boolean {
  const { left, right, bottom, top } = solid.bounds;
  const isNear =
    meets(from[0], to[0], left, right) &&
    meets(from[1], to[1], bottom, top) &&
    meets(from[2], to[2], solid.lowZ, solid.highZ);
  if (!isNear) {
    return false;
  }
  const rise = to[2] - from[2] || Number.EPSILON;
  const [enters, leaves] = [solid.lowZ, solid.highZ].map((z) =>
    between(from, to, MathUtils.clamp((z - from[2]) / rise, 0, 1)),
  );
  return (
    overlap(solid.bounds, boundsOf([enters, leaves])) &&
    (contains(solid.region, enters) || crossesEdge(solid.region, enters, leaves))
  );
}

function meets(from: number, to: number, low: number, high: number): boolean {
  return Math.min(from, to) <= high && Math.max(from, to) >= low;
}
