// The shapes of loose things: a prop if there is one of that name, or else a piece of the set.
import { Group, MathUtils, Mesh, MeshLambertMaterial, type Object3D } from "three";
import type { Point3 } from "../common/geometry";
import { Dice } from "../common/random";
import { createProp, isProp } from "../figures";
import { createRing } from "../overlays/rings";
import { thingItem } from "../set/items";
import { FIXED } from "../set/kit";
import { modelWord, type Thing } from "../set/looks";
import { Site, type ThingJob } from "../set/site";
import { buildEngine, CAR_METRES } from "../set/train";

/** At true size a bone or an apple is a speck. A broom is large enough. */
export const EXAGGERATION = 1.5;
const LARGE_PROPS = ["broom"];
const OPEN_GROUND = { isOpen: () => true };

/** It rests on the ground at the origin. */
export function createShape(thing: Thing): Mesh {
  if (isProp(modelWord(thing))) {
    return createProp(modelWord(thing));
  }
  if (modelWord(thing) === "train") {
    return createPart(thing, [CAR_METRES, 0, 0], buildEngine);
  }
  return createMesh((site) => thingItem(thing, [0, 0], undefined).build(site, FIXED));
}

/** A part of a fixed thing, of a given depth, width and height. */
export function createPart(
  { name, look }: Thing,
  [depth, width, height]: Point3,
  build: (job: ThingJob) => void,
): Mesh {
  return createMesh((site) =>
    build({ site, kit: site.kit, dice: new Dice(name), look, piece: FIXED, depth, width, height }),
  );
}

/** Something that is built like the set, but apart from it, so that it can move. */
function createMesh(build: (site: Site) => void): Mesh {
  const site = new Site(true, OPEN_GROUND);
  build(site);
  const mesh = new Mesh(site.kit.toGeometry(), new MeshLambertMaterial({ vertexColors: true }));
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}

/** A prop lies in a halo, so that it is noticed. */
export function createModel(thing: Thing): Object3D {
  const shape = createShape(thing);
  if (!isProp(modelWord(thing))) {
    return shape;
  }
  shape.scale.setScalar(LARGE_PROPS.includes(modelWord(thing)) ? 1 : EXAGGERATION);
  shape.rotation.y = MathUtils.degToRad((thing.heading ?? 0) + 90);
  return new Group().add(shape, createRing("#fff3d1", 0.36, 0.41, 0.7));
}
