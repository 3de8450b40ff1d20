// What an edit has left as it was, and so need not be built again.
import type { World } from "../connection/world";

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The scenery knows things by id, and those follow the actors'. */
function setOf({ scene }: World): unknown {
  const things = scene.objects.slice(scene.actor_count);
  return [scene.ground, scene.zones, scene.types, scene.actor_count, things];
}

export function hasSameSet(world: World, earlier: World): boolean {
  return isSame(setOf(world), setOf(earlier));
}

export function hasSameCast({ scene }: World, { scene: earlier }: World): boolean {
  if (scene.objects === earlier.objects) {
    return isSame(scene.types, earlier.types);
  }
  return (
    scene.actor_count === earlier.actor_count &&
    isSame(scene.types, earlier.types) &&
    scene.objects.slice(0, scene.actor_count).every(({ name, type, look }, id) => {
      const was = earlier.objects[id];
      return (
        name === was.name && type === was.type && (look === was.look || isSame(look, was.look))
      );
    })
  );
}
