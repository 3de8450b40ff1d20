import { MathUtils } from "three";
import { advance, bearing, between, distance, type Point3, turnBetween } from "../common/geometry";

/** Where a camera is, said by what it looks at. Angles are in radians. */
export interface Shot {
  focus: Point3;
  /** From the focus to the eye, anticlockwise from east. */
  azimuth: number;
  /** Of the eye, above the focus. */
  pitch: number;
  range: number;
}

/** How many metres the part of the picture that no panel covers spans, per metre of range. */
export interface Lens {
  across: number;
  up: number;
}

/** How quickly a move closes on its goal: each is the rate of an exponential, per second. */
export interface Pace {
  angle: number;
  focus: number;
}

/** Unit vectors: into a picture, across it and up it. */
export interface Axes {
  ahead: Point3;
  right: Point3;
  up: Point3;
}

export function axesOf(eye: Point3, focus: Point3): Axes {
  const { azimuth, pitch } = shotFrom(eye, focus);
  const [east, north] = [Math.cos(azimuth), Math.sin(azimuth)];
  const [level, steep] = [Math.cos(pitch), Math.sin(pitch)];
  return {
    ahead: [-east * level, -north * level, -steep],
    right: [-north, east, 0],
    up: [-east * steep, -north * steep, level],
  };
}

export function eyeOf({ focus, azimuth, pitch, range }: Shot): Point3 {
  return [...advance(focus, azimuth, range * Math.cos(pitch)), focus[2] + range * Math.sin(pitch)];
}

export function shotFrom(eye: Point3, focus: Point3): Shot {
  const [run, rise] = [distance(eye, focus), eye[2] - focus[2]];
  return {
    focus,
    azimuth: bearing(focus, eye),
    pitch: Math.atan2(rise, run),
    range: Math.hypot(run, rise),
  };
}

/** Goes a share of the way to another shot. The focus has its own, to keep up with a runner. */
export function blend(from: Shot, to: Shot, share: number, focusShare: number): Shot {
  const z = MathUtils.lerp(from.focus[2], to.focus[2], focusShare);
  return {
    focus: [...between(from.focus, to.focus, focusShare), z],
    azimuth: from.azimuth + turnBetween(from.azimuth, to.azimuth) * share,
    pitch: MathUtils.lerp(from.pitch, to.pitch, share),
    range: from.range * (to.range / from.range) ** share,
  };
}

export function approach(from: Shot, goal: Shot, pace: Pace, seconds: number): Shot {
  const share = (rate: number): number => 1 - Math.exp(-rate * seconds);
  return blend(from, goal, share(pace.angle), share(pace.focus));
}

/** Whether nobody could tell two shots apart. */
export function isSameShot(a: Shot, b: Shot): boolean {
  const gap = (p: Point3, q: Point3): number => Math.hypot(distance(p, q), p[2] - q[2]);
  return gap(eyeOf(a), eyeOf(b)) + gap(a.focus, b.focus) < a.range * 0.001;
}

/** The nearest shot from an angle that has all the points in the picture. */
export function frame(points: readonly Point3[], aim: Omit<Shot, "range">, lens: Lens): Shot {
  const { focus, azimuth, pitch } = aim;
  const [east, north] = [Math.cos(azimuth), Math.sin(azimuth)];
  const [level, steep] = [Math.cos(pitch), Math.sin(pitch)];
  const ranges = points.map((point) => {
    const dx = point[0] - focus[0];
    const dy = point[1] - focus[1];
    const dz = point[2] - focus[2];
    const towards = dx * east + dy * north;
    const across = dy * east - dx * north;
    const up = dz * level - towards * steep;
    const nearer = towards * level + dz * steep;
    return nearer + 2 * Math.max(Math.abs(across) / lens.across, Math.abs(up) / lens.up);
  });
  return { ...aim, range: Math.max(...ranges) };
}
