import {
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Ray,
} from "three";
import { type Camera, titleOf } from "walkon-client";
import { edgesOf, type Point, type Point3, toStage } from "../common/geometry";
import { ACCENT, SIGHT } from "../overlays/colors";
import type { Label } from "../overlays/labels";
import { lensOf, type Pose, pointInPicture, poseAround } from "../shots/pose";
import { poseAtEnd } from "./reframing";

/** From corner to corner of the open end. */
const SIZE_METRES = 1.5;
const PATH_STEPS = 12;
/** How near a click must pass, per metre of distance, and at the least. */
const PICKING = { radians: 0.02, metres: 0.6 };
const CORNERS: readonly Point[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

interface Placed {
  camera: Camera;
  anchor: Point;
  pose: Pose;
}

/** The cameras, as little pyramids. The chosen one also shows all that it takes in, and its move. */
export class Gizmos {
  readonly object = new Group();
  /** Whether the last update changed the picture. */
  hasChanged = false;
  private readonly others = new Sketch(SIGHT);
  private readonly chosen = new Sketch(ACCENT);
  private placed: readonly Placed[] = [];
  private chosenName: string | undefined;

  constructor() {
    this.object.add(this.others.object, this.chosen.object);
  }

  update(
    cameras: readonly Camera[],
    chosen: string | undefined,
    anchorOf: (names: readonly string[]) => Point | undefined,
  ): void {
    const placed = cameras.flatMap((camera) => {
      const anchor = anchorOf(camera.follows);
      return anchor ? [{ camera, anchor, pose: poseAtEnd(camera, "from", anchor) }] : [];
    });
    const isAsBefore = ({ camera, anchor }: Placed, index: number): boolean =>
      camera === this.placed[index].camera && `${anchor}` === `${this.placed[index].anchor}`;
    this.hasChanged =
      placed.length !== this.placed.length ||
      chosen !== this.chosenName ||
      !placed.every(isAsBefore);
    this.placed = placed;
    this.chosenName = chosen;
    if (this.hasChanged) {
      const own = placed.filter(({ camera }) => camera.name === chosen);
      const ends = own.flatMap(({ camera, anchor, pose }) =>
        camera.to ? [pose, poseAtEnd(camera, "to", anchor)] : pose,
      );
      this.others.draw(
        placed.filter((each) => !own.includes(each)).map(({ pose }) => pose),
        [],
      );
      this.chosen.draw(
        ends,
        own.flatMap((each) => [...reachOf(each.pose), ...pathOf(each)]),
      );
    }
  }

  labels(): Label[] {
    return this.placed
      .filter(({ camera }) => camera.name === this.chosenName)
      .map(({ camera, pose: { eye } }) => ({
        key: "camera",
        at: [eye[0], eye[1], eye[2] + SIZE_METRES / 2],
        kind: "zone",
        name: titleOf(camera),
        color: ACCENT,
      }));
  }

  /** The name of the camera that a click is on. */
  pick(ray: Ray): string | undefined {
    return this.placed.find(({ pose }) => {
      const middle = toStage(pointInPicture(pose, [0, 0, bodyDepthOf(pose) / 2]));
      return (
        ray.distanceToPoint(middle) <
        Math.max(middle.distanceTo(ray.origin) * PICKING.radians, PICKING.metres)
      );
    })?.camera.name;
  }
}

/** Pyramids and lines in one colour. */
class Sketch {
  readonly object = new Group();
  private readonly faces: Mesh;
  private readonly lines: LineSegments;

  constructor(color: string) {
    this.faces = new Mesh(
      undefined,
      new MeshBasicMaterial({
        color,
        transparent: true,
        opacity: 0.6,
        side: DoubleSide,
        depthWrite: false,
        fog: false,
      }),
    );
    this.lines = new LineSegments(undefined, new LineBasicMaterial({ color, fog: false }));
    this.object.add(this.faces, this.lines);
  }

  /** `more` are the ends of lines, in pairs. */
  draw(poses: readonly Pose[], more: readonly Point3[]): void {
    const faces = poses.flatMap((pose) => sidesOf(pose, bodyDepthOf(pose)));
    const lines = [...faces.flatMap(outlineOf), ...more];
    for (const [part, points] of [
      [this.faces, faces.flat()],
      [this.lines, lines],
    ] as const) {
      part.geometry.dispose();
      part.geometry = new BufferGeometry().setFromPoints(points.map((point) => toStage(point)));
      part.visible = points.length > 0;
    }
  }
}

function bodyDepthOf(pose: Pose): number {
  const { across, up } = lensOf(pose);
  return Math.min(SIZE_METRES / Math.hypot(across, up), SIZE_METRES);
}

function sidesOf(pose: Pose, depth: number): Point3[][] {
  return edgesOf(CORNERS).map((edge) => [
    pose.eye,
    ...edge.map(([x, y]) => pointInPicture(pose, [x, y, depth])),
  ]);
}

function outlineOf([eye, one, other]: readonly Point3[]): Point3[] {
  return [eye, one, one, other];
}

function reachOf(pose: Pose): Point3[] {
  return sidesOf(pose, toStage(pose.eye).distanceTo(toStage(pose.focus))).flatMap(outlineOf);
}

function pathOf({ camera, anchor }: Placed): Point3[] {
  const eyeAt = (step: number): Point3 =>
    poseAround(camera, anchor, (camera.over * step) / PATH_STEPS).eye;
  return Array.from({ length: camera.to ? PATH_STEPS : 0 }, (_, step) => [
    eyeAt(step),
    eyeAt(step + 1),
  ]).flat();
}
