// Between a camera's framings, which may be offsets from whom it follows, and places in the world.

import type { Camera, Framing } from "walkon-client";
import { centreOf, type Point, type Point3 } from "../common/geometry";
import type { World } from "../connection/world";
import { type Change, set } from "../editing/changes";
import type { Path } from "../editing/json";
import type { Poses } from "../motion/poses";
import { rounded } from "../shots/cameras";
import { type Pose, poseAround, shifted } from "../shots/pose";
import type { End } from "../studio/cutting";

const LOWEST_METRES = 0.1;

export type Placing = Pick<Framing, "at" | "looks_at">;

/** Of those whose place is known now. Without any, it is the origin, as for a fixed camera. */
export function middleOf(names: readonly string[], world: World, poses: Poses | undefined): Point {
  const places = names.flatMap((name) => {
    const id = world.idOf(name);
    const place = id === undefined ? undefined : poses?.placeOf(id);
    return place ? [place] : [];
  });
  return places.length > 0 ? centreOf(places) : [0, 0];
}

export function poseAtEnd(camera: Camera, end: End, anchor: Point): Pose {
  return poseAround(camera, anchor, end === "from" ? -1 : Infinity);
}

/** What gives a camera this eye and focus, while those whom it follows are at the anchor. */
export function placingOf(
  { eye, focus }: Pick<Pose, "eye" | "focus">,
  pans: boolean,
  [x, y]: Point,
): Placing {
  const above: Point3 = [eye[0], eye[1], Math.max(eye[2], LOWEST_METRES)];
  return {
    at: rounded(pans ? above : shifted(above, [-x, -y])),
    looks_at: rounded(shifted(focus, [-x, -y])),
  };
}

export function pathOfEnd(camera: string, end: End): Path {
  return end === "from" ? ["cameras", camera] : ["cameras", camera, "to"];
}

export function placed(camera: string, end: End, { at, looks_at }: Placing): Change[] {
  const path = pathOfEnd(camera, end);
  return [set([...path, "at"], at), set([...path, "looks_at"], looks_at)];
}
