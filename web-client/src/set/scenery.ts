import { Group, MathUtils, Mesh } from "three";
import {
  boundsOf,
  contains,
  distance,
  edgesOf,
  type Point,
  type Point3,
  regionOf,
} from "../common/geometry";
import { Dice } from "../common/random";
import type { Obstacle, Scene } from "../connection/protocol";
import type { World } from "../connection/world";
import { Cutaway } from "./cutaway";
import { Ground } from "./ground";
import { FIXED, rectangle } from "./kit";
import { lookWord } from "./looks";
import { buildObstacle } from "./obstacles";
import { Site } from "./site";
import { blocks, type Solid, solidsAround } from "./solids";
import { modelOf } from "./things";

const MAX_DETAILED_WALL_SQUARE_METRES = 60_000;
const MAX_DETAILED_OBSTACLES = 600;

/** A point that must stay in view. Buildings give way to any; canopies only to a person. */
export interface Sight {
  point: Point3;
  isPerson: boolean;
}

/** Everything in a world that stands still, built from its scene. */
export class Scenery {
  readonly object = new Group();
  readonly solids: readonly Solid[];
  private readonly ground: Ground;
  private readonly cutaway: Cutaway;

  constructor(world: World) {
    const site = surveySite(world.scene);
    buildObstacles(site, world.scene);
    buildThings(site, world);
    this.solids = site.solids;
    this.ground = new Ground(world.scene, site);
    this.cutaway = new Cutaway(site.pieceCount);
    this.object.add(this.ground.object);
    for (const kit of site.kits.values()) {
      const chunk = new Mesh(kit.toGeometry(), this.cutaway.material);
      chunk.castShadow = true;
      chunk.receiveShadow = true;
      this.object.add(chunk);
    }
  }

  animate(seconds: number, dusk: number): void {
    this.ground.flow(seconds);
    this.cutaway.dusk.value = dusk;
  }

  /** Fades out whatever stands between the eye and these sights. Returns whether it is fading. */
  reveal(eye: Point3, sights: readonly Sight[], elapsed: number): boolean {
    const nearby = solidsAround(this.solids, [eye, ...sights.map((sight) => sight.point)]);
    const hides = (solid: Solid, { point, isPerson }: Sight): boolean =>
      (isPerson || solid.kind === "building") && blocks(solid, eye, point);
    const hiding = nearby.filter(
      (solid) => solid.piece !== FIXED && sights.some((sight) => hides(solid, sight)),
    );
    return this.cutaway.fade(new Set(hiding.map((solid) => solid.piece)), elapsed);
  }

  /** The solids, of those still shown, that a line passes through. */
  solidsAcross(from: Point3, to: Point3): Solid[] {
    return solidsAround(this.solids, [from, to]).filter(
      (solid) => !this.cutaway.isGone(solid.piece) && blocks(solid, from, to),
    );
  }
}

function surveySite({ ground }: Scene): Site {
  const wallArea = ground.obstacles
    .flatMap(({ polygon, height }) => edgesOf(polygon).map((edge) => distance(...edge) * height))
    .reduce((sum, area) => sum + area, 0);
  const isDetailed =
    wallArea <= MAX_DETAILED_WALL_SQUARE_METRES &&
    ground.obstacles.length <= MAX_DETAILED_OBSTACLES;
  // Only ornament is worth the search for a neighbour's wall.
  const blockers = (isDetailed ? ground.obstacles : [])
    .filter((obstacle) => !obstacle.object && obstacle.height > 2)
    .map(regionOf);
  const isOpen = (point: Point): boolean =>
    point.every((metres, axis) => metres > 0 && metres < ground.size[axis]) &&
    !blockers.some((region) => contains(region, point));
  return new Site(isDetailed, isOpen);
}

function buildObstacles(site: Site, scene: Scene): void {
  for (const obstacle of scene.ground.obstacles.filter(({ object }) => !object)) {
    const { name, polygon, look, height } = obstacle;
    const kit = site.kitAt(polygon[0]);
    buildObstacle({ site, kit, dice: new Dice(name), look, height, region: regionOf(obstacle) });
  }
}

function buildThings(site: Site, world: World): void {
  const { ground, objects } = world.scene;
  const footprints = new Map(ground.obstacles.map((obstacle) => [obstacle.object, obstacle]));
  for (const [object, { name, type, kind, at, heading = 0 }] of objects.entries()) {
    if (kind !== "thing" || !at) {
      continue;
    }
    const look = world.lookOf(object);
    const footprint = footprints.get(name);
    const radians = MathUtils.degToRad(heading);
    const model = modelOf(lookWord(look, "model") ?? type, footprint !== undefined);
    const [depth, width, given] = footprint ? measure(footprint, radians) : model.size;
    const height = model.hasFixedHeight ? model.size[2] : given;
    const kit = site.kitAt(at);
    const job = { site, kit, dice: new Dice(name), look, object, depth, width, height };
    kit.place(at, radians);
    site.occupy(job, "fixture", [rectangle([0, 0], depth, width)], 0, height);
    model.build(job);
  }
}

/** A footprint's depth along a heading, its width and its height. */
function measure({ polygon, height }: Obstacle, radians: number): Point3 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const turned = polygon.map(([x, y]): Point => [x * cos + y * sin, y * cos - x * sin]);
  const { left, right, bottom, top } = boundsOf(turned);
  return [right - left, top - bottom, height];
}
