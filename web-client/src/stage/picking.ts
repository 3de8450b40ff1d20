import { Plane, type Ray, Vector3 } from "three";
import {
  centreOf,
  contains,
  distance,
  fromStage,
  heartOf,
  type Point,
  type Point3,
  regionOf,
  toStage,
} from "../common/geometry";
import { cheapest } from "../common/lists";
import { pointerOf } from "../editing/json";
import type { Production } from "./production";

const BODY_RADIUS = 0.33;
/** Somebody far away is a few pixels wide, so the target grows with distance. */
const FORGIVENESS_RADIANS = 0.012;
const LOOSE_HEIGHT = 0.3;
const GROUND = new Plane(new Vector3(0, 1, 0));

export function groundUnder(ray: Ray): Point | undefined {
  const hit = ray.intersectPlane(GROUND, new Vector3());
  return hit ? [hit.x, -hit.z] : undefined;
}

/** The id of the actor or loose thing that a ray points at, or failing that of the fixed thing. */
export function objectUnder(ray: Ray, production: Production): number | undefined {
  return movableUnder(ray, production) ?? thingUnder(ray, production);
}

/** That object's place in the world file, or failing that the obstacle's that the ray meets first. */
export function pointerUnder(ray: Ray, production: Production): string | undefined {
  const { objects, ground } = production.world.scene;
  const object = objects[objectUnder(ray, production) ?? -1];
  if (object) {
    return pointerOf(["objects", object.name]);
  }
  const eye = fromStage(ray.origin);
  const solids = production.scenery.solidsAcross(eye, endOf(ray));
  const solid = cheapest(solids, ({ region }) => distance(eye, centreOf(region[0])));
  const spot = solid ? heartOf(solid.region) : groundUnder(ray);
  const obstacle = ground.obstacles.find((each) => spot && contains(regionOf(each), spot));
  return obstacle && pointerOf(["ground", "obstacles", obstacle.name]);
}

function endOf(ray: Ray): Point3 {
  const ground = groundUnder(ray);
  return ground ? [...ground, 0] : fromStage(ray.at(100, new Vector3()));
}

function movableUnder(
  ray: Ray,
  { poses, figures, scenery, things, unseen }: Production,
): number | undefined {
  const hits: { object: number; rank: number; point: Vector3 }[] = [];
  const aimAt = (object: number, foot: Point3, top: number): void => {
    const low = toStage(foot);
    const point = new Vector3();
    const miss = Math.sqrt(ray.distanceSqToSegment(low, low.clone().setY(top), undefined, point));
    const range = point.distanceTo(ray.origin);
    if (object !== unseen && miss < toleranceAt(range)) {
      // The nearest direct hit wins; failing that, the narrowest miss.
      hits.push({ object, point, rank: miss < BODY_RADIUS ? -1 / range : miss / range });
    }
  };
  for (const actor of poses.ids.subarray(0, poses.count)) {
    aimAt(actor, [...poses.at(actor), 0], figures.headHeight(actor));
  }
  for (const [thing, at] of things.loose()) {
    aimAt(thing, at, at[2] + LOOSE_HEIGHT);
  }
  const isInSight = (point: Vector3): boolean =>
    scenery
      .solidsAcross(fromStage(ray.origin), fromStage(point))
      .every((solid) => solid.kind === "fixture");
  return hits.sort((a, b) => a.rank - b.rank).find(({ point }) => isInSight(point))?.object;
}

function thingUnder(ray: Ray, { scenery }: Production): number | undefined {
  const eye = fromStage(ray.origin);
  const end = endOf(ray);
  const margin: Point3[] = [-1, 1].map((side) => [end[0] + side, end[1] + side, 0]);
  // A lamp post is too thin to hit with a finger.
  const grazed = scenery
    .solidsAround([eye, ...margin])
    .filter(({ object, kind, region, highZ }) => {
      const foot = toStage([...centreOf(region[0]), 0]);
      const miss = Math.sqrt(ray.distanceSqToSegment(foot, foot.clone().setY(highZ)));
      return (
        object !== undefined &&
        kind === "fixture" &&
        miss < toleranceAt(foot.distanceTo(ray.origin))
      );
    });
  const solids = [...scenery.solidsAcross(eye, end), ...grazed];
  return cheapest(solids, (solid) => distance(eye, centreOf(solid.region[0])))?.object;
}

function toleranceAt(range: number): number {
  return Math.max(BODY_RADIUS, range * FORGIVENESS_RADIANS);
}
