// Chooses who gets a name tag or a speech bubble.
import type { Principal } from "../camera/principals";
import { distance, heartOf, type Point3, regionOf } from "../common/geometry";
import { groupBy } from "../common/lists";
import { type Scene, titleOf } from "../connection/protocol";
import type { Production } from "../stage/production";
import { zoneColor } from "./colors";
import type { Label } from "./labels";

const OVERHEARD_METRES = 24;
/** From this far, a name shows through buildings, to say where somebody is. */
const LANDMARK_METRES = 120;
const MAX_OVERHEARD = 4;
const MAX_OVERHEARD_IN_STORY = 1;
const MAX_TAGS = 12;
const ABOVE_HEAD_METRES = 0.14;

export function zoneLabels(scene: Scene): Label[] {
  const byZone = groupBy(scene.objects.slice(scene.actor_count), ({ zone }) => zone);
  return scene.zones.map((zone, index) => {
    const crowds = (byZone.get(zone.name) ?? []).map(titleOf);
    return {
      key: `zone ${zone.name}`,
      at: [...heartOf(regionOf(zone)), 0],
      kind: "zone",
      name: crowds.length > 0 ? `${zone.name} · crowd: ${crowds.join(", ")}` : zone.name,
      color: zoneColor(index),
    };
  });
}

export function nearestLabels(labels: readonly Label[], focus: Point3): Label[] {
  return labels
    .toSorted((a, b) => distance(a.at, focus) - distance(b.at, focus))
    .slice(0, MAX_TAGS);
}

/** In order of importance: principals who speak, the other principals, then the nearest extras. */
export function actorLabels(
  { world, poses, whereabouts, figures, scenery }: Production,
  principals: readonly Principal[],
  selected: number | undefined,
  eye: Point3,
): Label[] {
  const head = (actor: number): Point3 => [
    ...poses.at(actor),
    figures.headHeight(actor) + ABOVE_HEAD_METRES,
  ];
  const speaks = (actor: number): boolean => poses.speech[actor] >= 0;
  const rangeOf = (actor: number): number => Math.hypot(distance(eye, poses.at(actor)), eye[2]);
  const isInSight = (actor: number): boolean =>
    rangeOf(actor) > LANDMARK_METRES ||
    scenery.solidsAcross(eye, head(actor)).every((solid) => solid.kind !== "building");

  const cast = principals.map(({ actor }) => actor);
  const named = [...new Set(selected === undefined ? cast : [selected, ...cast])]
    .filter((actor) => whereabouts.knows(actor))
    .sort((a, b) => Number(speaks(b)) - Number(speaks(a)))
    .slice(0, MAX_TAGS);
  const overheard = poses
    .where((actor) => speaks(actor) && !named.includes(actor) && rangeOf(actor) < OVERHEARD_METRES)
    .sort((a, b) => rangeOf(a) - rangeOf(b))
    .slice(0, cast.length > 0 ? MAX_OVERHEARD_IN_STORY : MAX_OVERHEARD);

  return [...named, ...overheard].filter(isInSight).map((actor) => ({
    key: `actor ${actor}`,
    at: head(actor),
    kind: named.includes(actor) ? "principal" : "extra",
    name: named.includes(actor) ? titleOf(world.scene.objects[actor]) : undefined,
    speech: poses.symbols[poses.speech[actor]],
  }));
}
