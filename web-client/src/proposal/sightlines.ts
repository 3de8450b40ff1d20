// How well a camera sees the subjects of a passage, from its first frame to its last.
import { MathUtils } from "three";
import type { Camera } from "walkon-client";
import { covers } from "../camera/angles";
import { advance, boundsOf, contains, overlap, type Point, type Point3 } from "../common/geometry";
import { blocks, type Solid } from "../set/solids";
import { lensOf, type Pose, pointInPicture, poseAround } from "../shots/pose";
import { type Axes, axesOf } from "../shots/shot";
import type { Figure, Still, Stills } from "./stills";

const COST = {
  /** For a face that is hidden or out of the picture at all, and then for all of the time. */
  anyFault: 6,
  face: 40,
  chest: 5,
  /** For a picture that is filled by what stands in front of the subjects. */
  heads: 16,
  set: 12,
  /** For a face at the very edge of the picture. */
  edge: 5,
  /** Per doubling of the subjects' distance, squared. */
  drift: 2,
};
const SHARE_OF_HEIGHT = { face: 0.88, chest: 0.66 };
/** Half the width of a head, and a little more. */
const CLEARANCE_METRES = 0.2;
/** Aside and above: close enough together that no post fits between them. */
const CLEARANCES: readonly Point[] = [
  ...[0, -0.5, 0.5, -1, 1].map((share): Point => [share * CLEARANCE_METRES, 0]),
  [0, CLEARANCE_METRES],
];
const BYSTANDER = { width: 0.55, height: 1.8 };
/** The foreground ends at this share of the way to the lead. */
const FOREGROUND_SHARE = 0.75;
/** From the middle of the picture to its edge is 0.5. */
const WELL_IN_FRAME = 0.47;
const WELL_PLACED = 0.27;
/** Faces belong this far above the middle. */
const FACE_LINE = 0.2;
/** Faces are checked in every still, and blemishes in one of so many. */
const GLANCE_EVERY = 4;
const PROBES = [-0.4, -0.15, 0.15, 0.4].flatMap((x) => [-0.3, 0.05, 0.4].map((y) => [x, y]));

export interface Verdict {
  cost: number;
  /** The share of the time for which every subject's face is in the picture and unblocked. */
  clear: number;
}

export function poseIn(camera: Camera, { anchor, seconds }: Still): Pose {
  return poseAround(camera, camera.follows.length > 0 ? anchor : [0, 0], seconds);
}

/** Gives up as soon as the cost reaches `limit`. */
export function judge(
  camera: Camera,
  { stills, solids }: Stills,
  limit: number,
): Verdict | undefined {
  const sightOf = (still: Still): Sight => new Sight(poseIn(camera, still), still, solids);
  const glances = stills.filter((_, index) => index % GLANCE_EVERY === 0);
  const usualDepth = sightOf(stills[stills.length >> 1]).depth;
  let [cost, faults] = [0, 0];
  for (const still of glances) {
    const sight = sightOf(still);
    const drift = Math.log2(sight.depth / usualDepth) ** 2 * COST.drift;
    cost += (sight.blemishes() + drift) / glances.length;
    if (cost + (sight.isClear() ? 0 : COST.anyFault) >= limit) {
      return undefined;
    }
  }
  for (const still of stills) {
    if (!sightOf(still).isClear()) {
      cost += COST.face / stills.length + (faults++ === 0 ? COST.anyFault : 0);
    }
    if (cost >= limit) {
      return undefined;
    }
  }
  return { cost, clear: 1 - faults / stills.length };
}

/** One frame. */
class Sight {
  /** Of the lead. */
  readonly depth: number;
  private readonly axes: Axes;
  /** These two are only those between the camera and the subjects, roughly. */
  private readonly people: readonly Point[];
  private readonly solids: readonly Solid[];

