// Decides which part of a world to stream, and how often, from where the camera is.
import { type Camera, Vector3 } from "three";
import {
  type Bounds,
  boundsOf,
  clip,
  cornersOf,
  fromStage,
  type Point,
  squareAround,
} from "../common/geometry";
import type { World } from "../connection/world";
import { hazeAt } from "../set/daylight";
import type { Shot } from "../shots/shot";
import { countWithin } from "../throng/density";

const MAX_STREAMED = 10_000;
/** The story camera may cut to anywhere this near, and must find people there. */
const NEARBY_METRES = 24;
const WIDEST_REACH_METRES = 256;
const SHRINK = 0.85;
const RATES = { near: 20, far: 5 };
/** From further than this, a step is too short to see. */
const FAR_RANGE_METRES = 240;

const PICTURE_CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((y) => new Vector3(x, y, 0.5)));

/** The ground that can be seen before the haze hides it, and that which is near the focus. */
export function groundInView(camera: Camera, { focus, range }: Shot, { bounds }: World): Bounds {
  const depth = hazeAt(range).far;
  const corners = PICTURE_CORNERS.map((corner) => {
    const ray = corner.clone().unproject(camera).sub(camera.position).normalize();
    const metres = ray.y < 0 ? Math.min(camera.position.y / -ray.y, depth) : depth;
    return fromStage(ray.multiplyScalar(metres).add(camera.position));
  });
  return clip(boundsOf([...corners, ...cornersOf(squareAround(focus, NEARBY_METRES))]), bounds);
}

/** As much of what is in view as holds few enough people, around the focus. */
export function chooseStream(
  world: World,
  inView: Bounds,
  shot: Shot,
): [area: Bounds, rate: number] {
  const { density, bounds, subscription } = world;
  if (!density) {
    // The daemon streams a small world whole, and of a large one it has yet to give the count.
    return [subscription.area, subscription.rate];
  }
  const [centre]: Point[] = cornersOf(clip(squareAround(shot.focus, 0), bounds));
  const areaAt = (reach: number): Bounds => {
    const kept = [...cornersOf(inView), ...cornersOf(squareAround(centre, 1))];
    return clip(squareAround(centre, reach), clip(boundsOf(kept), bounds));
  };
  let reach = WIDEST_REACH_METRES;
  while (reach > NEARBY_METRES && countWithin(density, areaAt(reach)) > MAX_STREAMED) {
    reach *= SHRINK;
  }
  return [areaAt(reach), shot.range > FAR_RANGE_METRES ? RATES.far : RATES.near];
}
