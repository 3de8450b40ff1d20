// Where a camera is at a moment. Nothing here has a memory, so moments may be asked in any order.
import { MathUtils, type PerspectiveCamera } from "three";
import type { Camera, Framing } from "walkon-client";
import { centreOf, type Point, type Point3, toStage } from "../common/geometry";
import { axesOf, blend, eyeOf, type Lens, shotFrom } from "./shot";
import type { Places } from "./trails";

/** A camera never rolls. Its lens and the width of its sensor are in millimetres. */
export interface Pose {
  eye: Point3;
  focus: Point3;
  lens: number;
  sensor: number;
  aspect: number;
}

export interface Timing {
  /** The tick of the cut to this camera. */
  from: number;
  tickSeconds: number;
  trails: Places;
}

/** How far back a following camera looks, to smooth its subject's path. */
export const MEMORY_SECONDS = 1.5;
const MEMORY_SAMPLES = 30;
/** The mean age of what is remembered, as a share of the memory. At 0 it would overshoot stops. */
const LAG_SHARE = 0.1;

const MEMORY = memoryWeights();

/** Undefined while the place of nobody whom it follows is known. */
export function poseAt(camera: Camera, tick: number, timing: Timing): Pose | undefined {
  const anchor = anchorAt(camera.follows, tick, timing);
  return anchor && poseAround(camera, anchor, (tick - timing.from) * timing.tickSeconds);
}

/** Some seconds after the cut to it. */
export function poseAround(camera: Camera, anchor: Point, seconds: number): Pose {
  const { pans, sensor, aspect } = camera;
  const { at, looks_at, lens } = framingAt(camera, seconds);
  const eye = pans ? at : shifted(at, anchor);
  return { eye, focus: shifted(looks_at, anchor), lens, sensor, aspect };
}

/** The middle of some objects, without the jostling of a crowd. Of none, it is the origin. */
export function anchorAt(
  names: readonly string[],
  tick: number,
  { trails, tickSeconds }: Omit<Timing, "from">,
): Point | undefined {
  if (names.length === 0) {
    return [0, 0];
  }
  const places = names.flatMap((name): Point[] => {
    const now = trails.placeAt(name, tick);
    if (!now) {
      return [];
    }
    let [x, y] = [0, 0];
    for (const { ageSeconds, weight } of MEMORY) {
      const place = trails.placeAt(name, tick - ageSeconds / tickSeconds) ?? now;
      [x, y] = [x + place[0] * weight, y + place[1] * weight];
    }
    return [[x, y]];
  });
  return places.length > 0 ? centreOf(places) : undefined;
}

export function shifted([x, y, z]: Point3, [east, north]: Point): Point3 {
  return [x + east, y + north, z];
}

export function lensOf({ lens, sensor, aspect }: Omit<Pose, "eye" | "focus">): Lens {
  return { across: sensor / lens, up: sensor / lens / aspect };
}

/** What is some metres into the picture, at shares of its width and height from its middle. */
export function pointInPicture(
  pose: Pose,
  [x, y, depth]: Point3,
  axes = axesOf(pose.eye, pose.focus),
): Point3 {
  const { across, up } = lensOf(pose);
  const along = (axis: number): number =>
    pose.eye[axis] +
    depth * (axes.ahead[axis] + axes.right[axis] * x * across + axes.up[axis] * y * up);
  return [along(0), along(1), along(2)];
}

function verticalDegrees(pose: Pose): number {
  return MathUtils.radToDeg(2 * Math.atan(lensOf(pose).up / 2));
}

export function aim(camera: PerspectiveCamera, pose: Pose): void {
  toStage(pose.eye, camera.position);
  camera.lookAt(toStage(pose.focus));
  camera.fov = verticalDegrees(pose);
  camera.aspect = pose.aspect;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

function framingAt({ from, to, over, follows, pans }: Camera, seconds: number): Framing {
  if (!to) {
    return from;
  }
  const share = over > 0 ? MathUtils.smoothstep(seconds, 0, over) : 1;
  const mix = (a: Point3, b: Point3): Point3 => [
    MathUtils.lerp(a[0], b[0], share),
    MathUtils.lerp(a[1], b[1], share),
    MathUtils.lerp(a[2], b[2], share),
  ];
  // A straight line from one side of somebody to the other would go through them.
  const orbits = follows.length > 0 && !pans;
  const [start, end] = [from, to].map(({ at, looks_at }) => shotFrom(at, looks_at));
  return {
    at: orbits ? eyeOf(blend(start, end, share, share)) : mix(from.at, to.at),
    looks_at: mix(from.looks_at, to.looks_at),
    lens: from.lens * (to.lens / from.lens) ** share,
  };
}

/**
 * A plain average of the past would trail a runner by metres. This one is a smooth hump, tilted
 * towards the present until it lags by only `LAG_SHARE`, as an operator anticipates.
 */
function memoryWeights(): { ageSeconds: number; weight: number }[] {
  const ages = Array.from({ length: MEMORY_SAMPLES }, (_, index) => index / MEMORY_SAMPLES);
  const hump = (age: number): number => age * (1 - age) ** 3;
  const [mass, first, second] = [0, 1, 2].map((power) =>
    ages.reduce((sum, age) => sum + hump(age) * age ** power, 0),
  );
  const mean = first / mass;
  const tilt = (LAG_SHARE - mean) / (second / mass - mean ** 2);
  return ages.map((age) => ({
    ageSeconds: age * MEMORY_SECONDS,
    weight: (hump(age) / mass) * (1 + tilt * (age - mean)),
  }));
}
