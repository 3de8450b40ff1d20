// The view from inside somebody's head.
import { MathUtils } from "three";
import { advance, bearing, type Point3, turnBetween } from "../common/geometry";
import type { Poses } from "../motion/poses";
import type { Shot } from "../shots/shot";

export const EYES_PITCH = 0.1;
/** A shot needs something to focus on. */
const FOCUS_METRES = 4;
const EYES_SHARE_OF_HEIGHT = 0.93;
const MAX_GAZE_RADIANS = 1.4;

/** The azimuth of a shot that looks where an actor does. */
export function gazeAzimuth(actor: number, poses: Poses): number {
  const heading = MathUtils.degToRad(poses.heading[actor]);
  const gaze = turnBetween(
    heading,
    bearing(poses.at(actor), [poses.gazeX[actor], poses.gazeY[actor]]),
  );
  return heading + MathUtils.clamp(gaze || 0, -MAX_GAZE_RADIANS, MAX_GAZE_RADIANS) + Math.PI;
}

export function eyesShot([x, y, headHeight]: Point3, azimuth: number, pitch: number): Shot {
  const z = headHeight * EYES_SHARE_OF_HEIGHT - FOCUS_METRES * Math.sin(pitch);
  const focus: Point3 = [...advance([x, y], azimuth, -FOCUS_METRES * Math.cos(pitch)), z];
  return { focus, azimuth, pitch, range: FOCUS_METRES };
}
