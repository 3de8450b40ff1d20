// The shapes of loose things: a prop if there is one of that name, or else a piece of the set.
import { Group, Mesh, MeshLambertMaterial, type Object3D } from "three";
import type { World } from "../connection/world";
import { createProp, isProp } from "../figures";
import { createRing } from "../overlays/rings";
import type { FloorPlan } from "../set/floorplan";
import { thingItem } from "../set/items";
import { FIXED } from "../set/kit";
import { Site } from "../set/site";

/** At true size a bone or an apple is a speck. A broom is large enough. */
const EXAGGERATION = 1.5;
const LARGE_PROPS = ["broom"];

/** It rests on the ground at the origin. */
export function createModel(world: World, id: number, plan: FloorPlan): Object3D {
  const model = world.modelOf(id);
  if (isProp(model)) {
    const prop = createProp(model);
    prop.scale.setScalar(LARGE_PROPS.includes(model) ? 1 : EXAGGERATION);
    prop.rotation.y = ((world.scene.objects[id].heading ?? 0) * Math.PI) / 180 + id;
    return new Group().add(prop, createRing("#fff3d1", 0.36, 0.4, 0.55));
  }
  const site = new Site(true, plan);
  thingItem(world, id, [0, 0], undefined).build(site, FIXED);
  const mesh = new Mesh(site.kit.toGeometry(), new MeshLambertMaterial({ vertexColors: true }));
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}
