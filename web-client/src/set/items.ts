// Lists what there is to build in a world.
import { MathUtils } from "three";
import type { Obstacle } from "walkon-client";
import {
  type Bounds,
  boundsOf,
  centreOf,
  type Point,
  type Point3,
  regionOf,
} from "../common/geometry";
import { Dice } from "../common/random";
import type { World } from "../connection/world";
import { rectangle } from "./kit";
import { modelWord, type Thing } from "./looks";
import { buildObstacle } from "./obstacles";
import type { Site } from "./site";
import { modelOf } from "./things";

/** An obstacle or a thing. It comes out alike however often it is built. */
export interface Item {
  at: Point;
  /** Of what it stands on. */
  bounds: Bounds;
  build(site: Site, piece: number): void;
}

export function itemsOf(world: World): Item[] {
  const { ground, objects } = world.scene;
  const footprints = new Map(ground.obstacles.map((obstacle) => [obstacle.object, obstacle]));
  const things = objects.flatMap(({ kind, name, at, loose }, object) =>
    kind === "thing" && at && !loose
      ? thingItem(world.thingOf(object), at, footprints.get(name))
      : [],
  );
  return [...ground.obstacles.filter(({ object }) => !object).map(obstacleItem), ...things];
}

function obstacleItem(obstacle: Obstacle): Item {
  const { name, polygon, look, height } = obstacle;
  const region = regionOf(obstacle);
  return {
    at: centreOf(polygon),
    bounds: boundsOf(polygon),
    build(site, piece) {
      site.kit.place();
      buildObstacle({ site, kit: site.kit, dice: new Dice(name), look, height, piece, region });
    },
  };
}

export function thingItem(thing: Thing, at: Point, footprint: Obstacle | undefined): Item {
  const { name, look, object, heading = 0 } = thing;
  const radians = MathUtils.degToRad(heading);
  const model = modelOf(modelWord(thing), footprint !== undefined);
  const [depth, width, given] = footprint ? measure(footprint, radians) : model.size;
  const height = model.hasFixedHeight ? model.size[2] : given;
  return {
    at,
    bounds: boundsOf(footprint?.polygon ?? [at]),
    build(site, piece) {
      const { kit } = site;
      const job = { site, kit, dice: new Dice(name), look, object, piece, depth, width, height };
      kit.place(at, radians);
      site.occupy(job, "fixture", [rectangle([0, 0], depth, width)], 0, height);
      (site.isDetailed ? model.build : (model.sketch ?? model.build))(job);
    },
  };
}

/** A footprint's depth along a heading, its width and its height. */
export function measure({ polygon, height }: Obstacle, radians: number): Point3 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const turned = polygon.map(([x, y]): Point => [x * cos + y * sin, y * cos - x * sin]);
  const { left, right, bottom, top } = boundsOf(turned);
  return [right - left, top - bottom, height];
}
