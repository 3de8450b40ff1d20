// Every way of placing a camera on a passage that is worth judging.
import { MathUtils } from "three";
import type { Camera, Framing } from "walkon-client";
import { centreOf, circle, type Point, type Point3, TURN } from "../common/geometry";
import { type Format, rounded } from "../shots/cameras";
import { lensOf, shifted } from "../shots/pose";
import { eyeOf, frame, type Shot } from "../shots/shot";
import { REACH_METRES, type Still, type Stills } from "./stills";

export type Size = "close" | "medium" | "full" | "wide";
export type Mount = "fixed" | "pan" | "track" | "crane";
/** The first shot comes down into the scene, and the last draws away from it. */
export type Purpose = "opening" | "closing" | "telling";

export interface Setup {
  camera: Camera;
  /** As it turns out, which for people who stand apart is wider than was asked. */
  size: Size;
  /** That the picture spans from top to bottom, at the subjects. */
  metres: number;
  mount: Mount;
}

interface Crop {
  /** The share of each body that may be cut off, from the feet up. */
  below: number;
  /** Metres of air round each. */
  margin: number;
  /** On a full-frame sensor. The shorter stands nearer, which helps in a crowd. */
  lenses: readonly number[];
  pitches: readonly number[];
}

const PITCHES = [3, 10, 18, 27, 38, 52, 68];
const CROPS: readonly Crop[] = [
  { below: 0.62, margin: 0.3, lenses: [65, 40], pitches: PITCHES.slice(0, 3) },
  { below: 0.42, margin: 0.45, lenses: [50, 32], pitches: PITCHES.slice(0, 5) },
  { below: 0, margin: 0.6, lenses: [40, 28], pitches: PITCHES },
  { below: 0, margin: 2.8, lenses: [28], pitches: PITCHES.slice(1) },
];
const ESTABLISHING: Crop = { below: 0, margin: 5.5, lenses: [24], pitches: [14, 21, 30, 42, 58] };
/** The crane's far end, against its near one. */
const CRANE = { range: 1.5, radians: 0.14 };
/** The most metres of each. */
const SIZES: readonly [Size, number][] = [
  ["close", 1.45],
  ["medium", 2.2],
  ["full", 5],
  ["wide", Infinity],
];
const AZIMUTHS = 24;
const FULL_FRAME_MM = 36;
/** The share of the picture that the subjects may fill, and that which is left over their heads. */
const SAFE_SHARE = 0.9;
const HEADROOM_SHARE = 0.17;
const STILL_METRES = 0.8;
/** Somebody who walks is given this long's worth of room ahead. */
const LEAD_ROOM_SECONDS = 0.7;

export function setupsFor(passage: Stills, purpose: Purpose, format: Format): Setup[] {
  const crops = { opening: [ESTABLISHING], closing: CROPS.slice(2), telling: CROPS }[purpose];
  const mounts = mountsFor(passage, purpose);
  return crops.flatMap((crop) =>
    mounts.flatMap((mount) => {
      const outline = outlineOf(passage, crop, mount === "pan" || mount === "track");
      return crop.lenses.flatMap((fullFrame) => {
        const optics = { ...format, lens: Math.round((fullFrame * format.sensor) / FULL_FRAME_MM) };
        return anglesOf(crop)
          .map((angle) => compose(outline, angle, optics))
          .filter(({ range }) => range * CRANE.range < REACH_METRES)
          .map((shot) => ({
            camera: { ...mounted(shot, optics.lens, mount, purpose, passage), ...format },
            size: sizeOf(lensOf(optics).up * shot.range),
            metres: lensOf(optics).up * shot.range,
            mount,
          }));
      });
    }),
  );
}

function mountsFor({ travel }: Stills, purpose: Purpose): Mount[] {
  const following: Mount[] = travel < STILL_METRES ? [] : ["pan", "track"];
  return purpose === "telling" ? ["fixed", ...following] : ["crane", ...following];
}

