import { MathUtils } from "three";
import type { Point, Point3 } from "../common/geometry";
import type { Poses } from "../motion/poses";
import { frame, type Lens, type Shot } from "./shot";

const FROM_SOUTH = -Math.PI / 2;
/** Not quite straight down, so that the camera still knows which way is north. */
const OVERHEAD = Math.PI / 2 - 0.001;
const MIN_RANGE = 14;
const MAX_OPENING_RANGE = 110;

export function planShot([width, depth]: Point, lens: Lens): Shot {
  const corners: Point3[] = [
    [0, 0, 0],
    [width, depth, 0],
  ];
  const focus: Point3 = [width / 2, depth / 2, 0];
  return frame(corners, { focus, azimuth: FROM_SOUTH, pitch: OVERHEAD }, lens);
}

/** A crane shot over the thick of the crowd, from the sunny side. */
export function openingShot(size: Point, poses: Poses, lens: Lens): Shot {
  const [[left, right], [bottom, top]] = [poses.x, poses.y].map((values, axis) => {
    const sorted = values.toSorted();
    const at = (share: number): number => sorted[Math.floor(sorted.length * share)];
    return sorted.length > 1 ? [at(0.08), at(0.92)] : [0, size[axis]];
  });
  const span = Math.max(right - left, top - bottom);
  return {
    focus: [(left + right) / 2, (bottom + top) / 2, 1],
    azimuth: FROM_SOUTH + 0.3,
    pitch: 0.45,
    range: MathUtils.clamp(span / Math.max(lens.across, 0.7), MIN_RANGE, MAX_OPENING_RANGE),
  };
}