  constructor(
    private readonly pose: Pose,
    private readonly still: Still,
    solids: readonly Solid[],
  ) {
    this.axes = axesOf(pose.eye, pose.focus);
    const [{ at, height }] = still.subjects;
    this.depth = Math.max(this.project([...at, height])[2], CLEARANCE_METRES);
    const corners = [-0.5, 0.5].flatMap((x) =>
      [-0.5, 0.5].map((y) => this.pointAt(x, y, this.depth)),
    );
    const bounds = boundsOf([pose.eye, ...corners, ...still.subjects.map((each) => each.at)]);
    const { left, right, bottom, top } = bounds;
    const air = BYSTANDER.width;
    this.people = still.people.filter(
      (at) =>
        at[0] > left - air && at[0] < right + air && at[1] > bottom - air && at[1] < top + air,
    );
    this.solids = solids.filter((solid) => overlap(solid.bounds, bounds));
  }

  isClear(): boolean {
    return this.still.subjects.every((subject) => this.shows(subject, SHARE_OF_HEIGHT.face));
  }

  private shows({ at, height }: Figure, share: number): boolean {
    const { eye } = this.pose;
    const point: Point3 = [...at, height * share];
    const [x, y, depth] = this.project(point);
    const across = Math.atan2(this.axes.right[1], this.axes.right[0]);
    const isWalledOff = ([aside, above]: Point): boolean => {
      const beside = advance(at, across, aside);
      // A doorway counts as solid, but nobody is hidden by walking through one.
      const isAround = ({ kind, region }: Solid): boolean =>
        kind === "fixture" && contains(region, beside);
      return this.solids.some(
        (solid) => blocks(solid, eye, [...beside, point[2] + above]) && !isAround(solid),
      );
    };
    return (
      depth > 0 &&
      Math.max(Math.abs(x), Math.abs(y)) < WELL_IN_FRAME &&
      !this.people.some((person) => covers(person, eye, point)) &&
      !CLEARANCES.some(isWalledOff)
    );
  }

  /** The cost of all that falls short of hiding a face. */
  blemishes(): number {
    const { subjects } = this.still;
    const hidden = subjects.filter((subject) => !this.shows(subject, SHARE_OF_HEIGHT.chest));
    const probes = PROBES.map(([x, y]) => this.pointAt(x, y, this.depth * FOREGROUND_SHARE));
    const walled = probes.filter((to) =>
      this.solids.some((solid) => blocks(solid, this.pose.eye, to)),
    );
    const isSubject = (person: Point): boolean =>
      subjects.some(({ at }) => at[0] === person[0] && at[1] === person[1]);
    const heads = this.people.reduce((sum, person) => {
      const share = this.shareFilledBy(person);
      return share > 0 && !isSubject(person) ? sum + share : sum;
    }, 0);
    const edges = subjects.map(({ at, height }) => {
      const [x, y] = this.project([...at, height * SHARE_OF_HEIGHT.face]);
      return MathUtils.smoothstep(Math.max(Math.abs(x), FACE_LINE - y), WELL_PLACED, 0.5);
    });
    return (
      Math.max(...edges) * COST.edge +
      (hidden.length / subjects.length) * COST.chest +
      (walled.length / probes.length) * COST.set +
      Math.min(heads, 2) * COST.heads
    );
  }

  /** Of the picture, by somebody in the foreground. */
  private shareFilledBy(person: Point): number {
    const [x, y, depth] = this.project([person[0], person[1], BYSTANDER.height]);
    if (depth <= 0 || depth > this.depth * FOREGROUND_SHARE) {
      return 0;
    }
    const { across, up } = lensOf(this.pose);
    const [half, height] = [BYSTANDER.width / 2 / across / depth, BYSTANDER.height / up / depth];
    const within = (from: number, to: number): number =>
      Math.max(Math.min(to, 0.5) - Math.max(from, -0.5), 0);
    return within(x - half, x + half) * within(y - height, y);
  }

  /** Across and up the picture, as shares of it from its middle, and then metres into it. */
  private project(point: Point3): Point3 {
    const { eye, lens, sensor, aspect } = this.pose;
    const along = (axis: Point3): number =>
      (point[0] - eye[0]) * axis[0] + (point[1] - eye[1]) * axis[1] + (point[2] - eye[2]) * axis[2];
    const depth = along(this.axes.ahead);
    const scale = lens / sensor / depth;
    return [along(this.axes.right) * scale, along(this.axes.up) * scale * aspect, depth];
  }

  private pointAt(x: number, y: number, depth: number): Point3 {
    return pointInPicture(this.pose, [x, y, depth], this.axes);
  }
}