function anglesOf({ pitches }: Crop): Pick<Shot, "azimuth" | "pitch">[] {
  return pitches.flatMap((degrees) =>
    Array.from({ length: AZIMUTHS }, (_, step) => ({
      azimuth: (step / AZIMUTHS) * TURN,
      pitch: MathUtils.degToRad(degrees),
    })),
  );
}

function sizeOf(metres: number): Size {
  return (SIZES.find(([, most]) => metres <= most) as [Size, number])[0];
}

/** Points round all that must be in the picture. */
function outlineOf({ stills }: Stills, { below, margin }: Crop, follows: boolean): Point3[] {
  const [first, last] = [stills[0], stills[stills.length - 1]];
  const ahead = [0, 1].map(
    (axis) => ((last.anchor[axis] - first.anchor[axis]) / (last.seconds || 1)) * LEAD_ROOM_SECONDS,
  );
  const pointsOf = ({ subjects, props, anchor }: Still): Point3[] => {
    const bodies = subjects.flatMap(({ at, height }) =>
      circle(at, margin, 6).flatMap((point): Point3[] => [
        [...point, height * below],
        [...point, height],
      ]),
    );
    const points = [...bodies, ...props.map((point): Point3 => [...point, 0])];
    const room: Point3 = [ahead[0], ahead[1], subjects[0].height];
    return follows
      ? [...points.map((point) => shifted(point, [-anchor[0], -anchor[1]])), room]
      : points;
  };
  return extremesOf(stills.flatMap(pointsOf));
}

/** The few that reach furthest in some direction, which are all that a framing depends on. */
function extremesOf(points: readonly Point3[]): Point3[] {
  const directions = circle([0, 0], 1, AZIMUTHS).flatMap(([east, north]) =>
    [-1, 1].map((up) => [east, north, up]),
  );
  const furthest = ([east, north, up]: number[]): Point3 => {
    const reachOf = (point: Point3): number => point[0] * east + point[1] * north + point[2] * up;
    return points.reduce((best, point) => (reachOf(point) > reachOf(best) ? point : best));
  };
  return [...new Set(directions.map(furthest))];
}

/** Heads go near the top of the picture, unless that would leave more ground than people. */
function compose(
  outline: readonly Point3[],
  angle: Pick<Shot, "azimuth" | "pitch">,
  optics: Format & { lens: number },
): Shot {
  const { across, up } = lensOf(optics);
  const safe = { across: across * SAFE_SHARE, up: up * SAFE_SHARE };
  const top = outline.reduce((most, [, , z]) => Math.max(most, z), 0);
  const middle = centreOf(outline);
  const aimedAt = (z: number): Shot => frame(outline, { focus: [...middle, z], ...angle }, safe);
  const bottom = outline.reduce((least, [, , z]) => Math.min(least, z), top);
  const metres = up * aimedAt((top + bottom) / 2).range;
  return aimedAt(Math.max(top - (0.5 - HEADROOM_SHARE) * metres, top * 0.58));
}

function mounted(
  shot: Shot,
  lens: number,
  mount: Mount,
  purpose: Purpose,
  { names, stills }: Stills,
): Omit<Camera, keyof Format> {
  const standsAt: Point = mount === "pan" ? stills[stills.length >> 1].anchor : [0, 0];
  const framingOf = (each: Shot): Framing => ({
    at: rounded(shifted(eyeOf(each), standsAt)),
    looks_at: rounded(each.focus),
    lens,
  });
  const near = framingOf(shot);
  const far = framingOf({
    ...shot,
    range: shot.range * CRANE.range,
    pitch: shot.pitch + CRANE.radians,
  });
  const [from, to = null] = { opening: [far, near], closing: [near, far], telling: [near] }[
    purpose
  ];
  return {
    name: "",
    title: null,
    follows: mount === "pan" || mount === "track" ? names : [],
    pans: mount === "pan",
    from,
    to,
    over: Math.ceil(stills[stills.length - 1].seconds),
  };
}
