import { objectsById, type Scene, type SceneObject, type Take } from "walkon-client";
import type { Point } from "../common/geometry";
import { type Places, Trails } from "./trails";

/** A take is decoded in stretches of this many ticks, since a jump costs as much as one. */
const STRETCH_TICKS = 100;

/** Where some objects are in a take. Only the stretches that are asked about are ever read. */
export function trailsOf(take: Take, names: readonly string[]): Places {
  const cursor = take.cursor();
  const stretches = new Map<number, Trails>();
  const casts = new Map(take.scenes.map(({ scene }) => [scene, castOf(scene, names)]));

  const read = (first: number): Trails => {
    const trails = new Trails();
    for (let tick = first; tick <= Math.min(first + STRETCH_TICKS, take.last); tick++) {
      const { x, y } = cursor.frameAt(tick);
      for (const { name, id, at, loose } of casts.get(take.sceneAt(tick)) ?? []) {
        const thing = take.thingsAt(tick).find((each) => each.name === name);
        const rest: Point | undefined = loose ? thing && [thing.x, thing.y] : at;
        const place: Point | undefined = id < x.length ? [x[id], y[id]] : rest;
        if (place) {
          trails.note(name, tick, place);
        }
      }
    }
    stretches.set(first, trails);
    return trails;
  };
  return {
    placeAt(name, tick) {
      const since = Math.max(Math.min(tick, take.last) - take.first, 0);
      const first = take.first + Math.floor(since / STRETCH_TICKS) * STRETCH_TICKS;
      return (stretches.get(first) ?? read(first)).placeAt(name, tick);
    },
  };
}

function castOf(scene: Scene, names: readonly string[]): (SceneObject & { id: number })[] {
  return objectsById(scene.objects).flatMap((object, id) =>
    names.includes(object.name) ? [{ ...object, id }] : [],
  );
}
