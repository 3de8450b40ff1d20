import { MathUtils } from "three";
import type { Point, Point3 } from "../common/geometry";
import type { Poses } from "../motion/poses";
import { rectangle } from "../set/kit";
import { frame, type Lens, type Shot } from "./shot";

const FROM_SOUTH = -Math.PI / 2;
const SUNNY_SIDE = FROM_SOUTH + 0.3;
/** Not quite straight down, so that the camera still knows which way is north. */
const OVERHEAD = Math.PI / 2 - 0.001;
const MIN_RANGE = 14;
const MAX_OPENING_RANGE = 230;
/** From further off the camera looks down more steeply, to see into the streets. */
const PITCH = { low: 0.45, lowUpTo: 60, steep: 0.85, steepFrom: 230 };

export function pitchAt(range: number): number {
  const share = MathUtils.smoothstep(range, PITCH.lowUpTo, PITCH.steepFrom);
  return MathUtils.lerp(PITCH.low, PITCH.steep, share);
}

/** All of the ground, from straight above or else aslant. */
export function wholeShot([width, depth]: Point, lens: Lens, isOverhead: boolean): Shot {
  const focus: Point3 = [width / 2, depth / 2, 0];
  const corners = rectangle([width / 2, depth / 2], width, depth).map((at): Point3 => [...at, 0]);
  const pitch = isOverhead ? OVERHEAD : PITCH.steep;
  return frame(corners, { focus, azimuth: FROM_SOUTH, pitch }, lens);
}

/** A crane shot over the thick of the crowd, from the sunny side. */
export function openingShot(size: Point, poses: Poses, lens: Lens): Shot {
  const [[left, right], [bottom, top]] = [poses.x, poses.y].map((values, axis) => {
    const sorted = Float32Array.from(poses.ids.subarray(0, poses.count), (id) => values[id]).sort();
    const at = (share: number): number => sorted[Math.floor(sorted.length * share)];
    return sorted.length > 1 ? [at(0.08), at(0.92)] : [0, size[axis]];
  });
  const span = Math.max(right - left, top - bottom);
  const range = MathUtils.clamp(span / Math.max(lens.across, 0.7), MIN_RANGE, MAX_OPENING_RANGE);
  const focus: Point3 = [(left + right) / 2, (bottom + top) / 2, 1];
  return { focus, azimuth: SUNNY_SIDE, pitch: pitchAt(range), range };
}
