import { MathUtils } from "three";
import type { Scene } from "walkon-client";
import { centreOf, distance, type Point, type Point3 } from "../common/geometry";
import { cheapest, groupBy } from "../common/lists";
import type { Poses } from "../motion/poses";
import { rectangle } from "../set/kit";
import { frame, type Lens, type Shot } from "../shots/shot";

const FROM_SOUTH = -Math.PI / 2;
const SUNNY_SIDE = FROM_SOUTH + 0.3;
/** Not quite straight down, so that the camera still knows which way is north. */
const OVERHEAD = Math.PI / 2 - 0.001;
const MIN_RANGE = 14;
/** From further off, a first picture would be of roofs and not of people. */
const MAX_OPENING_RANGE = 95;
/** With a palette, a player wants everyone in reach and some ground beside them. */
const ROOM_TO_PLAY = 1.5;
const PLACE_METRES = 50;
/** One grid alone could cut the best place in two. */
const GRID_SHIFTS = [0, 0.5].flatMap((x) => [0, 0.5].map((y) => [x, y]));
/** From further off the camera looks down more steeply, to see into the streets. */
const PITCH = { low: 0.45, lowUpTo: 50, steep: 0.85, steepFrom: 170 };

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
export function openingShot(scene: Scene, poses: Poses, lens: Lens): Shot {
  const { size } = scene.ground;
  const [[left, right], [bottom, top]] = [poses.x, poses.y].map((values, axis) => {
    const sorted = Float32Array.from(poses.ids.subarray(0, poses.count), (id) => values[id]).sort();
    const at = (share: number): number => sorted[Math.floor(sorted.length * share)];
    return sorted.length > 1 ? [at(0.08), at(0.92)] : [0, size[axis]];
  });
  const span = Math.max(right - left, top - bottom);
  const wanted =
    (span * (Object.keys(scene.palette ?? {}).length > 0 ? ROOM_TO_PLAY : 1)) /
    Math.max(lens.across, 0.7);
  const range = MathUtils.clamp(wanted, MIN_RANGE, MAX_OPENING_RANGE);
  const middle: Point = [(left + right) / 2, (bottom + top) / 2];
  const [x, y] = wanted > MAX_OPENING_RANGE ? bestFurnished(scene, middle) : middle;
  // A map may have all of its benches in a park where nobody is.
  const isDeserted =
    poses.count === scene.actor_count && (x < left || x > right || y < bottom || y > top);
  const place: Point = isDeserted ? middle : [x, y];
  return { focus: [...place, 1], azimuth: SUNNY_SIDE, pitch: pitchAt(range), range };
}

/** Where the most things stand together, which in a town is a square. Of equals, the nearest. */
function bestFurnished({ objects, actor_count }: Scene, near: Point): Point {
  const things = objects.slice(actor_count).flatMap(({ at }) => (at ? [at] : []));
  const squares = GRID_SHIFTS.flatMap((shift) => {
    const squareOf = (at: Point): string =>
      at.map((metres, axis) => Math.floor(metres / PLACE_METRES + shift[axis])).join();
    return [...groupBy(things, squareOf).values()];
  });
  const most = Math.max(0, ...squares.map(({ length }) => length));
  const places = squares.filter(({ length }) => length === most).map(centreOf);
  return cheapest(places, (place) => distance(place, near)) ?? near;
}
